// Matrix transpose through a padded 32x32 tile, blocks of 32x8 threads.
// Tolerance: exact.
#include "bench.h"

#define TILE 32
#define ROWS 8

#if KERNELS
__global__ void
transpose(GLOBAL const float *in, GLOBAL float *out, int width, int height)
{
    __shared__ float tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;

    for (int j = 0; j < TILE; j += ROWS)
        if (x < width && y + j < height)
            tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
    __syncthreads();

    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < height && y + j < width)
            out[(y + j) * height + x] = tile[threadIdx.x][threadIdx.y + j];
}
#endif

#if HOST
int
main()
{
    const int width = problem_size(4000, 200), height = problem_size(3000, 150);
    auto in = random_floats(width * height, -1, 1);
    Buffer<float> d_in(in), d_out(in.size());
    dim3 block(TILE, ROWS), grid(ceil_div(width, TILE), ceil_div(height, TILE));

    double ms =
        best_ms([&] { LAUNCH(transpose, grid, block, d_in.ptr, d_out.ptr, width, height); });

    auto out = d_out.download();
    Check check;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            check(out[x * height + y], in[y * width + x]);
    return report("transpose", ms, check.ok());
}
#endif
