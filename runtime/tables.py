"""What the generators of the APIs share: prototypes, rows of tables, logs and status pages."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

Lines = Iterator[str]

# A printf format for a value of some type, and the values it takes, with {0} for its name.
Form = tuple[str, list[str]]
PLAIN_FORMS: dict[str, Form] = {
    "const char *": ('\\"%s\\"', ['{0} ? {0} : "(null)"']),
    "float": ("%g", ["{0}"]),
}


class TableError(Exception):
    """A table contradicts itself or the headers."""


@dataclass
class Parameter:
    type: str
    name: str

    def declare(self, name: str | None = None) -> str:
        return f"{self.type}{'' if self.type.endswith('*') else ' '}{name or self.name}"


@dataclass
class Prototype:
    result: str
    parameters: list[Parameter]

    def parameter_list(self) -> str:
        return ", ".join(parameter.declare() for parameter in self.parameters) or "void"

    def argument_list(self) -> str:
        return ", ".join(parameter.name for parameter in self.parameters)


def parse_parameter(text: str) -> Parameter:
    match = re.fullmatch(r"(.*?)\s*(\w+)", text.strip())
    if not match:
        raise TableError(f"cannot read the parameter {text!r}")
    return Parameter(match[1], match[2])


def parse_parameters(text: str) -> list[Parameter]:
    parts = [] if text.strip() == "void" else text.split(",")
    return [parse_parameter(part) for part in parts]


def read_rows(path: Path, columns: int) -> Iterator[tuple[str, list[str]]]:
    """The section and the cells of each row. A cell that holds "-" is empty."""
    section = ""
    for line in path.read_text().splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            cells = ["" if cell == "-" else cell for cell in line.split("\t")]
            if len(cells) != columns:
                raise TableError(
                    f"the row of {cells[0]} has {len(cells)} columns, not {columns}"
                )
            yield section, cells


def trait_values(traits: list[str], trait: str) -> list[str]:
    return [each.partition("=")[2] for each in traits if each.startswith(f"{trait}=")]


def log_arguments(name: str, prototype: Prototype, forms: Mapping[str, Form]) -> str:
    """The format and the values, as C, that show a call. `forms` is for the API's own types."""
    known = {**PLAIN_FORMS, **forms}
    shown, values = [], []
    for parameter in prototype.parameters:
        form, taken = known.get(parameter.type, ("%s", ["LS_SHOW({0})"]))
        shown.append(f"{parameter.name}={form}")
        values += [value.format(parameter.name) for value in taken]
    return ", ".join([f'"{name}({", ".join(shown)})"', *values])


def text_of(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def write_if_changed(path: Path, lines: Iterable[str]) -> None:
    """What depends on a file that has not changed need not be built again."""
    text = text_of(lines)
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def is_current(page: Path, lines: Iterable[str], remedy: str) -> bool:
    if page.exists() and page.read_text() == text_of(lines):
        return True
    print(f"{page} is out of date. Run: {remedy}", file=sys.stderr)
    return False
