"""Compiles a kernel with hiprtc and launches it, through AMD's hip-python."""

import ctypes
from typing import Any

import numpy as np  # type: ignore
from hip import hip, hiprtc  # type: ignore

SOURCE = b'extern "C" __global__ void scale(float *x, float a) { x[threadIdx.x] *= a; }'


def check(result: tuple[Any, ...]) -> Any:
    """Every call gives a status, and then what it made."""
    status, *made = result
    if status != 0:
        raise RuntimeError(status)
    return made[0] if made else None


program = check(hiprtc.hiprtcCreateProgram(SOURCE, b"scale.hip", 0, [], []))
check(hiprtc.hiprtcCompileProgram(program, 0, []))
code = bytearray(check(hiprtc.hiprtcGetCodeSize(program)))
check(hiprtc.hiprtcGetCode(program, code))
scale = check(hip.hipModuleGetFunction(check(hip.hipModuleLoadData(code)), b"scale"))

x = np.arange(4, dtype=np.float32)
on_device = check(hip.hipMalloc(x.nbytes))
check(hip.hipMemcpy(on_device, x, x.nbytes, hip.hipMemcpyKind.hipMemcpyDefault))
grid, block, arguments = (1, 1, 1), (len(x), 1, 1), (on_device, ctypes.c_float(3))
check(hip.hipModuleLaunchKernel(scale, *grid, *block, 0, None, None, arguments))
check(hip.hipMemcpy(x, on_device, x.nbytes, hip.hipMemcpyKind.hipMemcpyDefault))
print(x)
