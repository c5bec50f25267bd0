#!/usr/bin/env python3
"""Follows docs/course.md as a reader would, and fails where the page is not what happens.

Usage: course.py BUILD [--update]

A console block is a command and its output. A diff block changes the last program built.
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/course.md"
BLOCK = re.compile(r"^```(console|diff)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Reader:
    def __init__(self, build: Path, folder: Path) -> None:
        self.folder = folder
        self.program = folder
        self.environment = {**os.environ, "PATH": f"{build}/bin:{os.environ['PATH']}"}
        self.commands = 0

    def run(self, block: str) -> str:
        command = block.splitlines()[0].removeprefix("$ ")
        self.program = self.folder / re.findall(r"\w+\.hip", command)[0]
        self.commands += 1
        output = subprocess.run(
            ["sh", "-c", f"({command}) 2>&1"],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        ).stdout
        shown = re.sub(r"^lockstep: wrote .*\n", "", output, flags=re.MULTILINE)
        return f"$ {command}\n{shown.strip()}\n"

    def edit(self, block: str) -> str:
        lines = block.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if line[0] != "+")
        new = "".join(line[1:] for line in lines if line[0] != "-")
        text = self.program.read_text()
        if text.count(old) != 1:
            sys.exit(f"{self.program.name} does not have these lines once:\n{old}")
        self.program.write_text(text.replace(old, new))
        return block

    def follow(self, match: re.Match[str]) -> str:
        kind, block = match.groups()
        return f"```{kind}\n{self.run(block) if kind == 'console' else self.edit(block)}```"


def main() -> int:
    page = PAGE.read_text()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples/course", folder, dirs_exist_ok=True)
        reader = Reader(Path(sys.argv[1]).resolve(), Path(folder))
        true_page = BLOCK.sub(reader.follow, page)
    if "--update" in sys.argv:
        PAGE.write_text(true_page)
        return 0
    difference = difflib.unified_diff(
        page.splitlines(keepends=True), true_page.splitlines(keepends=True)
    )
    sys.stdout.writelines(difference)
    return 0 if reader.commands and true_page == page else 1


if __name__ == "__main__":
    sys.exit(main())
