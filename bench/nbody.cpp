// All-pairs gravitational acceleration, float4 bodies, one rsqrtf per pair.
// Tolerance: 1e-4 absolute + 1e-4 relative (accelerations are of order 1).
#include "bench.h"

#define SOFTENING 0.01f

#if KERNELS
__global__ void
nbody(GLOBAL const float4 *bodies, GLOBAL float4 *accel, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float4 self = bodies[i];
    float ax = 0.0f, ay = 0.0f, az = 0.0f;
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j];
        float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
        float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
        float pull = other.w * inverse * inverse * inverse;
        ax += dx * pull;
        ay += dy * pull;
        az += dz * pull;
    }
    accel[i] = make_float4(ax, ay, az, 0.0f);
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(8000, 300);
    auto x = random_floats(n, -1, 1), y = random_floats(n, -1, 1), z = random_floats(n, -1, 1);
    auto mass = random_floats(n, 0.5f / n, 1.5f / n);
    std::vector<float4> bodies(n);
    for (int i = 0; i < n; i++)
        bodies[i] = make_float4(x[i], y[i], z[i], mass[i]);
    Buffer<float4> d_bodies(bodies), d_accel(n);

    double ms =
        best_ms([&] { LAUNCH(nbody, ceil_div(n, 256), 256, d_bodies.ptr, d_accel.ptr, n); });

    auto accel = d_accel.download();
    Check check(1e-4, 1e-4);
    for (int i = 0; i < n; i++) {
        double ax = 0, ay = 0, az = 0;
        for (int j = 0; j < n; j++) {
            float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            float squared = dx * dx + dy * dy + dz * dz + SOFTENING;
            float pull = mass[j] / (squared * std::sqrt(squared));
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        check(accel[i].x, ax);
        check(accel[i].y, ay);
        check(accel[i].z, az);
    }
    return report("nbody", ms, check.ok());
}
#endif
