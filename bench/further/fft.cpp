// Many 512-point Fourier transforms, one for each block: radix-2 butterflies in shared memory.
// Tolerance: 1e-3 absolute against the definition, on every 509th transform.
#include "bench.h"

#define BITS 9
#define POINTS (1 << BITS)

#if KERNELS
__global__ void
fft(GLOBAL const float *in, GLOBAL float *out)
{
    __shared__ float re[POINTS];
    __shared__ float im[POINTS];
    int tid = threadIdx.x, first = blockIdx.x * POINTS;

    for (int i = tid; i < POINTS; i += POINTS / 2) {
        int reversed = 0;
        for (int bit = 0; bit < BITS; bit++)
            reversed |= (i >> bit & 1) << (BITS - 1 - bit);
        re[reversed] = in[2 * (first + i)];
        im[reversed] = in[2 * (first + i) + 1];
    }
    __syncthreads();
    for (int span = 1; span < POINTS; span *= 2) {
        int k = tid & (span - 1), a = 2 * (tid - k) + k, b = a + span;
        float angle = -3.14159265f * k / span, c = cosf(angle), s = sinf(angle);
        float x = c * re[b] - s * im[b], y = s * re[b] + c * im[b];
        re[b] = re[a] - x;
        im[b] = im[a] - y;
        re[a] += x;
        im[a] += y;
        __syncthreads();
    }
    for (int i = tid; i < POINTS; i += POINTS / 2) {
        out[2 * (first + i)] = re[i];
        out[2 * (first + i) + 1] = im[i];
    }
}
#endif

#if HOST
int
main()
{
    const int transforms = problem_size(2048, 3);
    auto in = random_floats(2 * transforms * POINTS, -1, 1);
    Buffer<float> d_in(in), d_out(in.size());

    double ms = best_ms([&] { LAUNCH(fft, transforms, POINTS / 2, d_in.ptr, d_out.ptr); });

    auto out = d_out.download();
    Check check(1e-3);
    for (int first = 0; first < transforms * POINTS; first += 509 * POINTS)
        for (int k = 0; k < POINTS; k++) {
            double x = 0, y = 0;
            for (int j = 0; j < POINTS; j++) {
                double angle = -2 * M_PI * j * k / POINTS;
                double re = in[2 * (first + j)], im = in[2 * (first + j) + 1];
                x += re * std::cos(angle) - im * std::sin(angle);
                y += re * std::sin(angle) + im * std::cos(angle);
            }
            check(out[2 * (first + k)], x);
            check(out[2 * (first + k) + 1], y);
        }
    return report("fft", ms, check.ok());
}
#endif
