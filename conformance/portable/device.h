// device.h: what the portable kernels need of each vendor's language.
#ifndef LS_CONFORMANCE_PORTABLE_DEVICE_H
#define LS_CONFORMANCE_PORTABLE_DEVICE_H

#if defined(__MUSACC__)
using Texture = musaTextureObject_t;
using LaneMask = unsigned;
#elif defined(__HIPCC__)
#define HIP_ENABLE_WARP_SYNC_BUILTINS
#include <hip/hip_runtime.h>
using Texture = hipTextureObject_t;
using LaneMask = unsigned long long;
#else
using Texture = cudaTextureObject_t;
using LaneMask = unsigned;
#endif

// A value of any type travels in the low bits of one of these.
using Bits = unsigned long long;

template <typename T>
static __device__ T
from_bits(Bits bits)
{
    T value;
    memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

template <typename T>
static __device__ Bits
to_bits(T value)
{
    Bits bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

static inline __device__ unsigned
rank_in_grid()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

#endif
