// Uses a device function and a variable of callee.hip, so it needs -fgpu-rdc.
#include <hip/hip_runtime.h>

extern __device__ int base;
__device__ int twice(int value);

__global__ void
combine(int *result)
{
    *result = twice(base);
}

extern "C" int
compute()
{
    int *result;
    if (hipMallocManaged(&result, sizeof *result) != hipSuccess)
        return -1;
    combine<<<1, 1>>>(result);
    if (hipGetLastError() != hipSuccess)
        return -1;
    return hipDeviceSynchronize() == hipSuccess ? *result : -1;
}
