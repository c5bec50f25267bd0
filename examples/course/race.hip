// Lesson 3: a block reverses an array by way of shared memory.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void
reverse(int *numbers)
{
    __shared__ int copy[128];
    copy[threadIdx.x] = numbers[threadIdx.x];
    numbers[threadIdx.x] = copy[127 - threadIdx.x];
}

int
main()
{
    int *numbers = nullptr, wrong = 0;
    hipMallocManaged(&numbers, 128 * sizeof(int));
    for (int i = 0; i < 128; i++)
        numbers[i] = i + 1;
    reverse<<<1, 128>>>(numbers);
    hipDeviceSynchronize();
    for (int i = 0; i < 128; i++)
        wrong += numbers[i] != 128 - i;
    puts(wrong ? "some are wrong" : "all are right");
    hipFree(numbers);
}
