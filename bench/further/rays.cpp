// Rays among mirrored spheres, with shadows: loops that end on data, inside one another.
// Tolerance: 1e-2 absolute at 99% of every 7th pixel (a ray that grazes a sphere may go either
// way).
#include "bench.h"

#define BOUNCES 4

#ifdef __OPENCL_VERSION__
#define BOTH static inline
#elif KERNELS
#define BOTH __host__ __device__ static inline
#else
#define GLOBAL
#define BOTH static inline
#endif

// The nearest sphere along a ray, or -1. A sphere is its centre and its radius.
BOTH int
nearest(GLOBAL const float4 *spheres, int count, const float *from, const float *way, float *length)
{
    int found = -1;
    *length = 1e30f;
    for (int i = 0; i < count; i++) {
        float4 sphere = spheres[i];
        float x = sphere.x - from[0], y = sphere.y - from[1], z = sphere.z - from[2];
        float along = x * way[0] + y * way[1] + z * way[2];
        float inside = along * along - (x * x + y * y + z * z) + sphere.w * sphere.w;
        if (inside > 0.0f) {
            float t = along - sqrtf(inside);
            if (t > 1e-2f && t < *length) {
                *length = t;
                found = i;
            }
        }
    }
    return found;
}

BOTH float
trace(GLOBAL const float4 *spheres, int count, float u, float v)
{
    const float sun[3] = {0.48f, 0.64f, -0.6f};
    float size = sqrtf(u * u + v * v + 1.0f), light = 0.0f, share = 1.0f, length;
    float from[3] = {0.0f, 0.0f, 0.0f}, way[3] = {u / size, v / size, 1.0f / size};
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        int hit = nearest(spheres, count, from, way, &length);
        if (hit < 0)
            return light + share * (0.5f + 0.3f * way[1]);
        float4 sphere = spheres[hit];
        float normal[3] = {sphere.x, sphere.y, sphere.z}, facing = 0.0f, lit = 0.0f;
        for (int axis = 0; axis < 3; axis++) {
            from[axis] += length * way[axis];
            normal[axis] = (from[axis] - normal[axis]) / sphere.w;
            facing += normal[axis] * way[axis];
            lit += normal[axis] * sun[axis];
        }
        if (lit > 0.0f && nearest(spheres, count, from, sun, &length) < 0)
            light += share * 0.6f * lit;
        for (int axis = 0; axis < 3; axis++)
            way[axis] -= 2.0f * facing * normal[axis];
        share *= 0.4f;
    }
    return light;
}

#if KERNELS
__global__ void
rays(GLOBAL const float4 *spheres, GLOBAL float *image, int count, int side)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < side && y < side)
        image[y * side + x] = trace(spheres, count, (float)x / side - 0.5f, 0.5f - (float)y / side);
}
#endif

#if HOST
int
main()
{
    const int side = problem_size(1000, 70), count = 48;
    std::vector<float4> spheres(count);
    for (float4 &sphere : spheres) {
        float x = random_float(-5, 5), y = random_float(-5, 5), z = random_float(8, 14);
        sphere = make_float4(x, y, z, random_float(0.4f, 1.1f));
    }
    Buffer<float4> d_spheres(spheres);
    Buffer<float> d_image(side * side);
    dim3 block(16, 16), grid(ceil_div(side, 16), ceil_div(side, 16));

    double ms =
        best_ms([&] { LAUNCH(rays, grid, block, d_spheres.ptr, d_image.ptr, count, side); });

    auto image = d_image.download();
    Check check(1e-2, 0, image.size() / 700);
    for (int i = 0; i < side * side; i += 7) {
        int x = i % side, y = i / side;
        check(image[i],
              trace(spheres.data(), count, float(x) / side - 0.5f, 0.5f - float(y) / side));
    }
    return report("rays", ms, check.ok());
}
#endif
