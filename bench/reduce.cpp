// The sum of each block of 256 floats, by a halving tree in shared memory.
// Tolerance: 1e-5 relative against double-precision sums.
#include "bench.h"

#define BLOCK 256

#if KERNELS
__global__ void
reduce(GLOBAL const float *in, GLOBAL float *sums, int n)
{
    __shared__ float partial[BLOCK];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + tid;

    partial[tid] = i < n ? in[i] : 0.0f;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
        if (tid < stride)
            partial[tid] += partial[tid + stride];
        __syncthreads();
    }
    if (tid == 0)
        sums[blockIdx.x] = partial[0];
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(8000001, 20001), blocks = ceil_div(n, BLOCK);
    auto in = random_floats(n, 0, 1);
    Buffer<float> d_in(in), d_sums(blocks);

    double ms = best_ms([&] { LAUNCH(reduce, blocks, BLOCK, d_in.ptr, d_sums.ptr, n); });

    auto sums = d_sums.download();
    Check check(0, 1e-5);
    for (int b = 0; b < blocks; b++) {
        double want = 0;
        for (int i = b * BLOCK; i < std::min(n, (b + 1) * BLOCK); i++)
            want += in[i];
        check(sums[b], want);
    }
    return report("reduce", ms, check.ok());
}
#endif
