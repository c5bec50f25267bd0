#!/usr/bin/env python3
"""Checks the libraries against lists that were not made from our table.

musa-driver.tsv has the prototypes of Moore Threads' reference, and cuda-driver-sarek.txt the symbols
that the OCaml binding Sarek looks up. Each list becomes a C program that must compile and link.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def musa_source() -> str:
    """Taking an address needs our declaration, and the reference's must then agree with it."""
    rows = (HERE / "musa-driver.tsv").read_text().splitlines()[1:]
    lines = ["#include <musa.h>", "#define MUGDBAPI"]
    for name, _, prototype in (row.split("\t") for row in rows):
        lines += [f"void *plain_{name} = &{name};", f"#undef {name}"]
        lines.append(f"void *symbol_{name} = &{name};")
        # The reference omits the parameters for OpenGL, and spells the profiler's as the runtime's.
        if "(...)" not in prototype:
            lines.append("extern " + prototype.replace("musaProfiler", "muProfiler"))
    return "\n".join(lines)


def sarek_source() -> str:
    names = (HERE / "cuda-driver-sarek.txt").read_text().split()
    lines = [f"void *symbol_{name} = &{name};" for name in names]
    return "\n".join(["#define LS_DRIVER_SYMBOL_NAMES", "#include <cuda.h>", *lines])


def builds(compiler: str, source: str, include: Path, library: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            compiler,
            "-Werror",
            "-shared",
            "-fPIC",
            "-Wl,--no-undefined",
            f"-I{include}",
        ]
        command += [
            "-x",
            "c",
            "-",
            "-x",
            "none",
            str(library),
            "-o",
            f"{folder}/names.so",
        ]
        return (
            subprocess.run(command, input=source, text=True, check=False).returncode
            == 0
        )


def main() -> int:
    compiler, prefix = sys.argv[1], Path(sys.argv[2])
    results = [
        builds(
            compiler,
            musa_source(),
            prefix / "include/musa",
            prefix / "lib/libmusa.so.1",
        ),
        builds(
            compiler,
            sarek_source(),
            prefix / "include/cuda",
            prefix / "lib/cuda/libcuda.so.1",
        ),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
