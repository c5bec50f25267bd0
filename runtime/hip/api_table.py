"""Reads api.tsv, and joins each row with its prototype from the headers."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tables import Prototype, Row, TableError, parse_parameters, read_rows

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TWIN_SUFFIX = "_spt"


@dataclass
class Function(Row):
    version: str
    status: str
    trace_id: int | None
    fields: list[str]
    note: str
    original: "Function | None" = None  # of a twin or an alias

    @property
    def is_twin(self) -> bool:
        return self.name.endswith(TWIN_SUFFIX)

    @property
    def is_implemented(self) -> bool:
        return (self.original or self).status in ("exact", "approximate")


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
                prototypes[name] = Prototype(result.strip(), parse_parameters(inside))
    # The header's macros give these two a suffix.
    for name in ("hipGetDeviceProperties", "hipChooseDevice"):
        prototypes[f"{name}R0600"] = prototypes.pop(name)
    return prototypes


def parse_row(section: str, cells: list[str]) -> Function:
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
        prototype=Prototype("void", []),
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
    rows = read_rows(HERE / "api.tsv", 7)
    table = {cells[0]: parse_row(section, cells) for section, cells in rows}
    prototypes = read_prototypes()
    for function in table.values():
        complete(function, table, prototypes)
    return list(table.values())
