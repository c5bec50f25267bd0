// Lesson 7: one stream makes numbers, and another uses them.
#include <hip/hip_runtime.h>

__global__ void
produce(int *numbers)
{
    numbers[threadIdx.x] = (int)threadIdx.x;
}

__global__ void
consume(int *doubled, const int *numbers)
{
    doubled[threadIdx.x] = 2 * numbers[threadIdx.x];
}

int
main()
{
    int *numbers = nullptr, *doubled = nullptr;
    hipStream_t first = nullptr, second = nullptr;
    hipEvent_t produced = nullptr;
    hipMalloc(&numbers, 64 * sizeof(int));
    hipMalloc(&doubled, 64 * sizeof(int));
    hipMemset(numbers, 0, 64 * sizeof(int));
    hipStreamCreate(&first);
    hipStreamCreate(&second);
    hipEventCreate(&produced);

    produce<<<1, 64, 0, first>>>(numbers);
    hipEventRecord(produced, first);
    consume<<<1, 64, 0, second>>>(doubled, numbers);

    hipDeviceSynchronize();
    hipFree(numbers);
    hipFree(doubled);
}
