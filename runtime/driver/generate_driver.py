#!/usr/bin/env python3
"""Writes what follows from the table in api/: sources and headers, or the status pages."""

import argparse
import re
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
sys.path.append(str(Path(__file__).resolve().parents[2] / "include"))
from driver_table import ROOT, VENDORS, Function, header_meanings, of_vendor, read_table
from rename import rename
from tables import (
    Form,
    Lines,
    TableError,
    in_turn,
    is_current,
    log_arguments,
    refusal,
    status_tables,
    write_if_changed,
)

NOTICE = "Generated from the table in runtime/driver/api. Do not edit."
FIRST_PER_THREAD_VERSION = 7000

LOGGED_FORMS: dict[str, Form] = {
    "CUdeviceptr": ("%#llx", ["{0}"]),
    "CUmemLocation": ("{%d, %d}", ["(int){0}.type", "{0}.id"]),
    "CUipcMemHandle": ("{%#hhx, ...}", ["{0}.reserved[0]"]),
    "CUipcEventHandle": ("{%#hhx, ...}", ["{0}.reserved[0]"]),
}


def spell(text: str, vendor: str) -> str:
    return rename(text) if vendor == "musa" else text


def originals(table: list[Function]) -> list[Function]:
    return [each for each in table if not each.original and not each.is_variable]


# The library.


def implementation_header(table: list[Function]) -> Lines:
    """It does not depend on the statuses, so a new one does not build every file again."""
    yield f"/* {NOTICE} */\n#ifndef LS_CU_IMPLEMENTATION_H\n#define LS_CU_IMPLEMENTATION_H\n"
    for function in originals(table):
        yield f"ls_status ls_{function.name}({function.prototype.type_list()});"
    yield "\n#endif"


def needs(function: Function) -> str:
    wanted = {
        "LS_CU_NEEDS_INIT": "early" not in function.traits,
        "LS_CU_NEEDS_CONTEXT": "context" in function.traits,
        "LS_CU_NEEDS_PROGRAM_THREAD": not {"early", "in-callback"}
        & set(function.traits),
    }
    return " | ".join(name for name, is_wanted in wanted.items() if is_wanted) or "0"


def entry_point(function: Function) -> Lines:
    name, prototype = function.name, function.prototype
    head = f"({prototype.parameter_list()})\n{{"
    steps = [f"ls_cu_check_{check}()" for check in function.values_of("check")]
    if "enqueues" in function.traits:
        streams = (p.name for p in prototype.parameters if p.type == "CUstream")
        stream = next(streams, "NULL")
        steps.append(f"ls_capture_check_submission(ls_cu_stream({stream}))")
    if function.is_implemented or "own-refusal" in function.traits:
        steps.append(f"ls_{name}({prototype.argument_list()})")
    else:
        steps = [refusal(function.note)]

    yield f"static CUresult\nenter_{name}{head}"
    yield f'    struct ls_cu_call call = {{.name = "{name[2:]}"}};'
    begin = f"ls_cu_begin(&call, {needs(function)})"
    yield from in_turn("ls_status outcome", "LS_OK", [begin, *steps])
    yield "    if (ls_cu_end(&call, outcome))"
    yield f"        ls_cu_log(outcome, {log_arguments(name[2:], prototype, LOGGED_FORMS)});"
    yield "    return ls_cu_result(outcome);\n}\n"
    if function.twin_suffix:
        yield f"static CUresult\nenter_{name}{function.twin_suffix}{head}"
        yield "    ls_cu_default_stream = LS_STREAM_PER_THREAD;"
        yield f"    CUresult outcome = enter_{name}({prototype.argument_list()});"
        yield "    ls_cu_default_stream = LS_STREAM_NULL;\n    return outcome;\n}\n"


def entry_of(function: Function, symbol: str) -> str:
    return (
        "enter_"
        + (function.original or function).name
        + symbol.removeprefix(function.name)
    )


