#!/usr/bin/env python3
"""Plants each fault of the wrapper in turn, and fails unless the suite catches 95% of them."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

LEAST_CAUGHT = 0.95


def known_faults() -> list[str]:
    sources = sorted(Path(__file__).parent.glob("*.c"))
    return [n for s in sources for n in re.findall(r"FAULT\((\w+)\)", s.read_text())]


def failure_of(command: list[str], fault: str) -> str | None:
    """The outcome and the name of the case that stopped the run, if one did."""
    run = subprocess.run(
        [*command, "--fail-fast"],
        env={**os.environ, "PLANTED_FAULT": fault},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    failure = re.search(r"^(failed|crashed|timed-out) +\S+", run.stdout, re.MULTILINE)
    if run.returncode != (1 if failure else 0):
        sys.exit(f"the suite could not run:\n{run.stdout}{run.stderr}")
    return " ".join(failure[0].split()) if failure else None


def first_failure(command: list[str], patterns: list[str], fault: str) -> str | None:
    failures = (failure_of([*command, pattern], fault) for pattern in patterns)
    return next(filter(None, failures), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fault", action="append", choices=known_faults())
    parser.add_argument(
        "--cases", action="append", required=True, help="patterns, the quickest first"
    )
    parser.add_argument(
        "command", nargs="+", help="after --: runs the suite on the wrapper"
    )
    options = parser.parse_args()
    if failure := first_failure(options.command, options.cases, "none"):
        sys.exit(f"with no fault planted: {failure}")

    faults = options.fault or known_faults()
    caught = 0
    for fault in faults:
        failure = first_failure(options.command, options.cases, fault)
        caught += failure is not None
        print(f"{fault}: {failure or 'MISSED'}", flush=True)
    print(f"{caught} of {len(faults)} faults were caught")
    return 0 if caught >= LEAST_CAUGHT * len(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
