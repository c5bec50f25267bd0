// Inclusive prefix sums within each block of 256 ints (Hillis-Steele), with a
// value held in a register across each barrier. Tolerance: exact.
#include "bench.h"

#define BLOCK 256

#if KERNELS
__global__ void
scan(GLOBAL const int *in, GLOBAL int *out, int n)
{
    __shared__ int sums[BLOCK];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + tid;

    sums[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int offset = 1; offset < BLOCK; offset *= 2) {
        int left = tid >= offset ? sums[tid - offset] : 0;
        __syncthreads();
        sums[tid] += left;
        __syncthreads();
    }
    if (i < n)
        out[i] = sums[tid];
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(4000001, 10001);
    std::vector<int> in(n);
    for (int &x : in)
        x = random_below(1000);
    Buffer<int> d_in(in), d_out(n);

    double ms = best_ms([&] { LAUNCH(scan, ceil_div(n, BLOCK), BLOCK, d_in.ptr, d_out.ptr, n); });

    auto out = d_out.download();
    Check check;
    for (int i = 0, want = 0; i < n; i++) {
        want = (i % BLOCK ? want : 0) + in[i];
        check(out[i], want);
    }
    return report("scan", ms, check.ok());
}
#endif
