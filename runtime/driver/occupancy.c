/* occupancy.c: how many blocks a device holds at once. No profile has clusters, so a cluster is one
 * block. */
#include "runtime/core/occupancy.h"

#include "runtime/driver/function.h"
#include "runtime/driver/launch.h"

static ls_status
resolve(CUfunction handle, struct ls_kernel *kernel)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_cu_function(handle, &function));
    return ls_cu_resolve(function, kernel);
}

static ls_status
check_positive(int number, const char *what)
{
    return number > 0 ? LS_OK : ls_fail(LS_INVALID_VALUE, "there cannot be %d %s", number, what);
}

ls_status
ls_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                        int threads, size_t shared_bytes,
                                                        unsigned int flags)
{
    LS_REQUIRE(blocks);
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(resolve(function, &kernel));
    LS_TRY(ls_check_flags(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE));
    LS_TRY(check_positive(threads, "threads in a block"));
    *blocks = (int)ls_occupancy_blocks(&kernel, (uint32_t)threads, shared_bytes);
    return LS_OK;
}

ls_status
ls_cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                               size_t shared_bytes)
{
    return ls_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, function, threads, shared_bytes, CU_OCCUPANCY_DEFAULT);
}

ls_status
ls_cuOccupancyMaxPotentialBlockSizeWithFlags(int *grid_blocks, int *threads, CUfunction function,
                                             CUoccupancyB2DSize bytes_for, size_t shared_bytes,
                                             int limit, unsigned int flags)
{
    LS_REQUIRE(grid_blocks);
    LS_REQUIRE(threads);
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(resolve(function, &kernel));
    LS_TRY(ls_check_flags(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE));
    if (limit)
        LS_TRY(check_positive(limit, "threads in a block"));
    uint32_t units = ls_context_top()->unit_count;

    uint32_t best = ls_occupancy_best_threads_by(&kernel, (uint32_t)limit, shared_bytes, bytes_for);
    uint32_t blocks =
        ls_occupancy_blocks(&kernel, best, bytes_for ? bytes_for((int)best) : shared_bytes);
    *grid_blocks = (int)(blocks * units);
    *threads = blocks ? (int)best : 0;
    return LS_OK;
}

ls_status
ls_cuOccupancyMaxPotentialBlockSize(int *grid_blocks, int *threads, CUfunction function,
                                    CUoccupancyB2DSize bytes_for, size_t shared_bytes, int limit)
{
    return ls_cuOccupancyMaxPotentialBlockSizeWithFlags(grid_blocks, threads, function, bytes_for,
                                                        shared_bytes, limit, CU_OCCUPANCY_DEFAULT);
}

ls_status
ls_cuOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, CUfunction function, int blocks,
                                           int threads)
{
    LS_REQUIRE(bytes);
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(resolve(function, &kernel));
    LS_TRY(check_positive(blocks, "blocks"));
    LS_TRY(check_positive(threads, "threads in a block"));
    if ((uint32_t)blocks > ls_occupancy_blocks(&kernel, (uint32_t)threads, 0))
        return ls_fail(LS_INVALID_VALUE, "%d blocks of %d threads do not fit on a unit", blocks,
                       threads);
    *bytes =
        ls_min(kernel.profile->unit_shared_bytes / (uint32_t)blocks - kernel.info->shared_bytes,
               ls_kernel_max_dynamic_shared(&kernel));
    return LS_OK;
}

static ls_status
blocks_of_config(int *blocks, CUfunction function, const CUlaunchConfig *config)
{
    LS_TRY(ls_cu_valid_launch_config(config));
    double threads = (double)config->blockDimX * config->blockDimY * config->blockDimZ;
    return ls_cuOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks, function, threads < INT32_MAX ? (int)threads : INT32_MAX, config->sharedMemBytes);
}

ls_status
ls_cuOccupancyMaxActiveClusters(int *clusters, CUfunction function, const CUlaunchConfig *config)
{
    LS_TRY(blocks_of_config(clusters, function, config));
    *clusters *= (int)ls_context_top()->unit_count;
    return LS_OK;
}

ls_status
ls_cuOccupancyMaxPotentialClusterSize(int *size, CUfunction function, const CUlaunchConfig *config)
{
    LS_TRY(blocks_of_config(size, function, config));
    *size = *size > 0;
    return LS_OK;
}
