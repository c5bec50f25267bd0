#!/usr/bin/env python3
"""Writes what follows from api.tsv: a library's sources, the headers, or the status page."""

import argparse
import re
import sys
from itertools import groupby
from pathlib import Path

from runtime_table import LIBRARIES, ROOT, Function, Library, of_library, read_table

sys.path.append(str(ROOT / "runtime/driver"))
import driver_table
from tables import (
    Form,
    Lines,
    Prototype,
    TableError,
    in_turn,
    is_current,
    log_arguments,
    runtime_forms,
    write_if_changed,
)

NOTICE = "Generated from runtime/rt/api.tsv. Do not edit."

FORMS: dict[str, Form] = {
    **runtime_forms("cuda"),
    "cudaMemLocation": ("{type %d, id %d}", ["{0}.type", "{0}.id"]),
}

# MUSA's programs call it with five arguments, and those ported from CUDA 12 with three.
INSTANTIATE_IN_C = """\
#ifndef __cplusplus
#define __LS_SIXTH(a, b, c, d, e, f, ...) f
#define cudaGraphInstantiate(...) \\
    __LS_SIXTH(__VA_ARGS__, cudaGraphInstantiate, , cudaGraphInstantiateWithFlags, , )(__VA_ARGS__)
#endif"""

Driver = dict[str, Prototype]


def driver_prototypes(library: Library) -> Driver:
    rows = driver_table.of_vendor(driver_table.read_table(), library.vendor)
    return {row.name: row.prototype for row in rows if not row.is_variable}


def public_header(functions: list[Function], library: Library) -> Lines:
    yield f"/* The functions of {library.soname}. {NOTICE} */\n"
    yield "#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM"
    for function in functions:
        if function.twin_suffix:
            yield f"#define {function.name} {function.name}{function.twin_suffix}"
    yield "#endif"
    for section, members in groupby(functions, key=lambda function: function.section):
        yield f"\n/* {section} */"
        for function in members:
            parameters = [
                each.declare() + f" __LS_DEFAULT({value})" * bool(value)
                for each in function.prototype.parameters
                for value in [function.defaults.get(each.name)]
            ]
            yield f"cudaError_t {function.name}({', '.join(parameters) or 'void'});"
    if library.vendor == "musa":
        yield f"\n{INSTANTIATE_IN_C}"


def implementation_header(
    table: list[Function], driver: Driver, library: Library
) -> Lines:
    yield f"/* {NOTICE} */\n#ifndef LS_RT_IMPLEMENTATION_H\n#define LS_RT_IMPLEMENTATION_H\n"
    yield f'#define LS_RT_PREFIX "{library.vendor}"'
    yield f"#define LS_RT_IS_MUSA {int(library.vendor == 'musa')}\n"
    for name, prototype in driver.items():
        yield f'CUresult {name}({prototype.parameter_list()}) __asm__("{library.spell(name)}");'
    for function in table:
        if function.call == f"ls_{function.name}":
            yield f"cudaError_t {function.call}({function.prototype.type_list()});"
    yield "\n#endif"


def call_of(function: Function, driver: Driver) -> str:
    arguments = function.arguments
    if function.callee.startswith("ls_"):
        return f"{function.callee}({', '.join(arguments)})"
    if function.callee not in driver:
        raise TableError(f"{function.name} calls {function.callee}, which is unknown")
    parameters = driver[function.callee].parameters
    if len(parameters) != len(arguments):
        raise TableError(f"{function.callee} takes {len(parameters)} arguments")
    cast = [
        f"(CUmemLocation){{(CUmemLocationType){argument}.type, {argument}.id}}"
        if parameter.type == "CUmemLocation"
        else f"({parameter.type}){argument}"
        for parameter, argument in zip(parameters, arguments, strict=True)
    ]
    return f"ls_rt_from({function.callee}({', '.join(cast)}))"


def exported(name: str, prototype: Prototype, library: Library) -> Lines:
    head = f"cudaError_t {name}({prototype.parameter_list()})"
    yield f'{head} __asm__("{library.spell(name)}") __attribute__((visibility("default")));'
    yield f"{head}\n{{"


def entry_point(function: Function, driver: Driver, library: Library) -> Lines:
    steps = ["ls_rt_start_context()"]
    if "no-context" in function.traits:
        steps = ["ls_rt_start_driver()"]
    if "no-driver" in function.traits:
        steps = []
    yield from exported(function.name, function.prototype, library)
    if "function" in function.arguments:
        yield "    CUfunction function = NULL;"
        steps.append("ls_rt_function(func, &function)")
    steps.append(call_of(function, driver))
    yield "    ls_log_enter();"
    yield from in_turn("cudaError_t error", "cudaSuccess", steps)
    shown = log_arguments(library.spell(function.name), function.prototype, FORMS)
    yield "    ls_log_leave();"
    yield "    ls_status status = ls_rt_status_for_log(error);"
    yield "    if (ls_log_wants(status))"
    yield f"        ls_log_call(status, cudaGetErrorName(error), {shown});"
    keeps = "keeps-error" in function.traits
    yield f"    return {'error' if keeps else 'ls_rt_result(error)'};\n}}\n"


