/* function.c: what functions say about themselves, what can be set on them, and their occupancy. */
#include "conformance/driver/support.h"

#include <string.h>

#define OF_FUNCTION(name) CU_FUNC_ATTRIBUTE_##name

static int
value_of(CUfunction function, CUfunction_attribute attribute)
{
    int value = -9;
    OK(cuFuncGetAttribute, &value, attribute, function);
    return value;
}

static const struct {
    const char *name, *kernel;
    CUfunction_attribute attribute;
    int value;
} first_values[] = {
    {"threads", "reverse", OF_FUNCTION(MAX_THREADS_PER_BLOCK), 1024},
    {"bounded_threads", "bounded", OF_FUNCTION(MAX_THREADS_PER_BLOCK), 64},
    {"shared_bytes", "reverse", OF_FUNCTION(SHARED_SIZE_BYTES), 1024},
    {"no_shared_bytes", "store", OF_FUNCTION(SHARED_SIZE_BYTES), 0},
    {"constant_bytes", "use_variables", OF_FUNCTION(CONST_SIZE_BYTES), 16},
    {"local_bytes", "store", OF_FUNCTION(LOCAL_SIZE_BYTES), 0},
    {"carveout", "store", OF_FUNCTION(PREFERRED_SHARED_MEMORY_CARVEOUT), -1},
    {"cluster_needed", "store", OF_FUNCTION(CLUSTER_SIZE_MUST_BE_SET), 0},
};

TABLE(function, has_the_attribute, FROM_HARDWARE, first_values)
{
    begin();
    EXPECT_EQ(value_of(fresh_kernel(row->kernel), row->attribute), row->value);
}

static const struct {
    const char *name;
    CUfunction_attribute attribute;
    int value;
    bool is_good;
} settings[] = {
    {"dynamic_shared", OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES), 100, true},
    {"no_dynamic_shared", OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES), 0, true},
    {"negative_dynamic_shared", OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES), -1, false},
    {"huge_dynamic_shared", OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES), 1 << 20, false},
    {"carveout", OF_FUNCTION(PREFERRED_SHARED_MEMORY_CARVEOUT), 100, true},
    {"carveout_too_large", OF_FUNCTION(PREFERRED_SHARED_MEMORY_CARVEOUT), 101, false},
    {"carveout_too_small", OF_FUNCTION(PREFERRED_SHARED_MEMORY_CARVEOUT), -2, false},
    {"cluster_width", OF_FUNCTION(REQUIRED_CLUSTER_WIDTH), 1, true},
    {"cluster_policy", OF_FUNCTION(CLUSTER_SCHEDULING_POLICY_PREFERENCE), 1, true},
    {"threads", OF_FUNCTION(MAX_THREADS_PER_BLOCK), 1, false},
    {"registers", OF_FUNCTION(NUM_REGS), 1, false},
};

TABLE(function, takes_a_setting, FROM_HARDWARE, settings)
{
    begin();
    CUfunction function = fresh_kernel("reverse");
    int before = value_of(function, row->attribute);
    GIVES(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuFuncSetAttribute, function,
          row->attribute, row->value);
    EXPECT(value_of(function, row->attribute) == (row->is_good ? row->value : before));
}

CASE(function, has_the_shared_memory_that_is_left, FROM_HARDWARE)
{
    begin();
    CUfunction function = fresh_kernel("reverse");
    int most = attribute_of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) - 1024;
    EXPECT(value_of(function, OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES)) ==
           attribute_of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK) - 1024);
    OK(cuFuncSetAttribute, function, OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES), most);
    INVALID(cuFuncSetAttribute, function, OF_FUNCTION(MAX_DYNAMIC_SHARED_SIZE_BYTES), most + 1);
}

CASE(function, knows_its_name_and_takes_preferences, FROM_HARDWARE)
{
    const char *name = "";
    CUfunctionLoadingState state = CU_FUNCTION_LOADING_STATE_UNLOADED;
    CUmodule module;
    int value;
    begin();
    CUfunction function = fresh_kernel("store");
    OK(cuFuncGetName, &name, function);
    EXPECT(strcmp(name, "store") == 0);
    OK(cuFuncLoad, function);
    OK(cuFuncIsLoaded, &state, function);
    EXPECT_EQ(state, CU_FUNCTION_LOADING_STATE_LOADED);
    OK(cuFuncSetCacheConfig, function, CU_FUNC_CACHE_PREFER_L1);
    OK(cuFuncSetSharedMemConfig, function, CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);

    INVALID(cuFuncSetCacheConfig, function, 9);
    INVALID(cuFuncSetSharedMemConfig, function, 9);
    INVALID(cuFuncGetAttribute, &value, 999, function);
    BAD_HANDLE(cuFuncGetAttribute, &value, OF_FUNCTION(NUM_REGS), NULL);
    BAD_HANDLE(cuFuncLoad, NULL);
    BAD_HANDLE(cuFuncIsLoaded, &state, NULL);
    INVALID(cuFuncGetName, &name, NULL);
    INVALID(cuFuncGetModule, &module, NULL);
}

static const struct {
    const char *name;
    size_t index, offset, size;
} parameters[] = {{"char", 0, 0, 1},
                  {"double", 1, 8, 8},
                  {"short", 2, 16, 2},
                  {"pointer", 3, 24, 8},
                  {"float", 4, 32, 4}};

