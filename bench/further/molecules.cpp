// Lennard-Jones forces over neighbour lists: gathers of float4, and a cut-off that depends on data.
// Tolerance: 1e-3 absolute + 1e-4 relative.
#include "bench.h"

#if KERNELS
__global__ void
molecules(GLOBAL const float4 *positions, GLOBAL const int *counts, GLOBAL const int *neighbours,
          GLOBAL float4 *forces, float cutoff_squared, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float4 self = positions[i];
    float fx = 0.0f, fy = 0.0f, fz = 0.0f;
    for (int j = 0; j < counts[i]; j++) {
        float4 other = positions[neighbours[j * n + i]];
        float dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
        float squared = dx * dx + dy * dy + dz * dz;
        if (squared < cutoff_squared) {
            float inverse = 1.0f / squared, sixth = inverse * inverse * inverse;
            float force = inverse * sixth * (2.0f * sixth - 1.0f);
            fx += dx * force;
            fy += dy * force;
            fz += dz * force;
        }
    }
    forces[i] = make_float4(fx, fy, fz, 0.0f);
}
#endif

#if HOST
// The atoms lie near the points of a cubic lattice.
static std::vector<int>
neighbours_of(int i, int side)
{
    std::vector<int> found;
    for (int step = 0; step < 125; step++) {
        int dx = step % 5 - 2, dy = step / 5 % 5 - 2, dz = step / 25 - 2;
        int x = i % side + dx, y = i / side % side + dy, z = i / side / side + dz;
        if (step != 62 && dx * dx + dy * dy + dz * dz < 9 && std::min({x, y, z}) >= 0 &&
            std::max({x, y, z}) < side)
            found.push_back((z * side + y) * side + x);
    }
    return found;
}

int
main()
{
    const int side = problem_size(45, 9), n = side * side * side, most = 92;
    const float cutoff_squared = 5.1f;
    std::vector<float4> positions(n);
    std::vector<int> counts(n), neighbours(size_t(most) * n);
    auto near = [](int point) { return float(point) + float(random_below(17) - 8) / 64; };
    for (int i = 0; i < n; i++) {
        float x = near(i % side), y = near(i / side % side), z = near(i / side / side);
        positions[i] = make_float4(x, y, z, 0);
        for (int other : neighbours_of(i, side))
            neighbours[counts[i]++ * n + i] = other;
    }
    Buffer<float4> d_positions(positions), d_forces(n);
    Buffer<int> d_counts(counts), d_neighbours(neighbours);

    double ms = best_ms([&] {
        LAUNCH(molecules, ceil_div(n, 128), 128, d_positions.ptr, d_counts.ptr, d_neighbours.ptr,
               d_forces.ptr, cutoff_squared, n);
    });

    auto forces = d_forces.download();
    Check check(1e-3, 1e-4);
    for (int i = 0; i < n; i++) {
        double fx = 0, fy = 0, fz = 0;
        for (int j = 0; j < counts[i]; j++) {
            float4 self = positions[i], other = positions[neighbours[j * n + i]];
            double dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
            double squared = dx * dx + dy * dy + dz * dz, sixth = 1 / (squared * squared * squared);
            double force = squared < cutoff_squared ? sixth * (2 * sixth - 1) / squared : 0;
            fx += dx * force;
            fy += dy * force;
            fz += dz * force;
        }
        check(forces[i].x, fx);
        check(forces[i].y, fy);
        check(forces[i].z, fz);
    }
    return report("molecules", ms, check.ok());
}
#endif
