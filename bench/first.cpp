// Milliseconds until the first result of a small kernel is back on the host:
// loading libraries, starting the runtime and compiling the kernel included.
// The clock starts at BENCH_STARTED_MS (CLOCK_MONOTONIC, read by the parent just
// before it starts this process), or failing that at main().
// Tolerance: 1e-5 relative.
#include "bench.h"

#define BLOCK 256

#if KERNELS
__global__ void
sum_of_exps(GLOBAL const float *in, GLOBAL float *sums)
{
    __shared__ float partial[BLOCK];
    int tid = threadIdx.x;

    partial[tid] = expf(in[blockIdx.x * blockDim.x + tid]);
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
    const char *started = getenv("BENCH_STARTED_MS");
    const double start = started ? strtod(started, nullptr) : now_ms();
    const int blocks = 4;
    auto in = random_floats(blocks * BLOCK, -1, 1);
    Buffer<float> d_in(in), d_sums(blocks);

    LAUNCH(sum_of_exps, blocks, BLOCK, d_in.ptr, d_sums.ptr);
    auto sums = d_sums.download();
    double ms = now_ms() - start;

    Check check(0, 1e-5);
    for (int b = 0; b < blocks; b++) {
        double want = 0;
        for (int i = 0; i < BLOCK; i++)
            want += std::exp(double(in[b * BLOCK + i]));
        check(sums[b], want);
    }
    return report("first", ms, check.ok());
}
#endif
