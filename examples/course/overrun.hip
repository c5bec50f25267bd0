// Lesson 2: 1,000 numbers, in blocks of 256 threads.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void
count_down(int *numbers, int count)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    numbers[i] = count - i;
}

int
main()
{
    const int count = 1000;
    int *numbers = nullptr, last = 0;
    hipMalloc(&numbers, count * sizeof(int));
    count_down<<<(count + 255) / 256, 256>>>(numbers, count);
    hipMemcpy(&last, numbers + count - 1, sizeof last, hipMemcpyDeviceToHost);
    printf("the last is %d\n", last);
    hipFree(numbers);
}
