#!/usr/bin/env python3
"""Checks that the docs' links lead somewhere, that the README leads to every page, and that the
files that they name exist."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
SOURCE_PATH = (
    r"`((?:base|bench|conformance|examples|jit|runtime|scripts|tests|tools)/[\w./-]*)`"
)


def prose_of(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose_of(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def faults(page: Path) -> Iterator[str]:
    for target, anchor in links_of(page):
        if not target.exists():
            yield f"{target} does not exist"
        elif anchor and anchor not in anchors_of(target):
            yield f"{target.name} has no heading {anchor}"
    for path in re.findall(SOURCE_PATH, prose_of(page)):
        if not (ROOT / path).exists():
            yield f"{path} does not exist"
    if page != README and page not in dict(links_of(README)):
        yield "the README does not link to it"


def main() -> int:
    pages = [README, *sorted((ROOT / "docs").glob("*.md"))]
    found = [f"{page.name}: {fault}" for page in pages for fault in faults(page)]
    print("\n".join(found))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
