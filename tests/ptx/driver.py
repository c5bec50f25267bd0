"""Just enough of the CUDA driver API, through any libcuda, to load PTX and run it."""

import ctypes
from collections.abc import Sequence

ERROR_LOG_BUFFER, ERROR_LOG_BUFFER_SIZE = 5, 6


class DriverError(Exception):
    pass


class Driver:
    def __init__(self, library: str) -> None:
        self.library = ctypes.CDLL(library)
        device, context = ctypes.c_int(), ctypes.c_void_p()
        self.call("cuInit", 0)
        self.call("cuDeviceGet", ctypes.byref(device), 0)
        self.call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
        self.call("cuCtxSetCurrent", context)

    def call(self, name: str, *arguments: object) -> None:
        code = getattr(self.library, name)(*arguments)
        if code:
            raise DriverError(f"{name} returned {code}")

    def load(self, ptx: str, kernel: str) -> ctypes.c_void_p:
        module, function = ctypes.c_void_p(), ctypes.c_void_p()
        log = ctypes.create_string_buffer(1000)
        options = (ctypes.c_int * 2)(ERROR_LOG_BUFFER, ERROR_LOG_BUFFER_SIZE)
        values = (ctypes.c_void_p * 2)(ctypes.addressof(log), len(log) - 1)
        try:
            self.call(
                "cuModuleLoadDataEx",
                ctypes.byref(module),
                ptx.encode(),
                2,
                options,
                values,
            )
        except DriverError as error:
            raise DriverError(f"{error}: {log.value.decode()}") from None
        self.call(
            "cuModuleGetFunction", ctypes.byref(function), module, kernel.encode()
        )
        return function

    def upload(self, data: bytes) -> ctypes.c_uint64:
        address = ctypes.c_uint64()
        self.call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(len(data)))
        self.call("cuMemcpyHtoD_v2", address, data, ctypes.c_size_t(len(data)))
        return address

    def download(self, address: ctypes.c_uint64, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        self.call("cuMemcpyDtoH_v2", data, address, ctypes.c_size_t(size))
        return data.raw

    def run(
        self,
        function: ctypes.c_void_p,
        blocks: int,
        threads: int,
        *arguments: ctypes.c_uint64,
    ) -> None:
        pointers: Sequence[int] = [ctypes.addressof(each) for each in arguments]
        parameters = (ctypes.c_void_p * len(pointers))(*pointers)
        self.call(
            "cuLaunchKernel",
            function,
            blocks,
            1,
            1,
            threads,
            1,
            1,
            0,
            None,
            parameters,
            None,
        )
        self.call("cuCtxSynchronize")
