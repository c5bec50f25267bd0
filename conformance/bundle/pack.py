#!/usr/bin/env python3
"""Gathers the conformance suite into a folder that builds on a machine without Lockstep.

Usage: pack.py BUILD VERSION C-COMPILER DESTINATION
"""

import re
import shutil
import subprocess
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
    *(f"base/{name}.[ch]" for name in ("json", "markup", "program", "util")),
    "runtime/hip/abi.h",
]
HEADER_FOLDERS = ["cuda", "hip", "lockstep", "musa", "roctracer"]
HOST_HEADERS = {
    "hip": ["hip/hip_runtime_api.h"],
    "musa": ["musa.h", "musa_runtime_api.h"],
    "cuda": ["cuda.h", "cuda_runtime_api.h"],
}
VENDOR_NAME = re.compile(r"hip|HIP|musa|MU|cuda|CU")
CUDA_NAME = re.compile(r"\b(?:cu[A-Z]|cuuint|_*cuda[A-Z]|CU|nvrtc|NVRTC)\w*")


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, destination)


def write_values(bundle: Path, compiler: str, vendor: str) -> list[str]:
    """Lists the vendor's enumerators and types for print_values.c, and returns the enumerators."""
    includes = bundle / "values" / f"{vendor}.h"
    includes.parent.mkdir(exist_ok=True)
    includes.write_text("".join(f"#include <{h}>\n" for h in HOST_HEADERS[vendor]))
    folders = [f"-I{bundle}/include", f"-I{bundle}/include/{vendor}"]
    text = subprocess.check_output(
        [compiler, "-E", "-P", *folders, includes], text=True
    )
    enumerators = [
        name
        for body in re.findall(r"\benum\b[\w\s]*\{([^}]*)\}", text)
        for name in re.findall(r"(?:^|,)\s*(\w+)", body)
        if VENDOR_NAME.match(name)
    ]
    # In C, vendors often have only the tag of a type that we also give a name.
    tags = re.findall(r"^(?:typedef )?(struct|union|enum) (\w+) \{", text, re.MULTILINE)
    tagged = {tag: f"{kind} {tag}" for kind, tag in tags}
    types = re.findall(r"^\} (\w+);", text, re.MULTILINE)
    sizes = [f"sizeof({tagged.get(t, t)})" for t in types if VENDOR_NAME.match(t)]
    includes.with_suffix(".def").write_text(
        "".join(f"VALUE({value})\n" for value in enumerators + sizes)
    )
    return enumerators


def write_musa_names(bundle: Path, enumerators: list[str]) -> None:
    """Headers with CUDA's file names, through which the cases see MUSA's own."""
    texts = [
        path.read_text()
        for family in ("driver", "runtime", "portable")
        for path in (bundle / "conformance" / family).glob("*.[ch]")
    ]
    # Cases paste some enumerators together.
    names = sorted({n for text in texts + enumerators for n in CUDA_NAME.findall(text)})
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


def pack(build: Path, version: str, compiler: str, bundle: Path) -> None:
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
    enumerators = {v: write_values(bundle, compiler, v) for v in HOST_HEADERS}
    write_musa_names(bundle, enumerators["cuda"])


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    pack(Path(sys.argv[1]), sys.argv[2], sys.argv[3], Path(sys.argv[4]))