TABLE(function, lays_out_a_parameter, FROM_HARDWARE, parameters)
{
    size_t offset = 99, size = 99;
    begin();
    CUfunction mix = fresh_kernel("mix");
    OK(cuFuncGetParamInfo, mix, row->index, &offset, &size);
    EXPECT_EQ(offset, row->offset);
    EXPECT_EQ(size, row->size);
    INVALID(cuFuncGetParamInfo, mix, COUNT_OF(parameters), &offset, &size);
}

/* Occupancy. */

/* `blocks` is -1 for a refusal. */
static const struct {
    const char *name;
    int threads;
    unsigned int shared_bytes;
    int blocks;
} block_sizes[] = {
    {"full", 1024, 0, 2},
    {"half", 512, 0, 4},
    {"not_a_divisor", 384, 0, 5},
    {"just_over_a_half", 513, 0, 3},
    {"too_many_threads", 2048, 0, 0},
    {"too_much_shared_memory", 128, 16 << 20, 0},
    {"empty", 0, 0, -1},
    {"negative", -1, 0, -1},
};

TABLE(occupancy, counts_the_blocks_on_a_unit, FROM_HARDWARE, block_sizes)
{
    int plain = -1, flagged = -1;
    CUresult result = row->blocks < 0 ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
    begin();
    CUfunction function = fresh_kernel("nothing");
    GIVES(result, cuOccupancyMaxActiveBlocksPerMultiprocessor, &plain, function, row->threads,
          row->shared_bytes);
    GIVES(result, cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &flagged, function,
          row->threads, row->shared_bytes, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
    EXPECT_EQ(plain, row->blocks);
    EXPECT_EQ(flagged, row->blocks);
}

static size_t
bytes_that_fit_small_blocks(int threads)
{
    return threads <= 128 ? 0 : 16 << 20;
}

static const struct {
    const char *name, *kernel;
    CUoccupancyB2DSize bytes_for;
    unsigned int shared_bytes;
    int limit, threads;
} wishes[] = {
    {"without_a_limit", "nothing", NULL, 0, 0, 1024},
    {"under_a_limit", "nothing", NULL, 0, 128, 128},
    {"under_a_huge_limit", "nothing", NULL, 0, 5000, 1024},
    {"within_launch_bounds", "bounded", NULL, 0, 0, 64},
    {"by_a_function", "nothing", bytes_that_fit_small_blocks, 0, 0, 128},
    {"when_none_fits", "nothing", NULL, 16 << 20, 0, 0},
};

TABLE(occupancy, suggests_a_block_size, FROM_HARDWARE, wishes)
{
    int grid = -1, threads = -1, blocks = 0;
    begin();
    CUfunction function = fresh_kernel(row->kernel);
    OK(cuOccupancyMaxPotentialBlockSize, &grid, &threads, function, row->bytes_for,
       row->shared_bytes, row->limit);
    EXPECT_EQ(threads, row->threads);
    OK(cuOccupancyMaxPotentialBlockSizeWithFlags, &grid, &threads, function, row->bytes_for,
       row->shared_bytes, row->limit, 0);
    if (threads)
        OK(cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function, threads, 0);
    EXPECT(grid == blocks * attribute_of(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
}

CASE(occupancy, shares_out_shared_memory, FROM_HARDWARE)
{
    size_t bytes = 0;
    int number;
    begin();
    CUfunction function = fresh_kernel("reverse");
    OK(cuOccupancyAvailableDynamicSMemPerBlock, &bytes, function, 8, 128);
    EXPECT((int)bytes ==
           attribute_of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR) / 8 - 1024);
    INVALID(cuOccupancyAvailableDynamicSMemPerBlock, &bytes, function, 0, 128);
    INVALID(cuOccupancyAvailableDynamicSMemPerBlock, &bytes, function, 8, 1024);
    INVALID(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &number, function, 32, 0, 2);
    BAD_HANDLE(cuOccupancyMaxActiveBlocksPerMultiprocessor, &number, NULL, 32, 0);
    INVALID(cuOccupancyMaxPotentialBlockSize, &number, &number, function, NULL, 0, -1);
    INVALID(cuOccupancyMaxPotentialBlockSizeWithFlags, &number, &number, function, NULL, 0, 0, 2);
}

CASE(occupancy, counts_clusters_of_one_block, FROM_HARDWARE)
{
    int clusters = 0, size = 0;
    CUlaunchAttribute one = {CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value.clusterDim = {1, 1, 1}};
    CUlaunchConfig config = {8, 1, 1, 1024, 1, 1, .attrs = &one, .numAttrs = 1};
    begin();
    CUfunction function = fresh_kernel("nothing");
    OK(cuOccupancyMaxActiveClusters, &clusters, function, &config);
    EXPECT(clusters == 2 * attribute_of(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
    config.numAttrs = 0;
    OK(cuOccupancyMaxPotentialClusterSize, &size, function, &config);
    EXPECT(size >= 1);
    INVALID(cuOccupancyMaxActiveClusters, &clusters, function, NULL);
    INVALID(cuOccupancyMaxPotentialClusterSize, &size, function, NULL);
}
