// C = A * B, one thread per element, straight from global memory.
// Tolerance: 1e-3 absolute against a double-precision product.
#include "bench.h"

#if KERNELS
__global__ void
sgemm_naive(GLOBAL const float *a, GLOBAL const float *b, GLOBAL float *c, int n)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n && col < n) {
        float sum = 0.0f;
        for (int k = 0; k < n; k++)
            sum += a[row * n + k] * b[k * n + col];
        c[row * n + col] = sum;
    }
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(600, 72);
    auto a = random_floats(n * n, -1, 1), b = random_floats(n * n, -1, 1);
    Buffer<float> d_a(a), d_b(b), d_c(n * n);
    dim3 block(16, 16), grid(ceil_div(n, 16), ceil_div(n, 16));

    double ms = best_ms([&] { LAUNCH(sgemm_naive, grid, block, d_a.ptr, d_b.ptr, d_c.ptr, n); });

    auto c = d_c.download();
    Check check(1e-3);
    for (int row = 0; row < n; row++) {
        std::vector<double> want(n);
        for (int k = 0; k < n; k++)
            for (int col = 0; col < n; col++)
                want[col] += double(a[row * n + k]) * b[k * n + col];
        for (int col = 0; col < n; col++)
            check(c[row * n + col], want[col]);
    }
    return report("sgemm_naive", ms, check.ok());
}
#endif
