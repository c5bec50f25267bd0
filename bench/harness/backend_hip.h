// HIP back end: the public runtime API and nothing else.
#pragma once

#include <hip/hip_runtime.h>

#define KERNELS 1
#define GLOBAL // marks pointers to device memory; only OpenCL needs it

#define LAUNCH(kernel, grid, block, ...)                                                           \
    hipLaunchKernelGGL(kernel, dim3(grid), dim3(block), 0, 0, __VA_ARGS__)

inline void
must(hipError_t status, const char *what)
{
    if (status != hipSuccess) {
        fprintf(stderr, "%s: %s\n", what, hipGetErrorString(status));
        exit(2);
    }
}

template <class T> using DevicePointer = T *;

template <class T>
T *
device_alloc(size_t count)
{
    void *p = nullptr;
    must(hipMalloc(&p, count * sizeof(T)), "hipMalloc");
    return static_cast<T *>(p);
}

inline void
device_free(void *p)
{
    must(hipFree(p), "hipFree");
}

inline void
device_fill(void *p, unsigned char byte, size_t bytes)
{
    must(hipMemset(p, byte, bytes), "hipMemset");
}

inline void
device_write(void *to, const void *from, size_t bytes)
{
    must(hipMemcpy(to, from, bytes, hipMemcpyHostToDevice), "hipMemcpy");
}

inline void
device_read(void *to, const void *from, size_t bytes)
{
    must(hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost), "hipMemcpy");
}

inline void
device_sync()
{
    must(hipGetLastError(), "launch");
    must(hipDeviceSynchronize(), "hipDeviceSynchronize");
}
