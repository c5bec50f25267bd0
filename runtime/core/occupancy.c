/* occupancy.c: threads, blocks and shared memory limit it. Registers do not, on a CPU. */
#include "runtime/core/occupancy.h"

#include "base/util.h"

uint32_t
ls_kernel_max_threads(const struct ls_kernel *kernel)
{
    uint32_t bound = kernel->info->max_threads, limit = kernel->profile->max_threads;
    return bound && bound < limit ? bound : limit;
}

uint32_t
ls_kernel_max_shared(const struct ls_kernel *kernel)
{
    const struct ls_profile *profile = kernel->profile;
    int asked = atomic_load_explicit(&kernel->function->max_dynamic_shared, memory_order_relaxed);
    if (asked < 0 || !profile->opt_in_shared_bytes)
        return profile->shared_bytes;
    return (uint32_t)ls_min((size_t)asked + kernel->info->shared_bytes,
                            profile->opt_in_shared_bytes);
}

uint32_t
ls_kernel_max_dynamic_shared(const struct ls_kernel *kernel)
{
    uint32_t used = kernel->info->shared_bytes, limit = ls_kernel_max_shared(kernel);
    return used < limit ? limit - used : 0;
}

uint32_t
ls_occupancy_blocks(const struct ls_kernel *kernel, uint32_t threads, size_t dynamic_shared_bytes)
{
    const struct ls_profile *profile = kernel->profile;
    if (threads == 0 || threads > profile->max_threads ||
        dynamic_shared_bytes > ls_kernel_max_dynamic_shared(kernel))
        return 0;
    return ls_profile_resident_blocks(profile, threads,
                                      kernel->info->shared_bytes + dynamic_shared_bytes);
}

uint32_t
ls_occupancy_best_threads(const struct ls_kernel *kernel, uint32_t limit,
                          size_t dynamic_shared_bytes)
{
    return ls_occupancy_best_threads_by(kernel, limit, dynamic_shared_bytes, NULL);
}

uint32_t
ls_occupancy_best_threads_by(const struct ls_kernel *kernel, uint32_t limit,
                             size_t dynamic_shared_bytes, size_t (*bytes_for)(int threads))
{
    uint32_t warp = kernel->profile->warp_size, largest = ls_kernel_max_threads(kernel);
    if (limit && limit < largest)
        largest = limit;

    uint32_t best = largest, most_resident = 0;
    for (uint32_t threads = largest; threads > 0; threads = (threads - 1) / warp * warp) {
        size_t bytes = bytes_for ? bytes_for((int)threads) : dynamic_shared_bytes;
        uint32_t resident = threads * ls_occupancy_blocks(kernel, threads, bytes);
        if (resident > most_resident) {
            most_resident = resident;
            best = threads;
        }
    }
    return best;
}
