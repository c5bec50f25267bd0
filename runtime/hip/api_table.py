"""Reads api.tsv, and joins each row with its prototype from the headers."""

import re
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TWIN_SUFFIX = "_spt"


class TableError(Exception):
    """The table and the headers disagree."""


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


@dataclass
class Function:
    name: str
    section: str
    version: str
    status: str
    traits: list[str]
    trace_id: int | None
    fields: list[str]
    note: str
    prototype: Prototype = field(default_factory=lambda: Prototype("void", []))
    original: "Function | None" = None  # of a twin or an alias

    def values_of(self, trait: str) -> list[str]:
        return [
            each.partition("=")[2]
            for each in self.traits
            if each.startswith(f"{trait}=")
        ]

    @property
    def is_twin(self) -> bool:
        return self.name.endswith(TWIN_SUFFIX)

    @property
    def is_implemented(self) -> bool:
        return (self.original or self).status in ("exact", "approximate")


def parse_parameter(text: str) -> Parameter:
    match = re.fullmatch(r"(.*?)\s*(\w+)", text.strip())
    if not match:
        raise TableError(f"cannot read the parameter {text!r}")
    return Parameter(match[1], match[2])


def read_prototypes() -> dict[str, Prototype]:
    """The functions that the headers declare between LS_HIP_BEGIN_C and LS_HIP_END_C."""
    prototypes = {}
    for header in [*sorted((ROOT / "include/hip").rglob("*.h")), HERE / "abi.h"]:
        text = re.sub(
            r"/\*.*?\*/|^#[^\n]*",
            "",
            header.read_text(),
            flags=re.DOTALL | re.MULTILINE,
        )
        text = " ".join(re.sub(r"__dparm\([^()]*\)", "", text).split())
        for block in re.findall(r"LS_HIP_BEGIN_C(.*?)LS_HIP_END_C", text):
            for result, name, inside in re.findall(
                r"([\w *]+?) ?\b(\w+)\(([^()]*)\);", block
            ):
                parts = [] if inside.strip() == "void" else inside.split(",")
                prototypes[name] = Prototype(
                    result.strip(), [parse_parameter(p) for p in parts]
                )
    # The header's macros give these two a suffix.
    for name in ("hipGetDeviceProperties", "hipChooseDevice"):
        prototypes[f"{name}R0600"] = prototypes.pop(name)
    return prototypes


def parse_row(line: str, section: str) -> Function:
    cells = ["" if cell == "-" else cell for cell in line.split("\t")]
    if len(cells) != 7:
        raise TableError(f"the row of {cells[0]} has {len(cells)} columns, not 7")
    name, version, status, traits, trace_id, fields, note = cells
    if status in ("approximate", "unsupported") and not note:
        raise TableError(f"{name} is {status}, so it needs a note")
    return Function(
        name=name,
        section=section,
        version=version,
        status=status,
        traits=traits.split(",") if traits else [],
        trace_id=int(trace_id) if trace_id else None,
        fields=fields.split(",") if fields else [],
        note=note,
    )


def complete(
    function: Function, table: dict[str, Function], prototypes: dict[str, Prototype]
) -> None:
    originals = function.values_of("alias")
    if function.is_twin:
        originals.append(function.name.removesuffix(TWIN_SUFFIX))
    if originals:
        function.original = table[originals[0]]
    elif function.status not in ("exact", "approximate", "unsupported", "missing"):
        raise TableError(f"{function.name} has the unknown status {function.status!r}")

    name = (function.original or function).name
    if name not in prototypes:
        raise TableError(f"no header declares {name}")
    function.prototype = prototypes[name]
    names = [parameter.name for parameter in function.prototype.parameters]
    function.fields = function.fields or names
    if len(function.fields) != len(names):
        raise TableError(
            f"{name} has {len(names)} parameters and {len(function.fields)} fields"
        )


def read_table() -> list[Function]:
    table: dict[str, Function] = {}
    section = ""
    for line in (HERE / "api.tsv").read_text().splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            function = parse_row(line, section)
            table[function.name] = function
    prototypes = read_prototypes()
    for function in table.values():
        complete(function, table, prototypes)
    return list(table.values())