def exports(table: list[Function], vendor: str) -> Lines:
    for function in of_vendor(table, vendor):
        for symbol in function.symbols:
            name, entry = spell(symbol, vendor), entry_of(function, symbol)
            if function.is_variable:
                yield f"LS_CU_PUBLIC {function.prototype.result} {name};"
            else:
                yield f'LS_CU_PUBLIC __typeof__({entry}) {name} __attribute__((alias("{entry}")));'


def procedures(table: list[Function], vendor: str) -> Lines:
    """Every version number of MUSA's passes for the newest, so it gets what its header means."""
    if vendor == "musa":
        rows = [
            (name, 0, each) for name, each in header_meanings(table, vendor).items()
        ]
    else:
        rows = [
            (each.plain_name, each.since, each) for each in of_vendor(table, vendor)
        ]
    yield f"const struct ls_cu_procedure ls_{vendor}_procedures[] = {{"
    for name, since, function in sorted(rows, key=lambda row: row[:2]):
        if not function.is_variable:
            legacy, per_thread = (
                entry_of(function, function.symbols[i]) for i in (0, -1)
            )
            yield f'    {{"{spell(name, vendor)}", {since}, {legacy}, {per_thread}}},'
    yield "    {0},\n};\n"


def result_names() -> Lines:
    yield "const struct ls_cu_result_name ls_cu_result_names[] = {"
    header = (ROOT / "include/cuda/driver_api/result.h").read_text()
    for index, part in enumerate(
        re.split(r"#ifdef LS_WITH_MUSA(.*?)#endif", header, flags=re.DOTALL)
    ):
        for name in re.findall(r"(CUDA_\w+) =", part):
            cuda = "NULL" if index % 2 else f'"{name}"'
            words = name.removeprefix("CUDA_ERROR_").replace("_", " ").lower()
            yield f'    {{{name}, {cuda}, "{rename(name)}", "{words}"}},'
    yield "    {0},\n};"


def entry_points(table: list[Function]) -> Lines:
    yield f'/* {NOTICE} */\n#include "runtime/driver/call.h"\n'
    for function in originals(table):
        yield from entry_point(function)
    for vendor in VENDORS:
        yield from exports(table, vendor)
        yield from procedures(table, vendor)
    yield from result_names()


# The public headers, in CUDA's spelling.


def declarations(table: list[Function]) -> Lines:
    for section, functions in groupby(table, key=lambda function: function.section):
        yield f"\n/* {section} */"
        for function in functions:
            prototype = function.prototype
            if function.status == "inferred" and not function.original:
                yield f"/* Inferred. {function.note} */"
            for symbol in function.symbols:
                if function.is_variable:
                    yield f"extern {prototype.result} {symbol};"
                else:
                    yield f"CUresult CUDAAPI {symbol}({prototype.parameter_list()});"


def name_macros(table: list[Function], vendor: str, per_thread: bool) -> Lines:
    for name, function in header_meanings(table, vendor).items():
        symbol = function.symbols[-1 if per_thread else 0]
        if symbol != name:
            yield f"#define {name} {symbol}"


def only_in_musa(table: list[Function]) -> list[Function]:
    """For code that is written once, in CUDA's spelling."""
    shared = {function.name for function in of_vendor(table, "cuda")}
    return [
        function
        for function in of_vendor(table, "musa")
        if function.name not in shared and not function.is_variable
    ]


def functions_header(table: list[Function], vendor: str) -> Lines:
    yield f"/* cuda_functions.h: the functions of the driver API.\n * {NOTICE} */"
    yield "#ifndef LS_CUDA_FUNCTIONS_H\n#define LS_CUDA_FUNCTIONS_H\n"
    yield '#include "driver_api/types.h"\n'
    if any(function.is_variable for function in of_vendor(table, vendor)):
        yield "#include <stdbool.h>\n"
    yield '#ifdef __cplusplus\nextern "C" {\n#endif'
    yield from declarations(of_vendor(table, vendor))
    if vendor == "cuda":
        yield "\n#ifdef LS_WITH_MUSA"
        yield from declarations(only_in_musa(table))
        yield "#endif"
    yield "\n#ifdef __cplusplus\n}\n#endif\n"
    yield "/* The version that each name stands for. */"
    yield "#if defined(LS_DRIVER_SYMBOL_NAMES)\n/* None: each name is its own symbol. */"
    yield "#elif defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)"
    yield from name_macros(table, vendor, per_thread=True)
    yield "#else"
    yield from name_macros(table, vendor, per_thread=False)
    yield "#endif\n\n#endif"


