// Shows which lanes of a warp are still at work, step by step, as each follows its own number down
// the Collatz sequence. A GPU runs the loop until the slowest lane is done.
//
//     hipcc divergence.hip -o divergence && ./divergence
//
// Add --offload-arch=gfx90a to see a warp of 64.
#include "check.h"

constexpr int shown_steps = 24;

struct Step {
    unsigned long long halving, tripling; // a bit for each lane
};

__global__ void
collatz(Step *steps)
{
    unsigned number = threadIdx.x + 1;
    for (int i = 0; i < shown_steps && number != 1; i++) {
        // A ballot is answered only by the lanes that have come the same way.
        if (number % 2 == 0) {
            atomicOr(&steps[i].halving, __ballot(1));
            number /= 2;
        } else {
            atomicOr(&steps[i].tripling, __ballot(1));
            number = 3 * number + 1;
        }
    }
}

int
main()
{
    int lanes;
    CHECK(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
    Step *steps;
    CHECK(hipMallocManaged(&steps, shown_steps * sizeof(Step)));
    CHECK(hipMemset(steps, 0, shown_steps * sizeof(Step)));
    collatz<<<1, lanes>>>(steps);
    CHECK(hipDeviceSynchronize());

    std::printf(
        "Lane n - 1 starts from n.   / halves   * triples and adds 1   . has reached 1\n\n");
    for (int i = 0; i < shown_steps; i++) {
        std::printf("step %2d  ", i + 1);
        for (int lane = 0; lane < lanes; lane++) {
            bool halves = steps[i].halving >> lane & 1, triples = steps[i].tripling >> lane & 1;
            std::putchar(halves ? '/' : triples ? '*' : '.');
        }
        std::printf("  %2d at work\n", __builtin_popcountll(steps[i].halving | steps[i].tripling));
    }
    CHECK(hipFree(steps));
}
