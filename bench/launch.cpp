// The cost of one launch, in microseconds: with a sync after each, and spread
// over 10,000 queued before one sync. The kernel is one thread that only counts
// its launches, so that a dropped launch shows. Tolerance: exact.
#include "bench.h"

#if KERNELS
__global__ void
tick(GLOBAL int *count)
{
    *count += 1;
}
#endif

#if HOST
static int
measure(const char *name, int launches, bool sync_each)
{
    Buffer<int> d_count(1);
    double ms = best_ms(
        [&] {
            for (int i = 0; i < launches; i++) {
                LAUNCH(tick, 1, 1, d_count.ptr);
                if (sync_each)
                    device_sync();
            }
        },
        [&] { d_count.fill(0); });
    return report(name, 1000 * ms / launches, d_count.download()[0] == launches);
}

int
main()
{
    int status = measure("launch_sync_us", problem_size(1000, 10), true);
    return status | measure("launch_queued_us", problem_size(10000, 100), false);
}
#endif
