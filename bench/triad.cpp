// a = b + s * c over arrays far larger than the caches: memory bandwidth.
// Tolerance: 1e-6 absolute.
#include "bench.h"

#if KERNELS
__global__ void
triad(GLOBAL float *a, GLOBAL const float *b, GLOBAL const float *c, float s, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = b[i] + s * c[i];
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(24000001, 50001);
    const float s = 1.5f;
    auto b = random_floats(n, -1, 1), c = random_floats(n, -1, 1);
    Buffer<float> d_a(n), d_b(b), d_c(c);

    double ms =
        best_ms([&] { LAUNCH(triad, ceil_div(n, 256), 256, d_a.ptr, d_b.ptr, d_c.ptr, s, n); });

    auto a = d_a.download();
    Check check(1e-6);
    for (int i = 0; i < n; i++)
        check(a[i], b[i] + s * c[i]);
    return report("triad", ms, check.ok());
}
#endif
