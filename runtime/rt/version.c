/* version.c: what a program can ask before it uses a device. */
#include "runtime/rt/rt.h"

cudaError_t
ls_cudaRuntimeGetVersion(int *version)
{
    LS_RT_REQUIRE(version);
    *version = LS_RT_VERSION;
    return cudaSuccess;
}

/* Programs often read the count without looking at the result. */
cudaError_t
ls_cudaGetDeviceCount(int *count)
{
    LS_RT_REQUIRE(count);
    *count = 0;
    LS_RT_TRY(ls_rt_start_driver());
    return ls_rt_from(cuDeviceGetCount(count));
}

cudaError_t
ls_cudaGetDriverEntryPointByVersion(const char *symbol, void **function, unsigned int version,
                                    unsigned long long flags,
                                    cudaDriverEntryPointQueryResult *result)
{
    if (flags == cudaEnableDefault && ls_rt_default_stream)
        flags = cudaEnablePerThreadDefaultStream;
    return ls_rt_from(cuGetProcAddress_v2(symbol, function, (int)version, flags,
                                          (CUdriverProcAddressQueryResult *)result));
}

cudaError_t
ls_cudaGetDriverEntryPoint(const char *symbol, void **function, unsigned long long flags,
                           cudaDriverEntryPointQueryResult *result)
{
    return ls_cudaGetDriverEntryPointByVersion(symbol, function, LS_RT_VERSION, flags, result);
}
