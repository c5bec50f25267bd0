/* hip_ext.h: launches that record events round the kernel, or count the grid in threads. */
#ifndef LS_HIP_EXT_H
#define LS_HIP_EXT_H

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#include <hip/hip_runtime_api.h>

LS_HIP_BEGIN_C

hipError_t hipExtModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y,
                                    uint32_t threads_z, uint32_t block_x, uint32_t block_y,
                                    uint32_t block_z, size_t shared_bytes, hipStream_t stream,
                                    void **arguments, void **extra, hipEvent_t start __dparm(0),
                                    hipEvent_t stop __dparm(0), uint32_t flags __dparm(0));
hipError_t hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y,
                                    uint32_t threads_z, uint32_t block_x, uint32_t block_y,
                                    uint32_t block_z, size_t shared_bytes, hipStream_t stream,
                                    void **arguments, void **extra, hipEvent_t start __dparm(0),
                                    hipEvent_t stop __dparm(0));

LS_HIP_END_C

#ifdef __cplusplus

namespace ls_hip
{

/* Taking the arguments as the kernel's own parameter types converts them as a call would. */
template <typename... Parameters> struct timed_launch {
    static void run(void (*kernel)(Parameters...), dim3 grid, dim3 block, uint32_t shared_bytes,
                    hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags,
                    Parameters... values)
    {
        void *arguments[] = {
            const_cast<void *>(static_cast<const volatile void *>(__builtin_addressof(values)))...,
            nullptr};
        (void)hipExtLaunchKernel(reinterpret_cast<const void *>(kernel), grid, block, arguments,
                                 shared_bytes, stream, start, stop, static_cast<int>(flags));
    }
};

template <typename... Parameters>
timed_launch<Parameters...> timed_launch_of(void (*)(Parameters...));

} // namespace ls_hip

/* The default for Kernel picks the overload of a kernel whose name alone is ambiguous. */
template <typename... Arguments, typename Kernel = void (*)(Arguments...)>
inline void
hipExtLaunchKernelGGL(Kernel kernel, const dim3 &grid, const dim3 &block, uint32_t shared_bytes,
                      hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags,
                      Arguments... arguments)
{
    using launch = decltype(ls_hip::timed_launch_of(kernel));
    launch::run(kernel, grid, block, shared_bytes, stream, start, stop, flags, arguments...);
}

#endif

#endif
