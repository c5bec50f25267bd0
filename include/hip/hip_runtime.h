/* hip_runtime.h: the runtime API and, for HIP sources, the device language. */
#ifndef HIP_RUNTIME_H
#define HIP_RUNTIME_H

#include <hip/detail/prelude.h>
#include <hip/hip_common.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>

/* Run-time compilation has no host code, and its sources often define standard names. */
#ifdef __HIPCC_RTC__
#include <hip/api/handles.h>
#else
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

/* Programs lean on these without including them. */
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <tuple>
#endif
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

#include <hip/detail/architecture.h>

#if __LS_KERNEL_LANGUAGE

static constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE;

#include <hip/detail/amd_intrinsics.h>
#include <hip/detail/textures.h>
#include <lockstep/device/language.h>
#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
#include <lockstep/device/warp_sync.h>
#endif

#ifdef __HIPCC_RTC__
#include <lockstep/device/assert.h>
#endif

#define hipThreadIdx_x (__hip_builtin_threadIdx_t::__get_x())
#define hipThreadIdx_y (__hip_builtin_threadIdx_t::__get_y())
#define hipThreadIdx_z (__hip_builtin_threadIdx_t::__get_z())
#define hipBlockIdx_x (__hip_builtin_blockIdx_t::__get_x())
#define hipBlockIdx_y (__hip_builtin_blockIdx_t::__get_y())
#define hipBlockIdx_z (__hip_builtin_blockIdx_t::__get_z())
#define hipBlockDim_x (__hip_builtin_blockDim_t::__get_x())
#define hipBlockDim_y (__hip_builtin_blockDim_t::__get_y())
#define hipBlockDim_z (__hip_builtin_blockDim_t::__get_z())
#define hipGridDim_x (__hip_builtin_gridDim_t::__get_x())
#define hipGridDim_y (__hip_builtin_gridDim_t::__get_y())
#define hipGridDim_z (__hip_builtin_gridDim_t::__get_z())

/* The first parameter of kernels in early HIP. */
typedef int hipLaunchParm;

/* In two steps, so that one macro may stand for several of the arguments. */
#define hipLaunchKernelGGL(kernel, ...) hipLaunchKernelGGLInternal((kernel), __VA_ARGS__)
// clang-format off
#define hipLaunchKernelGGLInternal(kernel, grid, block, shared_bytes, stream, ...)                 \
    do {                                                                                           \
        kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);                        \
    } while (0)
// clang-format on

#else

/* A keyword in HIP. Defined last, because the C++ library uses it as an attribute's name. */
#define __noinline__

#endif

#endif
