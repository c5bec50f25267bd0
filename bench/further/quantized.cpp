// A matrix of 4-bit weights times a vector: a block for each row, and a thread for each group of 32
// weights, which share a scale. Tolerance: 1e-3 absolute.
#include "bench.h"

#define GROUP 32
#define BLOCK 64

#if KERNELS
__global__ void
quantized(GLOBAL const unsigned char *weights, GLOBAL const float *scales, GLOBAL const float *x,
          GLOBAL float *y, int groups)
{
    __shared__ float partial[BLOCK];
    int tid = threadIdx.x;
    float sum = 0.0f;
    for (int group = tid; group < groups; group += BLOCK) {
        int at = blockIdx.x * groups + group;
        float dot = 0.0f;
        for (int i = 0; i < GROUP / 2; i++) {
            int pair = weights[at * (GROUP / 2) + i];
            dot += ((pair & 15) - 8) * x[group * GROUP + i];
            dot += ((pair >> 4) - 8) * x[group * GROUP + GROUP / 2 + i];
        }
        sum += scales[at] * dot;
    }

    partial[tid] = sum;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride >>= 1) {
        if (tid < stride)
            partial[tid] += partial[tid + stride];
        __syncthreads();
    }
    if (tid == 0)
        y[blockIdx.x] = partial[0];
}
#endif

#if HOST
int
main()
{
    const int rows = problem_size(8192, 40), groups = problem_size(128, 70);
    std::vector<unsigned char> weights(size_t(rows) * groups * GROUP / 2);
    for (unsigned char &pair : weights)
        pair = random_below(256);
    auto scales = random_floats(rows * groups, 0, 0.1f), x = random_floats(groups * GROUP, -1, 1);
    Buffer<unsigned char> d_weights(weights);
    Buffer<float> d_scales(scales), d_x(x), d_y(rows);

    double ms = best_ms([&] {
        LAUNCH(quantized, rows, BLOCK, d_weights.ptr, d_scales.ptr, d_x.ptr, d_y.ptr, groups);
    });

    auto y = d_y.download();
    Check check(1e-3);
    for (int row = 0; row < rows; row++) {
        double want = 0;
        for (int column = 0; column < groups * GROUP; column++) {
            int at = row * groups + column / GROUP, i = column % GROUP;
            int pair = weights[at * (GROUP / 2) + i % (GROUP / 2)];
            want += double(scales[at]) * ((i < GROUP / 2 ? pair & 15 : pair >> 4) - 8) * x[column];
        }
        check(y[row], want);
    }
    return report("quantized", ms, check.ok());
}
#endif
