// Lesson 1: each thread squares one number.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void
square(int *numbers)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    numbers[i] *= numbers[i];
}

int
main()
{
    int on_host[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *on_device = nullptr;
    hipMalloc(&on_device, sizeof on_host);
    hipMemcpy(on_device, on_host, sizeof on_host, hipMemcpyHostToDevice);
    square<<<2, 4>>>(on_host);
    hipMemcpy(on_host, on_device, sizeof on_host, hipMemcpyDeviceToHost);
    printf("8 squared is %d\n", on_host[7]);
    hipFree(on_device);
}
