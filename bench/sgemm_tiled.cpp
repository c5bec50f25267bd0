// C = A * B through 16x16 tiles in shared memory, two barriers per tile.
// Tolerance: 1e-3 absolute against a double-precision product.
#include "bench.h"

#define TILE 16

#if KERNELS
__global__ void
sgemm_tiled(GLOBAL const float *a, GLOBAL const float *b, GLOBAL float *c, int n)
{
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty;
    int col = blockIdx.x * TILE + tx;
    float sum = 0.0f;

    for (int base = 0; base < n; base += TILE) {
        tile_a[ty][tx] = row < n && base + tx < n ? a[row * n + base + tx] : 0.0f;
        tile_b[ty][tx] = col < n && base + ty < n ? b[(base + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(600, 72);
    auto a = random_floats(n * n, -1, 1), b = random_floats(n * n, -1, 1);
    Buffer<float> d_a(a), d_b(b), d_c(n * n);
    dim3 block(TILE, TILE), grid(ceil_div(n, TILE), ceil_div(n, TILE));

    double ms = best_ms([&] { LAUNCH(sgemm_tiled, grid, block, d_a.ptr, d_b.ptr, d_c.ptr, n); });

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
    return report("sgemm_tiled", ms, check.ok());
}
#endif
