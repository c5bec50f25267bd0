"""Turns text written in CUDA's spelling into MUSA's.

Usage: rename.py SOURCE DESTINATION

The build does this to every header under include/cuda, and generators import `rename`. Besides the
names, two things in the source are understood:

    #ifdef LS_WITH_MUSA, #ifndef LS_WITH_MUSA    are decided, as if that macro were defined
    a line with the comment /* same in MUSA */   is left as it is

In prose, "CUDA's" and "CUDA 13" go on meaning NVIDIA's.
"""

import re
import sys
from pathlib import Path

WORD_START = r"(?<![A-Za-z0-9])"

RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^#ifdef LS_WITH_MUSA\b", "#if 1 /* MUSA only */"),
        (r"^#ifndef LS_WITH_MUSA\b", "#if 0 /* not in MUSA */"),
        (r"CUDA(?!'s| \d)", "MUSA"),
        (r"Cuda", "Musa"),
        (r"GetCUBIN", "GetMUBIN"),
        # So that one file can include the headers of both.
        (r"\bCIG_DATA_", "MU_CIG_DATA_"),
        (r"cuda", "musa"),
        (WORD_START + r"cu(?=[A-Z]|uint\d|bin\b)", "mu"),
        (WORD_START + r"CU(?=[a-z_]|GL|GPU|Coredump|BIN|CONTEXT)", "MU"),
        (WORD_START + r"nv(?=_[a-z#]|rtc|link|Sci)", "mt"),
        (WORD_START + r"NV(?=_(?!BLOB)|RTC|LINK|SCI)", "MT"),
    ]
]
KEEP = "/* same in MUSA */"


def rename_line(line: str) -> str:
    if KEEP not in line:
        for pattern, replacement in RULES:
            line = pattern.sub(replacement, line)
    return line


def rename(text: str) -> str:
    """Returns `text` with every name as MUSA spells it.

    >>> rename("CUresult cuMemcpy2D(const CUDA_MEMCPY2D *); PFN_cuInit CU_JIT_INPUT_CUBIN")
    'MUresult muMemcpy2D(const MUSA_MEMCPY2D *); PFN_muInit MU_JIT_INPUT_MUBIN'
    >>> rename("__nv_bfloat16 nvrtcResult __cudaRegisterVar __CUDA_ARCH__")
    '__mt_bfloat16 mtrtcResult __musaRegisterVar __MUSA_ARCH__'
    >>> rename("CUDA 13 has CUDA's current CUBEMAP, and executes HOST_NUMA_CURRENT")
    "CUDA 13 has CUDA's current CUBEMAP, and executes HOST_NUMA_CURRENT"
    """
    return "".join(rename_line(line) for line in text.splitlines(keepends=True))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    source, destination = map(Path, sys.argv[1:])
    destination.parent.mkdir(parents=True, exist_ok=True)
    destination.write_text(rename(source.read_text(encoding="utf-8")), encoding="utf-8")
