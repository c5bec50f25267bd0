// Prints how each pass was compiled, and which device ran the kernel.
#include <hip/hip_runtime.h>

#ifdef __OPTIMIZE__
#define OPTIMISED "optimised"
#else
#define OPTIMISED "plain"
#endif

__global__ void
describe()
{
#ifdef __HIP_DEVICE_COMPILE__
    int lanes = __popcll(__ballot(1));
    if (threadIdx.x == 0)
        printf("%s macro %d lanes %d\n", __amdgcn_processor__, __AMDGCN_WAVEFRONT_SIZE, lanes);
#endif
}

int
main()
{
    describe<<<1, 64>>>();
    hipError_t error = hipDeviceSynchronize();
    printf("host " OPTIMISED " macro %d\n", __AMDGCN_WAVEFRONT_SIZE);
    return error;
}
