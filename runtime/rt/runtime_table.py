"""Reads api.tsv, and says what each library of the runtime API has of it."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path += [str(HERE.parent), str(ROOT / "include")]
from rename import rename
from tables import TWINS, Prototype, Row, TableError, parse_parameters, read_rows

TRAITS = (
    "no-context",
    "no-driver",
    "keeps-error",
    "unsupported",
    *TWINS,
    "also",
    "as",
)


@dataclass
class Library:
    key: str  # in the table
    vendor: str
    soname: str

    def spell(self, text: str) -> str:
        return rename(text) if self.vendor == "musa" else text


LIBRARIES = {
    each.key: each
    for each in (
        Library("musa", "musa", "libmusart.so.5"),
        Library("13", "cuda", "libcudart.so.13"),
        Library("12", "cuda", "libcudart.so.12"),
    )
}


@dataclass
class Function(Row):
    libraries: list[str]
    defaults: dict[str, str]
    call: str

    @property
    def callee(self) -> str:
        return self.call.partition("(")[0]

    @property
    def arguments(self) -> list[str]:
        inside = self.call.partition("(")[2].removesuffix(")")
        if "(" not in self.call:
            inside = self.prototype.argument_list()
        return inside.split(", ") if inside else []


def parse_row(section: str, cells: list[str]) -> Function:
    name, libraries, traits, parameters, call = cells
    function = Function(
        name=name,
        section=section,
        libraries=list(LIBRARIES) if libraries == "all" else libraries.split(","),
        traits=traits.split(",") if traits else [],
        prototype=Prototype(
            "cudaError_t", parse_parameters(re.sub(r" = \w+", "", parameters))
        ),
        defaults=dict(re.findall(r"(\w+) = (\w+)", parameters)),
        call=call or f"ls_{name}",
    )
    function.check_traits(TRAITS)
    if unknown := set(function.libraries) - set(LIBRARIES):
        raise TableError(f"{name} has the unknown library {unknown.pop()!r}")
    return function


def read_table() -> list[Function]:
    return [parse_row(*row) for row in read_rows(HERE / "api.tsv", 5)]


def of_library(table: list[Function], library: Library) -> list[Function]:
    """Each under every name that it has there, twins apart."""
    functions = []
    for function in table:
        suffixes = [""] if library.key in function.libraries else []
        if library.key != "13":
            suffixes += function.values_of("also")
            suffixes += function.values_of("as")
        functions += [replace(function, name=function.name + s) for s in suffixes]
    return functions
