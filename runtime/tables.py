"""What the generators of the APIs share: prototypes, rows of tables, logs and status pages."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

Lines = Iterator[str]

# A printf format for a value of some type, and the values it takes, with {0} for its name.
Form = tuple[str, list[str]]
PLAIN_FORMS: dict[str, Form] = {
    "const char *": ('\\"%s\\"', ['{0} ? {0} : "(null)"']),
    "float": ("%g", ["{0}"]),
    "dim3": ("{%u, %u, %u}", ["{0}.x", "{0}.y", "{0}.z"]),
}
TWINS = ("ptsz", "ptds")


def runtime_forms(prefix: str) -> dict[str, Form]:
    """For the types that HIP's and CUDA's runtime APIs both have."""
    return {
        f"{prefix}Extent": (
            "{%zu, %zu, %zu}",
            ["{0}.width", "{0}.height", "{0}.depth"],
        ),
        f"{prefix}PitchedPtr": ("{%p, pitch %zu}", ["{0}.ptr", "{0}.pitch"]),
        f"{prefix}IpcMemHandle_t": ("{...}", []),
        f"{prefix}IpcEventHandle_t": ("{...}", []),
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

    def type_list(self) -> str:
        return ", ".join(parameter.type for parameter in self.parameters) or "void"

    def argument_list(self) -> str:
        return ", ".join(parameter.name for parameter in self.parameters)


@dataclass
class Row:
    """What a function has in every API's table."""

    name: str
    section: str
    traits: list[str]
    prototype: Prototype

    def values_of(self, trait: str) -> list[str]:
        pairs = (each.partition("=") for each in self.traits)
        return [value for name, _, value in pairs if name == trait and value]

    def check_traits(self, known: Iterable[str]) -> None:
        unknown = {each.partition("=")[0] for each in self.traits} - set(known)
        if unknown:
            raise TableError(f"{self.name} has the unknown trait {unknown.pop()!r}")

    @property
    def twin_suffix(self) -> str:
        return "".join(f"_{each}" for each in TWINS if each in self.traits)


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


def in_turn(declaration: str, success: str, steps: list[str]) -> Lines:
    """C that takes each step for as long as they succeed."""
    variable = declaration.split()[-1]
    yield f"    {declaration} = {steps[0]};"
    for step in steps[1:]:
        yield f"    if ({variable} == {success})\n        {variable} = {step};"


def refusal(note: str) -> str:
    return f'ls_fail(LS_NOT_SUPPORTED, "{note or "It is not implemented yet."}")'


def log_arguments(name: str, prototype: Prototype, forms: Mapping[str, Form]) -> str:
    """The format and the values, as C, that show a call. `forms` is for the API's own types."""
    known = {**PLAIN_FORMS, **forms}
    shown, values = [], []
    for parameter in prototype.parameters:
        form, taken = known.get(parameter.type, ("%s", ["LS_SHOW({0})"]))
        shown.append(f"{parameter.name}={form}")
        values += [value.format(parameter.name) for value in taken]
    return ", ".join([f'"{name}({", ".join(shown)})"', *values])


def status_tables(
    unit: str,
    counts: Mapping[str, int],
    refusal_code: str,
    rows: Iterable[tuple[str, str, str, str]],
) -> Lines:
    """The body of a status page. A row is a section, a function, its status and a note."""
    meanings = {
        "exact": "Behaves as documented.",
        "approximate": "Works, and differs from a GPU as its note says.",
        "inferred": "Its meaning is not public; the note gives the one that it has here.",
        "unsupported": f"Returns `{refusal_code}`, for the reason in its note.",
        "missing": f"Not implemented yet; returns `{refusal_code}`.",
    }
    yield f"| Status | {unit} | Meaning |\n| --- | ---: | --- |"
    for status, meaning in meanings.items():
        if counts.get(status):
            yield f"| {status} | {counts[status]} | {meaning} |"
    for section, members in groupby(rows, key=lambda row: row[0]):
        yield f"\n## {section}\n\n| Function | Status | Note |\n| --- | --- | --- |"
        yield from (f"| {' | '.join(row[1:])} |" for row in members)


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
