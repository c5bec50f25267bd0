// Has a bug, on purpose, to show what Lockstep says about one: the kernel, the line and the thread.
// The program lives on and gets HIP's error code.
//
//     hipcc overrun.hip -o overrun && ./overrun
#include "check.h"

__global__ void
fill(float *values, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = i;
}

int
main()
{
    constexpr int count = 1 << 20;
    float *values;
    CHECK(hipMalloc(&values, count)); // The bug: this should be count * sizeof(float).
    fill<<<count / 256, 256>>>(values, count);
    std::printf("hipDeviceSynchronize returned %s\n", hipGetErrorName(hipDeviceSynchronize()));
}
