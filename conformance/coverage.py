#!/usr/bin/env python3
"""Finds the implemented functions of HIP that lack a case of their effect or of a refusal.

It reads reports of lockstep-conform, so only what passing cases really did counts. An effect is a
successful call in a case that checks a value. A refusal is a call that gave the expected error.
"""

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "runtime/hip"))

from api_table import TWIN_SUFFIX, Function, read_table

# These return an error code, yet no argument and no state makes them refuse.
CANNOT_REFUSE = {
    "__hipPushCallConfiguration",
    "hipConfigureCall",
    "hipDeviceGetStreamPriorityRange",
    "hipDeviceReset",
    "hipMemGetInfo",
    "hipProfilerStart",
    "hipProfilerStop",
}
NOT_READY = "600"


@dataclass
class Coverage:
    effects: set[str] = field(default_factory=set)
    refusals: set[str] = field(default_factory=set)

    def add_case(self, records: list[list[str]], suffix: str) -> None:
        calls = [record for record in records if record[0] == "call"]
        self.refusals |= {c[1] + suffix for c in calls if c[3] not in ("0", NOT_READY)}
        if any(record[0] == "check" for record in records):
            # A function that returns no code is used, but has no record of a call.
            used = {record[1] for record in records if record[0] == "use"}
            succeeded = {call[1] for call in calls if call[3] == "0"}
            self.effects |= {
                name + suffix for name in succeeded | used - {c[1] for c in calls}
            }

    def add_report(self, path: Path) -> None:
        lines = [line.split("\t") for line in path.read_text().splitlines()]
        if lines[:1] != [["lockstep-conformance", "1"]]:
            sys.exit(f"{path} is not a report of version 1")
        suffix = TWIN_SUFFIX if lines[1] == ["backend", "hip-per-thread"] else ""
        records: list[list[str]] = []
        for line in lines:
            records = [] if line[0] == "case" else [*records, line]
            if line == ["outcome", "passed"]:
                self.add_case(records, suffix)

    def gaps(self, function: Function) -> list[str]:
        gaps = [] if function.name in self.effects else ["its effect"]
        can_refuse = function.prototype.result in ("hipError_t", "hiprtcResult")
        if can_refuse and function.name not in CANNOT_REFUSE | self.refusals:
            gaps.append("a refusal")
        return gaps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path, metavar="REPORT")
    coverage = Coverage()
    for report in parser.parse_args().reports:
        coverage.add_report(report)

    functions = [
        f for f in read_table() if f.is_implemented and not f.values_of("alias")
    ]
    lacking = [function for function in functions if coverage.gaps(function)]
    for function in lacking:
        print(
            f"{function.name} has no case of {' or of '.join(coverage.gaps(function))}"
        )
    print(f"{len(functions) - len(lacking)} of {len(functions)} functions are covered")
    return 1 if lacking else 0


if __name__ == "__main__":
    sys.exit(main())
