// Counts the primes below two million the way GPUs add things up: shuffles within a warp, shared
// memory within a block, and one atomic for each block.
//
//     hipcc primes.hip -o primes && ./primes
#include "check.h"

constexpr unsigned limit = 2000000, block_threads = 256;

__device__ bool
is_prime(unsigned odd)
{
    for (unsigned divisor = 3; divisor * divisor <= odd; divisor += 2)
        if (odd % divisor == 0)
            return false;
    return true;
}

// Lane 0 gets the sum.
__device__ unsigned
warp_sum(unsigned value)
{
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        value += __shfl_down(value, distance);
    return value;
}

__global__ void
count_odd_primes(unsigned *total)
{
    __shared__ unsigned by_warp[block_threads / 32];
    unsigned odd = 3 + 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    unsigned found = warp_sum(odd < limit && is_prime(odd));
    if (threadIdx.x % warpSize == 0)
        by_warp[threadIdx.x / warpSize] = found;
    __syncthreads();

    if (threadIdx.x < warpSize) {
        found = warp_sum(threadIdx.x < blockDim.x / warpSize ? by_warp[threadIdx.x] : 0);
        if (threadIdx.x == 0)
            atomicAdd(total, found);
    }
}

int
main()
{
    unsigned count = 1; // 2 is prime too
    unsigned *total;
    CHECK(hipMalloc(&total, sizeof count));
    CHECK(hipMemcpy(total, &count, sizeof count, hipMemcpyHostToDevice));

    hipEvent_t start, stop;
    CHECK(hipEventCreate(&start));
    CHECK(hipEventCreate(&stop));
    CHECK(hipEventRecord(start));
    count_odd_primes<<<(limit / 2 + block_threads - 1) / block_threads, block_threads>>>(total);
    CHECK(hipGetLastError());
    CHECK(hipEventRecord(stop));
    CHECK(hipMemcpy(&count, total, sizeof count, hipMemcpyDeviceToHost));

    float milliseconds;
    CHECK(hipEventElapsedTime(&milliseconds, start, stop));
    std::printf("There are %u primes below %u (%.0f ms)\n", count, limit, milliseconds);
    CHECK(hipEventDestroy(start));
    CHECK(hipEventDestroy(stop));
    CHECK(hipFree(total));
}
