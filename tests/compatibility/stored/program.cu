// The source of the objects here, which hipcc, mcc and lockstep cc each made of it. It leaks.
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#endif

#include <stdio.h>

__constant__ float weights[2] = {2, 3};
__managed__ int total;

__global__ void
weigh(int first)
{
    __shared__ int values[64];
    values[threadIdx.x] = (int)(sqrtf((float)(first * first)) * weights[threadIdx.x % 2]);
    __syncthreads();
    atomicAdd(&total, values[63 - threadIdx.x]);
    if (threadIdx.x == 0)
        printf("a block of %u\n", blockDim.x);
}

int
main()
{
    void *leaked = NULL;
    weigh<<<1, 64>>>(4);
    int error = MALLOC(&leaked, 8) || SYNCHRONIZE();
    printf("%d in all\n", total);
    return error;
}
