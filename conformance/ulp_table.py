#!/usr/bin/env python3
"""Prints the largest error of each mathematical function as Markdown, from JSON reports."""

import argparse
import json
import math
from pathlib import Path

PREFIX = "portable/math/error/"
PRECISIONS = ("float", "double")


def largest_errors(path: Path) -> dict[tuple[str, str], float]:
    """By function and precision. A report writes an infinite figure as null."""
    errors: dict[tuple[str, str], float] = {}
    for case in json.loads(path.read_text())["cases"]:
        for record in case.get("records", []):
            if case["name"].startswith(PREFIX) and record["text"] == "ulp":
                precision, function, _ = case["name"].removeprefix(PREFIX).split("/")
                figure = math.inf if record["figure"] is None else record["figure"]
                key = function, precision
                errors[key] = max(errors.get(key, 0), figure)
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("columns", nargs="+", metavar="TITLE=REPORT")
    reports = {
        title: largest_errors(Path(path))
        for title, _, path in (c.partition("=") for c in parser.parse_args().columns)
    }
    columns = [(title, precision) for precision in PRECISIONS for title in reports]
    print("| Function |", " | ".join(f"{t}, {p}" for t, p in columns), "|")
    print("| --- |" + " ---: |" * len(columns))
    for function in dict.fromkeys(f for errors in reports.values() for f, _ in errors):
        figures = (reports[t].get((function, p), math.nan) for t, p in columns)
        print(f"| `{function}` |", " | ".join(f"{x:.2f}" for x in figures), "|")


if __name__ == "__main__":
    main()
