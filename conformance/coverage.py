#!/usr/bin/env python3
"""Finds the implemented functions of an API that lack a case of their effect or of a refusal.

It reads text reports of lockstep-conform, so only what passing cases really did counts. An effect
is a successful call in a case that checks a value. A refusal is a call that gave the expected error.

A table has tabs between its cells and a function's name in the first. The function counts unless
its status or a trait is `unsupported`, `missing` or `variable`, or it has the trait `alias=`. One
whose name ends in _spt counts if the function before that suffix does, and is covered by the back
end hip-per-thread.
"""

import argparse
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
TWIN_SUFFIX = "_spt"
NOT_READY = "600"


def rows_of(path: Path) -> list[list[str]]:
    lines = path.read_text(errors="replace").splitlines()
    return [line.split("\t") for line in lines if line and line[0] not in "#["]


def implemented_functions(tables: list[Path]) -> list[str]:
    rows = [row for table in tables for row in rows_of(table)]
    rows = [row for row in rows if not any("alias=" in cell for cell in row)]
    words = {row[0]: set(",".join(row[1:]).split(",")) for row in rows}
    done = {
        name
        for name in words
        if not {"unsupported", "missing", "variable"} & words[name]
    }
    return [name for name in words if name.removesuffix(TWIN_SUFFIX) in done]


def in_cuda_spelling(name: str) -> str:
    return re.sub(r"^mu(?=[A-Z])", "cu", re.sub(r"^(_*)musa", r"\1cuda", name))


@dataclass
class Coverage:
    effects: set[str] = field(default_factory=set)
    refusals: set[str] = field(default_factory=set)

    def add_case(self, records: list[list[str]], suffix: str) -> None:
        calls = [record for record in records if record[0] == "call"]
        refused = {call[1] for call in calls if call[3] not in ("0", NOT_READY)}
        self.refusals |= {in_cuda_spelling(name) + suffix for name in refused}
        if any(record[0] == "check" for record in records):
            # A function that returns no code is used, but has no record of a call.
            used = {record[1] for record in records if record[0] == "use"}
            succeeded = {call[1] for call in calls if call[3] == "0"}
            self.effects |= {
                in_cuda_spelling(name) + suffix
                for name in succeeded | used - {call[1] for call in calls}
            }

    def add_report(self, path: Path) -> None:
        lines = rows_of(path)
        if lines[:1] != [["lockstep-conformance", "1"]]:
            sys.exit(f"{path} is not a report of version 1")
        suffix = TWIN_SUFFIX if lines[1] == ["backend", "hip-per-thread"] else ""
        records: list[list[str]] = []
        for line in lines:
            if line[0] == "case":
                records = []
            records.append(line)
            if line == ["outcome", "passed"]:
                self.add_case(records, suffix)

    def gaps(self, function: str, cannot_refuse: set[str]) -> list[str]:
        name = in_cuda_spelling(function)
        gaps = [] if name in self.effects else ["its effect"]
        if name not in self.refusals and function not in cannot_refuse:
            gaps.append("a refusal")
        return gaps


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--table",
        action="append",
        type=Path,
        help="an API table, or a folder of them; the default is HIP's",
    )
    parser.add_argument(
        "--cannot-refuse",
        type=Path,
        default=HERE / "cases/cannot-refuse.txt",
        help="a list of the functions that need no case of a refusal",
    )
    parser.add_argument("reports", nargs="+", type=Path, metavar="REPORT")
    options = parser.parse_args()
    coverage = Coverage()
    for report in options.reports:
        coverage.add_report(report)

    functions = implemented_functions(
        [
            table
            for path in options.table or [HERE.parent / "runtime/hip/api.tsv"]
            for table in (sorted(path.glob("*.tsv")) if path.is_dir() else [path])
        ]
    )
    cannot_refuse = {row[0] for row in rows_of(options.cannot_refuse)}
    gaps = {function: coverage.gaps(function, cannot_refuse) for function in functions}
    lacking = [function for function in functions if gaps[function]]
    for function in lacking:
        print(f"{function} has no case of {' or of '.join(gaps[function])}")
    print(f"{len(functions) - len(lacking)} of {len(functions)} functions are covered")
    return 1 if lacking or not functions else 0


if __name__ == "__main__":
    sys.exit(main())