def twin(function: Function, library: Library) -> Lines:
    prototype = function.prototype
    arguments = [
        f"ls_rt_stream({each.name})" if each.type == "cudaStream_t" else each.name
        for each in prototype.parameters
    ]
    yield from exported(function.name + function.twin_suffix, prototype, library)
    yield "    ls_rt_default_stream = cudaStreamPerThread;"
    yield f"    cudaError_t error = {function.name}({', '.join(arguments)});"
    yield "    ls_rt_default_stream = NULL;\n    return error;\n}\n"


def error_names(library: Library) -> Lines:
    header = (ROOT / "include/cuda/runtime_api/error.h").read_text()
    yield "const char *\nls_rt_error_name(cudaError_t error)\n{\n    switch (error) {"
    for name in re.findall(r"(\w+) = \d+,", header):
        yield f'    case {name}:\n        return "{library.spell(name)}";'
    yield "    }\n    return NULL;\n}"


def entry_points(functions: list[Function], driver: Driver, library: Library) -> Lines:
    yield f'/* {NOTICE} */\n#include "runtime/core/log.h"\n#include "runtime/rt/rt.h"\n'
    for function in functions:
        yield from entry_point(function, driver, library)
        if function.twin_suffix:
            yield from twin(function, library)
    for name in ("cudaLaunchKernel", "cudaLaunchKernel_ptsz"):
        yield (
            f'extern __typeof__({name}) for_nvcc_{name} __asm__("__{library.spell(name)}") '
            f'__attribute__((alias("{library.spell(name)}"), visibility("default")));'
        )
    yield from error_names(library)


def write_sources(table: list[Function], library: Library, folder: Path) -> None:
    functions, driver = of_library(table, library), driver_prototypes(library)
    exports = f"{library.vendor}*; __{library.vendor}*;"
    files = {
        "implementation.h": implementation_header(table, driver, library),
        "entry_points.c": entry_points(functions, driver, library),
        "exports.map": [f"{library.soname} {{ global: {exports} local: *; }};"],
    }
    for name, lines in files.items():
        write_if_changed(folder / name, lines)


def write_headers(table: list[Function], folder: Path) -> None:
    for library in (LIBRARIES["13"], LIBRARIES["musa"]):
        lines = public_header(of_library(table, library), library)
        path = folder / library.spell("cuda/cuda_runtime_functions.h")
        write_if_changed(path, map(library.spell, lines))


def status_page(table: list[Function]) -> Lines:
    yield f"<!-- {NOTICE} -->\n\n# The runtime API, function by function\n"
    yield "| Library | Functions |\n| --- | ---: |"
    for library in LIBRARIES.values():
        yield f"| `{library.soname}` | {len(of_library(table, library))} |"
    yield (
        "\nThe names are CUDA's: MUSA's begin with `musa`. A function that calls one of the driver "
        "API\nhas that function's status, in [MUSA](musa-driver-status.md) or [CUDA](cuda-driver-status.md). The "
        "others\nconvert their arguments first. [The runtime API](runtime-api.md) lists what differs "
        "from a GPU."
    )
    for section, functions in groupby(table, key=lambda function: function.section):
        yield f"\n## {section}\n\n| Function | In | Per-thread twin | Calls |"
        yield "| --- | --- | --- | --- |"
        for function in functions:
            everywhere = len(function.libraries) == len(LIBRARIES)
            where = "all" if everywhere else ", ".join(function.libraries)
            suffix = function.twin_suffix and f"`{function.twin_suffix}`"
            callee = function.callee.removeprefix("ls_")
            calls = "" if callee == function.name else f"`{callee}`"
            calls += ", which is not supported" * ("unsupported" in function.traits)
            yield f"| `{function.name}` | {where} | {suffix} | {calls} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "what", choices=[*LIBRARIES, "headers", "status", "check-status"]
    )
    parser.add_argument("path", type=Path, help="the folder to write in, or the page")
    arguments = parser.parse_args()
    what, path = arguments.what, arguments.path
    try:
        table = read_table()
        if what in LIBRARIES:
            write_sources(table, LIBRARIES[what], path)
        elif what == "headers":
            write_headers(table, path)
        elif what == "status":
            write_if_changed(path, status_page(table))
        elif not is_current(path, status_page(table), f"{sys.argv[0]} status {path}"):
            return 1
    except TableError as error:
        print(f"runtime/rt/api.tsv: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
