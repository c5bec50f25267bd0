// support.h: device arrays for the engine's tests.
#pragma once

#include <hip/hip_runtime.h>

#include <criterion/criterion.h>
#include <vector>

#define SYNCHRONIZE() cr_assert_eq(hipDeviceSynchronize(), hipSuccess)

// Managed, so that a test fills and reads it in place.
template <class T> class Array
{
public:
    explicit Array(size_t count, T value = T())
    {
        cr_assert_eq(hipMallocManaged(&items, count * sizeof(T)), hipSuccess);
        std::fill_n(items, count, value);
    }
    Array(const Array &) = delete;
    ~Array() { (void)hipFree(items); }
    operator T *() const { return items; }

private:
    T *items = nullptr;
};

inline int
warp_size()
{
    int size = 0;
    cr_assert_eq(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0), hipSuccess);
    return size;
}

inline __device__ unsigned
thread_rank()
{
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
