#!/usr/bin/env python3
"""Checks that includes and calls go down only."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each part, and those that it may use. A file is in the part whose name is the longest start of its
# path. What a used part may use is allowed too.
PARTS = {
    "base/": "",
    "base/program": "base/",
    # The JIT's side in the program's process. The headers in jit/ are its interface.
    "jit/": "base/",
    "jit/ptx/text.": "jit/",
    "jit/load/protocol": "jit/",
    "jit/load/wire": "jit/load/protocol",
    "jit/load/": "jit/load/wire jit/ptx/text.",
    "jit/load/orc": "jit/load/ <llvm",
    # The compiler's process.
    "jit/devlib/": "jit/",
    "jit/compiler/": "jit/load/wire jit/ptx/text. jit/devlib/ <llvm",
    "jit/amdgpu/": "jit/compiler/",
    "jit/front/": "jit/amdgpu/",
    "jit/ptx/": "jit/front/",
    "jit/probe/": "jit/front/",
    "jit/debug/": "jit/front/",
    "jit/reference/": "jit/front/",
    "jit/simt/": "jit/front/",
    "jit/emit/": "jit/simt/ jit/probe/",
    "jit/compiler/describe": "jit/ptx/",
    "jit/compiler/pipeline": "jit/emit/ jit/ptx/ jit/debug/ jit/reference/",
    "jit/compiler/main": "jit/compiler/describe jit/compiler/pipeline",
    # The runtime.
    "runtime/exec/": "jit/load/",
    "runtime/core/": "runtime/exec/",
    "runtime/check/": "runtime/core/",
    "runtime/profiler/": "runtime/core/",
    "runtime/rtc/": "runtime/core/",
    "runtime/rtc/api/": "runtime/rtc/ <vendor",
    "runtime/hip/": "runtime/rtc/ runtime/hip/abi",
    "runtime/driver/": "runtime/core/ <vendor",
    "runtime/rt/": "runtime/core/ <vendor",
    "runtime/blas/": "runtime/core/ <vendor",
    "runtime/roctx/": "runtime/core/ <vendor",
    "runtime/hsa/": "runtime/core/ <vendor",
    # The programs.
    "tools/common/": "base/program",
    "tools/": "tools/common/ <vendor",
    "tools/compiler/": "tools/common/ jit/",
    "tools/compiler/ptx_": "tools/compiler/ jit/compiler/",
    "tools/check/": "tools/common/ runtime/check/",
    "tools/profile/": "tools/common/ runtime/profiler/",
    "tools/lockstep/": "tools/check/ tools/profile/",
    # The suite is built where there is no Lockstep, so it has only the ABI of the runtime.
    "runtime/hip/abi": "<vendor",
    "conformance/": "base/program runtime/hip/abi",
    "<llvm": "",
    "<vendor": "",
}


OUTSIDE_HEADERS = {"<llvm": r"llvm", "<vendor": r"hip|cuda|musa|nvrtc|roc|mublas"}


def part_of(path: str) -> str:
    return max((part for part in PARTS if path.startswith(part)), key=len, default="")


def reach() -> dict[str, set[str]]:
    """It raises an error if the table itself has a cycle."""
    uses = {part: used.split() for part, used in PARTS.items()}
    reached: dict[str, set[str]] = {}
    for part in TopologicalSorter(uses).static_order():
        reached[part] = {part}.union(*(reached[used] for used in uses[part]))
    return reached


def uses_in(text: str, homes: dict[str, set[str]]) -> Iterator[tuple[str, set[str]]]:
    """What a file includes or calls, each with the parts that have such a thing."""
    for header in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
        if part_of(header):
            yield header, {part_of(header)}
    for part, start in OUTSIDE_HEADERS.items():
        for header in re.findall(rf"^#include <((?:{start}).*)>", text, re.MULTILINE):
            yield header, {part}
    for line in set(re.findall(r"^[ #].*$", text, re.MULTILINE)):
        for called in re.findall(r"\b(ls_\w+)\(", line):
            if called in homes:
                yield called, homes[called]


def faults(sources: dict[str, str]) -> list[str]:
    code = {
        path: re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
        for path, text in sources.items()
    }
    homes = defaultdict(set)
    for path, text in code.items():
        for name in re.findall(r"^(ls_\w+)\([^;]*?\)\n\{", text, re.MULTILINE):
            homes[name].add(part_of(path))
    allowed = reach()
    found = {f"{path} is in no part" for path in code if not part_of(path)}
    for path, text in code.items():
        for what, parts in uses_in(text, homes):
            if part_of(path) and not parts & allowed[part_of(path)]:
                found.add(f"{path} may not use {what}")
    return sorted(found)


def main() -> int:
    planted = {
        "runtime/core/high.c": "#include <hip/hip_ext.h>\nvoid\nls_high(void)\n{\n}\n",
        "jit/load/low.c": '#include "runtime/core/high.h"\n    ls_high();\n',
    }
    if len(faults(planted)) != 3:
        sys.exit("the check misses faults that are planted")
    found = faults(
        {
            str(path.relative_to(ROOT)): path.read_text()
            for folder in ("base", "jit", "runtime", "tools", "conformance")
            for path in (ROOT / folder).rglob("*.[ch]")
        }
    )
    print("\n".join(found))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
