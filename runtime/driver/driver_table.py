"""Reads the table of the driver API, which is the files in api/.

Exports, entry points, the headers' declarations and name macros, cuGetProcAddress and the status
pages all follow from it. It is written in CUDA's spelling. The columns, separated by tabs, with "-"
for an empty one:

name        The exported symbol. A name has two rows where the vendors disagree about it.
vendors     cuda, musa or both.
since       The CUDA version from which cuGetProcAddress gives this form for the plain name.
status      exact, approximate, inferred (its meaning is not public), unsupported (for good) or
            missing (for now). The last two get an entry point that fails. For the others, NAME
            calls `ls_status ls_NAME(...)`.
traits      Separated by commas:
              early          works before cuInit
              context        first fails unless a context is current, alive and free of faults
              in-callback    may be called from a host function of a stream
              check=WHAT     then calls `ls_status ls_cu_check_WHAT(void)`, and stops if it fails
              enqueues       puts work into its stream or the null stream, so a capture that stands
                             in the way is refused before the other arguments are looked at
              ptsz, ptds     has a twin with that suffix, whose null stream is the thread's own
              alias=OTHER    another symbol for OTHER
              explicit       the header's plain name does not mean this version, although it is the
                             newest; explicit=musa says so for one vendor
              macro=OTHER    the header's name means OTHER
              own-refusal    is unsupported, but calls `ls_NAME` to say so
              variable       is no function, and its parameters are its type
parameters  As in C.
note        How it is approximate, what is inferred, or why it is unsupported.
"""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tables import TWINS, Prototype, Row, TableError, parse_parameters, read_rows

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
VENDORS = ("cuda", "musa")
FAMILIES = (
    "context",
    "code",
    "stream",
    "memory",
    "copy",
    "texture",
    "graph",
    "interop",
    "tools",
)
IMPLEMENTED = ("exact", "approximate", "inferred")
TRAITS = (
    *TWINS,
    "early",
    "context",
    "in-callback",
    "enqueues",
    "check",
    "alias",
    "explicit",
    "macro",
    "own-refusal",
    "variable",
)


@dataclass
class Function(Row):
    vendors: tuple[str, ...]
    since: int
    status: str
    note: str
    original: "Function | None" = None  # of an alias

    @property
    def plain_name(self) -> str:
        return re.sub(r"_v\d$", "", self.name)

    @property
    def is_variable(self) -> bool:
        return "variable" in self.traits

    @property
    def is_implemented(self) -> bool:
        return self.status in IMPLEMENTED

    @property
    def symbols(self) -> list[str]:
        return [self.name + suffix for suffix in sorted({"", self.twin_suffix})]


def parse_row(section: str, cells: list[str]) -> Function:
    name, vendors, since, status, traits, parameters, note = cells
    function = Function(
        name=name,
        section=section,
        vendors=VENDORS if vendors == "both" else (vendors,),
        since=int(since or 0),
        status=status,
        traits=traits.split(",") if traits else [],
        prototype=Prototype(parameters, []),
        note=note,
    )
    if vendors not in (*VENDORS, "both"):
        raise TableError(f"{name} has the unknown vendor {vendors!r}")
    function.check_traits(TRAITS)
    if function.values_of("alias"):
        return function
    if status not in (*IMPLEMENTED, "unsupported", "missing"):
        raise TableError(f"{name} has the unknown status {status!r}")
    if status not in ("exact", "missing") and not note:
        raise TableError(f"{name} is {status}, so it needs a note")
    if not function.is_variable:
        function.prototype = Prototype("CUresult", parse_parameters(parameters))
    return function


def resolve(function: Function, originals: dict[str, Function]) -> Function:
    for name in function.values_of("alias"):
        if name not in originals:
            raise TableError(f"{function.name} is an alias of {name}, which has no row")
        original = originals[name]
        return replace(
            function,
            original=original,
            status=original.status,
            prototype=original.prototype,
        )
    return function


def read_table() -> list[Function]:
    rows = [
        parse_row(section, cells)
        for family in FAMILIES
        for section, cells in read_rows(HERE / "api" / f"{family}.tsv", 7)
    ]
    originals = {row.name: row for row in rows if not row.values_of("alias")}
    return [resolve(row, originals) for row in rows]


def of_vendor(table: list[Function], vendor: str) -> list[Function]:
    return [function for function in table if vendor in function.vendors]


def header_meanings(table: list[Function], vendor: str) -> dict[str, Function]:
    """The function that a program gets for each name that it writes without a suffix."""
    rows = {function.name: function for function in of_vendor(table, vendor)}
    meanings = {}
    for name, function in sorted(rows.items()):
        if "explicit" in function.traits or vendor in function.values_of("explicit"):
            meanings[name] = function
        else:
            meanings[function.plain_name] = rows[
                (function.values_of("macro") or [name])[0]
            ]
    return meanings
