// A 256-bin histogram of bytes: a grid-stride loop of atomics on shared
// memory, then one global atomic per bin and block. Tolerance: exact.
#include "bench.h"

#define BINS 256

#if KERNELS
__global__ void
histogram(GLOBAL const unsigned char *data, GLOBAL unsigned int *bins, int n)
{
    __shared__ unsigned int counts[BINS];

    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&counts[data[i]], 1u);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(8000001, 50001), blocks = problem_size(500, 4);
    std::vector<unsigned char> data(n);
    for (unsigned char &x : data)
        x = random_below(128) + random_below(129); // peaks in the middle
    Buffer<unsigned char> d_data(data);
    Buffer<unsigned int> d_bins(BINS);

    double ms = best_ms([&] { LAUNCH(histogram, blocks, BINS, d_data.ptr, d_bins.ptr, n); },
                        [&] { d_bins.fill(0); });

    auto bins = d_bins.download();
    unsigned int want[BINS] = {};
    for (unsigned char x : data)
        want[x]++;
    Check check;
    for (int b = 0; b < BINS; b++)
        check(bins[b], want[b]);
    return report("histogram", ms, check.ok());
}
#endif
