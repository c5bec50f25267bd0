"""Compares every value, size and offset of an installed cuda.h with those of ours.

Usage: compare_layouts.py CLANG THEIR_HEADER OUR_HEADER

One program prints them all, and is built against each header. The exit status is 77 if theirs is of
another version.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
SKIPPED = 77


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def macros_of(clang: str, header: str) -> dict[str, str]:
    text = output_of(clang, "-x", "c", "-dM", "-E", header)
    return dict(re.findall(r"^#define (CU\w+) (.+)$", text, re.MULTILINE))


def fields_of(record: Node, prefix: str = "") -> Iterator[str]:
    """A nested record comes just before the field that has its type."""
    nested = None
    for member in record.get("inner", []):
        if member["kind"] == "RecordDecl":
            nested = member
        elif member["kind"] == "FieldDecl":
            name = member.get("name")
            if name:
                yield prefix + name
            if nested:
                yield from fields_of(nested, f"{prefix}{name}." if name else prefix)
            nested = None


def expressions_of(clang: str, header: str) -> Iterator[str]:
    tree = json.loads(
        output_of(
            clang, "-x", "c", "-fsyntax-only", "-Xclang", "-ast-dump=json", header
        )
    )
    records = {}
    for node in tree["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            yield from (
                each["name"]
                for each in node["inner"]
                if each.get("name", "").startswith("CU")
            )
        elif node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            records[f"{node['tagUsed']} {name}"] = node
        elif node["kind"] == "TypedefDecl" and name.startswith("CU"):
            yield from (f"sizeof({name})", f"_Alignof({name})")
            record = records.get(
                node["type"].get("desugaredQualType", node["type"]["qualType"])
            )
            for field in fields_of(record or {}):
                yield from (
                    f"offsetof({name}, {field})",
                    f"sizeof((({name} *)0)->{field})",
                )
    yield from macros_of(clang, header)


def values_under(clang: str, header: str, expressions: list[str]) -> list[str]:
    lines = "".join(f'printf("%lld\\n", (long long){each});\n' for each in expressions)
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "values.c"), str(Path(folder, "values"))
        source.write_text(
            f"#include <stddef.h>\n#include <stdio.h>\nint main(void) {{\n{lines}}}"
        )
        output_of(
            clang, "-x", "c", "-w", "-include", header, str(source), "-o", program
        )
        return output_of(program).split()


def main(clang: str, theirs: str, ours: str) -> int:
    if (
        macros_of(clang, theirs)["CUDA_VERSION"]
        != macros_of(clang, ours)["CUDA_VERSION"]
    ):
        return SKIPPED
    expressions = list(expressions_of(clang, theirs))
    expected, found = (
        values_under(clang, header, expressions) for header in (theirs, ours)
    )
    wrong = [
        row
        for row in zip(expressions, found, expected, strict=True)
        if row[1] != row[2]
    ]
    for expression, our_value, their_value in wrong:
        print(f"{expression} is {our_value}, not {their_value}")
    print(f"{len(expressions)} compared, {len(wrong)} differ")
    return 1 if wrong or not expressions else 0


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
