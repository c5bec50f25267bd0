/* together.hip: HIP's half of a program that uses MUSA too. See together.mu. */
#include <hip/hip_runtime.h>

static __global__ void
append_in_hip(int *number, int digit)
{
    *number = *number * 10 + digit;
}

extern "C" int *
hip_number()
{
    int *number = nullptr;
    return hipMalloc(&number, sizeof *number) == hipSuccess ? number : nullptr;
}

extern "C" bool
hip_append(int *number, int digit, void *stream)
{
    append_in_hip<<<1, 1, 0, static_cast<hipStream_t>(stream)>>>(number, digit);
    return hipGetLastError() == hipSuccess;
}
