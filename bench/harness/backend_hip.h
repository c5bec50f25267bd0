// HIP back end: the public runtime API and nothing else. MUSA's and CUDA's compilers take it too.
#pragma once

#if defined(__MUSACC__)
#include <musa_runtime.h>
#define API(name) musa##name
#elif defined(__CUDACC__)
#include <cuda_runtime.h>
#define API(name) cuda##name
#else
#include <hip/hip_runtime.h>
#define API(name) hip##name
#endif

#define KERNELS 1
#define GLOBAL // marks pointers to device memory; only OpenCL needs it

#define LAUNCH(kernel, grid, block, ...) kernel<<<dim3(grid), dim3(block)>>>(__VA_ARGS__)

inline void
must(API(Error_t) status, const char *what)
{
    if (status != API(Success)) {
        fprintf(stderr, "%s: %s\n", what, API(GetErrorString)(status));
        exit(2);
    }
}

template <class T> using DevicePointer = T *;

template <class T>
T *
device_alloc(size_t count)
{
    void *p = nullptr;
    must(API(Malloc)(&p, count * sizeof(T)), "Malloc");
    return static_cast<T *>(p);
}

inline void
device_free(void *p)
{
    must(API(Free)(p), "Free");
}

inline void
device_fill(void *p, unsigned char byte, size_t bytes)
{
    must(API(Memset)(p, byte, bytes), "Memset");
}

inline void
device_write(void *to, const void *from, size_t bytes)
{
    must(API(Memcpy)(to, from, bytes, API(MemcpyHostToDevice)), "Memcpy");
}

inline void
device_read(void *to, const void *from, size_t bytes)
{
    must(API(Memcpy)(to, from, bytes, API(MemcpyDeviceToHost)), "Memcpy");
}

inline void
device_sync()
{
    must(API(GetLastError)(), "launch");
    must(API(DeviceSynchronize)(), "DeviceSynchronize");
}