def function_types_header(table: list[Function], vendor: str) -> Lines:
    yield f"/* cudaTypedefs.h: pointers to the functions of the driver API.\n * {NOTICE} */"
    yield "#ifndef LS_CUDA_TYPEDEFS_H\n#define LS_CUDA_TYPEDEFS_H"
    yield '#include "cuda.h"\n'
    types = list(header_meanings(table, vendor).items())
    for each in of_vendor(table, vendor):
        if each.since:
            types.append((f"{each.plain_name}_v{each.since}", each))
        if each.since and each.twin_suffix:
            since = max(each.since, FIRST_PER_THREAD_VERSION)
            types.append((f"{each.plain_name}_v{since}{each.twin_suffix}", each))
    for name, each in types:
        if not each.is_variable:
            yield f"typedef CUresult (CUDAAPI *PFN_{name})({each.prototype.parameter_list()});"
    yield "#endif"


def write_sources(table: list[Function], folder: Path, include: Path) -> None:
    write_if_changed(folder / "entry_points.c", entry_points(table))
    write_if_changed(folder / "implementation.h", implementation_header(table))
    for vendor in VENDORS:
        for name, lines in (
            ("cuda_functions.h", functions_header(table, vendor)),
            ("cudaTypedefs.h", function_types_header(table, vendor)),
        ):
            path = include / vendor / spell(name, vendor)
            write_if_changed(path, (spell(line, vendor) for line in lines))


# The status pages.

INTRODUCTIONS = {
    "cuda": "Behaviour that the manual leaves open follows NVIDIA's driver 580 on an H100.",
    "musa": "Moore Threads has published prototypes and little else. So a function that has a\n"
    "namesake in NVIDIA's driver API is taken to behave as that one does.",
}


def status_page(table: list[Function], vendor: str) -> Lines:
    rows = of_vendor(table, vendor)
    counts = Counter(row.status for row in rows for _ in row.symbols)
    yield f"<!-- {NOTICE} -->\n\n# The CUDA driver API, function by function\n"
    yield f"`libcuda.so.1` exports {counts.total()} names.\n{INTRODUCTIONS[vendor]}\n"
    cells = [
        (
            each.section,
            f"`{each.name}`" + (each.twin_suffix and f", `{each.twin_suffix}`"),
            each.status,
            f"As `{each.original.name}`." if each.original else each.note,
        )
        for each in rows
    ]
    yield from status_tables("Names", counts, "CUDA_ERROR_NOT_SUPPORTED", cells)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="what", required=True)
    sources = commands.add_parser("sources")
    sources.add_argument("folder", type=Path)
    sources.add_argument("include", type=Path, help="the prefix's folder of headers")
    commands.add_parser("status", help="writes the pages in docs/")
    commands.add_parser("check-status")
    arguments = parser.parse_args()
    try:
        table = read_table()
    except TableError as error:
        print(f"runtime/driver/api: {error}", file=sys.stderr)
        return 1

    if arguments.what == "sources":
        write_sources(table, arguments.folder, arguments.include)
        return 0
    for vendor in VENDORS:
        page = ROOT / "docs" / f"{vendor}-driver-status.md"
        lines = (spell(line, vendor) for line in status_page(table, vendor))
        if arguments.what == "status":
            write_if_changed(page, lines)
        elif not is_current(page, lines, f"{sys.argv[0]} status"):
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
