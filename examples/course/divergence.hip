// Lesson 4: half of the threads do one job, and half another.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void
two_jobs(float *results)
{
    unsigned i = threadIdx.x;
    if (i % 2 == 0)
        results[i] = sinf((float)i);
    else
        results[i] = expf((float)i / 100);
}

int
main()
{
    float *results = nullptr;
    hipMalloc(&results, 256 * sizeof(float));
    two_jobs<<<1, 256>>>(results);
    hipDeviceSynchronize();
    hipFree(results);
}
