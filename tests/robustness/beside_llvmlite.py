"""Usage: beside_llvmlite.py LIBRARY ORDER

Compiles with llvmlite's LLVM and with ours by turns. Whichever comes first is loaded globally.
"""

import ctypes
import importlib
import os
import sys

SOURCE = "define i32 @double(i32 %x) { %y = add i32 %x, %x  ret i32 %y }"


def use_llvmlite() -> None:
    llvm = importlib.import_module("llvmlite.binding")
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine()
    with llvm.create_mcjit_compiler(llvm.parse_assembly(SOURCE), machine) as engine:
        engine.finalize_object()
        double = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(
            engine.get_function_address("double")
        )
        print("llvmlite:", double(21), flush=True)


def use_lockstep() -> None:
    ctypes.CDLL(sys.argv[1], os.RTLD_GLOBAL).guest_count(b"kernel")


if sys.argv[2] == "llvmlite-first":
    use_llvmlite()
    with open("/proc/self/maps") as maps:
        for path in {line.split()[-1] for line in maps if "libllvmlite" in line}:
            ctypes.CDLL(path, os.RTLD_GLOBAL)
    use_lockstep()
    use_llvmlite()
else:
    use_lockstep()
    use_llvmlite()
    use_lockstep()
