#!/usr/bin/env python3
"""Gathers the conformance suite into a folder that builds on a machine without Lockstep.

Usage: pack.py BUILD VERSION DESTINATION
"""

import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "include"))

from rename import rename

# Patterns of the files that keep their place.
SOURCES = [
    "LICENSE",
    "conformance/*.[ch]",
    "conformance/*.hip",
    "conformance/bundle/*.c",
    *(f"conformance/{part}/*.[ch]" for part in ("cases", "report", "runner")),
    *(f"conformance/{family}/*" for family in ("driver", "runtime", "portable")),
    "runtime/core/json.[ch]",
    "runtime/core/markup.[ch]",
    "runtime/hip/abi.h",
]
HEADER_FOLDERS = ["cuda", "hip", "lockstep", "roctracer"]
CUDA_NAME = re.compile(r"\b(?:cu[A-Z]|cuuint|_*cuda[A-Z]|CU|nvrtc|NVRTC)\w*")


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, destination)


def write_musa_names(bundle: Path) -> None:
    """Headers with CUDA's file names, through which the cases see MUSA's own."""
    texts = [
        path.read_text()
        for family in ("driver", "runtime", "portable")
        for path in (bundle / "conformance" / family).glob("*.[ch]")
    ]
    names = sorted({name for text in texts for name in CUDA_NAME.findall(text)})
    folder = bundle / "musa-names"
    folder.mkdir()
    (folder / "musa_names.h").write_text(
        "".join(f"#define {n} {rename(n)}\n" for n in names if rename(n) != n)
    )
    included = {h for text in texts for h in re.findall(r"#include <(\w+\.h)>", text)}
    for header in included:
        if rename(header) != header:
            (folder / header).write_text(
                f'#include <{rename(header)}>\n#include "musa_names.h"\n'
            )


def pack(build: Path, version: str, bundle: Path) -> None:
    if (bundle / "settings.mk").exists():
        shutil.rmtree(bundle)
    bundle.mkdir(parents=True)
    (bundle / "settings.mk").write_text(f"version = {version}\n")
    for pattern in SOURCES:
        for path in ROOT.glob(pattern):
            copy(path, bundle / path.relative_to(ROOT))
    (bundle / "conformance/criterion.c").unlink()
    for folder in HEADER_FOLDERS:
        shutil.copytree(build / "include" / folder, bundle / "include" / folder)
    trace_ids = "generated/hip_prof_str.h"
    copy(build / "runtime/hip" / trace_ids, bundle / "include" / trace_ids)
    # AMD's own is for C++.
    copy(ROOT / "include/hip/hip_ext.h", bundle / "hip-extras/hip/hip_ext.h")
    for name in ("Makefile", "run"):
        copy(ROOT / "conformance/bundle" / name, bundle / name)
    copy(ROOT / "docs/conformance.md", bundle / "README.md")
    write_musa_names(bundle)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    pack(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
