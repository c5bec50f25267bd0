// Heat diffusion with a 5-point stencil and fixed edges, one launch per step.
// Tolerance: 1e-5 absolute.
#include "bench.h"

#if KERNELS
__global__ void
stencil2d(GLOBAL const float *in, GLOBAL float *out, int n, float rate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
        int i = y * n + x;
        out[i] = in[i] + rate * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4.0f * in[i]);
    }
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(1500, 70), steps = 20;
    const float rate = 0.2f;
    auto u = random_floats(n * n, 0, 1);
    Buffer<float> d_u(u), d_v(u);
    dim3 block(16, 16), grid(ceil_div(n, 16), ceil_div(n, 16));

    double ms = best_ms(
        [&] {
            for (int step = 0; step < steps; step += 2) {
                LAUNCH(stencil2d, grid, block, d_u.ptr, d_v.ptr, n, rate);
                LAUNCH(stencil2d, grid, block, d_v.ptr, d_u.ptr, n, rate);
            }
        },
        [&] { d_u.upload(u); });

    auto got = d_u.download(), v = u;
    for (int step = 0; step < steps; step++) {
        for (int y = 1; y < n - 1; y++)
            for (int i = y * n + 1; i < y * n + n - 1; i++)
                v[i] = u[i] + rate * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]);
        u.swap(v);
    }
    Check check(1e-5);
    for (int i = 0; i < n * n; i++)
        check(got[i], u[i]);
    return report("stencil2d", ms, check.ok());
}
#endif
