/* attributes.h: the qualifiers of the device language. They vanish under a host compiler, so that
 * headers shared with kernels still compile there. */
#ifndef LOCKSTEP_DEVICE_ATTRIBUTES_H
#define LOCKSTEP_DEVICE_ATTRIBUTES_H

#define __align__(x) __attribute__((aligned(x)))

#if defined(__clang__) && defined(__HIP__)

#define __LS_KERNEL_LANGUAGE 1

/* MUSA and CUDA hide HIP's macros once this has been read. */
#ifdef __HIP_DEVICE_COMPILE__
#define __LS_DEVICE_PASS
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __forceinline__ inline __attribute__((always_inline))

/* Arguments after the first only tune a GPU's register allocation. */
#define __LS_FIRST(first, ...) first
#ifdef __NVPTX__
#define __launch_bounds__(...) __attribute__((launch_bounds(__LS_FIRST(__VA_ARGS__, 0))))
#else
#define __launch_bounds__(...)                                                                     \
    __attribute__((amdgpu_flat_work_group_size(1, __LS_FIRST(__VA_ARGS__, 0))))
#endif

/* Without debug information of its own, an inlined function takes its caller's source line, so a
 * fault in atomicAdd is reported in the user's file. */
#define __LS_INLINE inline __attribute__((always_inline, nodebug))

#else

#define __LS_KERNEL_LANGUAGE 0

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define __global__
#define __shared__
#define __constant__
#define __managed__
#ifndef __forceinline__
#define __forceinline__ inline
#endif
#define __launch_bounds__(...)

#ifdef __cplusplus
#define __LS_INLINE inline
#else
#define __LS_INLINE static inline
#endif

#endif

#define __LS_DEVICE __device__ __LS_INLINE
#define __LS_HOST_DEVICE __host__ __device__ __LS_INLINE

#endif
