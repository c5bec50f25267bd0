// Attention with a running softmax: one thread per query, keys and values in shared tiles.
// Tolerance: 1e-4 absolute against double precision, on every 37th query.
#include "bench.h"

#define DEPTH 32
#define TILE 64

#if KERNELS
__global__ void
attention(GLOBAL const float *queries, GLOBAL const float *keys, GLOBAL const float *values,
          GLOBAL float *out, int length, float scale)
{
    __shared__ float key_tile[TILE * DEPTH];
    __shared__ float value_tile[TILE * DEPTH];
    int head = blockIdx.y * length * DEPTH;
    int own = head + (blockIdx.x * TILE + threadIdx.x) * DEPTH;
    float query[DEPTH], sum[DEPTH], largest = -1e30f, total = 0.0f;
    for (int d = 0; d < DEPTH; d++) {
        query[d] = queries[own + d] * scale;
        sum[d] = 0.0f;
    }

    for (int start = 0; start < length; start += TILE) {
        for (int i = threadIdx.x; i < TILE * DEPTH; i += TILE) {
            key_tile[i] = keys[head + start * DEPTH + i];
            value_tile[i] = values[head + start * DEPTH + i];
        }
        __syncthreads();
        for (int j = 0; j < TILE; j++) {
            float score = 0.0f;
            for (int d = 0; d < DEPTH; d++)
                score += query[d] * key_tile[j * DEPTH + d];
            float next = fmaxf(largest, score);
            float fade = expf(largest - next), weight = expf(score - next);
            total = total * fade + weight;
            for (int d = 0; d < DEPTH; d++)
                sum[d] = sum[d] * fade + weight * value_tile[j * DEPTH + d];
            largest = next;
        }
        __syncthreads();
    }
    for (int d = 0; d < DEPTH; d++)
        out[own + d] = sum[d] / total;
}
#endif

#if HOST
int
main()
{
    const int length = problem_size(1024, 128), heads = problem_size(8, 2);
    const int count = heads * length * DEPTH;
    const float scale = 1 / std::sqrt(float(DEPTH));
    auto q = random_floats(count, -2, 2), k = random_floats(count, -2, 2),
         v = random_floats(count, -1, 1);
    Buffer<float> d_q(q), d_k(k), d_v(v), d_out(count);

    double ms = best_ms([&] {
        LAUNCH(attention, dim3(length / TILE, heads), TILE, d_q.ptr, d_k.ptr, d_v.ptr, d_out.ptr,
               length, scale);
    });

    auto out = d_out.download();
    Check check(1e-4);
    for (int i = 0; i < heads * length; i += 37) {
        double total = 0, sum[DEPTH] = {};
        for (int j = i / length * length; j < (i / length + 1) * length; j++) {
            double score = 0;
            for (int d = 0; d < DEPTH; d++)
                score += double(q[i * DEPTH + d]) * k[j * DEPTH + d];
            double weight = std::exp(score * scale);
            total += weight;
            for (int d = 0; d < DEPTH; d++)
                sum[d] += weight * v[j * DEPTH + d];
        }
        for (int d = 0; d < DEPTH; d++)
            check(out[i * DEPTH + d], sum[d] / total);
    }
    return report("attention", ms, check.ok());
}
#endif
