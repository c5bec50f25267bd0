// Escape counts of the Mandelbrot set: a loop whose length differs by thread.
// Tolerance: exact counts at 99.5% of the pixels (on the rim of the set, a fused
// multiply-add changes the count), and a count within range at all of them.
#include "bench.h"

#if KERNELS
__global__ void
mandelbrot(GLOBAL int *counts, int width, int height, float left, float top, float step, int limit)
{
    int px = blockIdx.x * blockDim.x + threadIdx.x;
    int py = blockIdx.y * blockDim.y + threadIdx.y;
    if (px >= width || py >= height)
        return;

    float cx = left + px * step, cy = top + py * step;
    float x = 0.0f, y = 0.0f;
    int count = 0;
    while (count < limit && x * x + y * y <= 4.0f) {
        float next = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = next;
        count++;
    }
    counts[py * width + px] = count;
}
#endif

#if HOST
int
main()
{
    const int per_unit = problem_size(512, 32), limit = 256;
    const int width = 3 * per_unit - 6, height = 2 * per_unit - 6;
    const float left = -2, top = -1, step = 1.0f / per_unit;
    Buffer<int> d_counts(width * height);
    dim3 block(16, 16), grid(ceil_div(width, 16), ceil_div(height, 16));

    double ms = best_ms([&] {
        LAUNCH(mandelbrot, grid, block, d_counts.ptr, width, height, left, top, step, limit);
    });

    auto counts = d_counts.download();
    Check check(0, 0, counts.size() / 200);
    for (int i = 0; i < width * height; i++) {
        float cx = left + i % width * step, cy = top + int(i / width) * step, x = 0, y = 0;
        int want = 0;
        for (; want < limit && x * x + y * y <= 4; want++) {
            float next = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next;
        }
        check(counts[i], want);
    }
    bool in_range =
        std::all_of(counts.begin(), counts.end(), [&](int c) { return c >= 1 && c <= limit; });
    return report("mandelbrot", ms, check.ok() && in_range);
}
#endif
