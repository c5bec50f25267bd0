/* launch.c: launches, what can be asked about a kernel, and libraries. */
#include "conformance/runtime/support.h"

#include <cuda.h>

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, void *stream);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void *stream);

static const struct {
    const char *name;
    dim3 grid, block;
    size_t shared_bytes;
    cudaError_t in_cuda, in_musa;
} shapes[] = {
    {"boxes", {2, 3, 4}, {4, 2, 2}, 0, cudaSuccess, cudaSuccess},
    {"no_blocks", {0, 1, 1}, {1, 1, 1}, 0, cudaErrorInvalidValue, cudaErrorInvalidConfiguration},
    {"no_threads", {1, 1, 1}, {1, 0, 1}, 0, cudaErrorInvalidValue, cudaErrorInvalidConfiguration},
    {"big_block", {1, 1, 1}, {33, 32, 1}, 0, cudaErrorInvalidValue, cudaErrorInvalidConfiguration},
    {"deep_block", {1, 1, 1}, {1, 1, 65}, 0, cudaErrorInvalidValue, cudaErrorInvalidConfiguration},
    {"tall_grid",
     {1, 65536, 1},
     {1, 1, 1},
     0,
     cudaErrorInvalidValue,
     cudaErrorInvalidConfiguration},
    {"much_shared", {1, 1, 1}, {1, 1, 1}, 1 << 20, cudaErrorInvalidValue, cudaErrorInvalidValue},
};

TABLE(launch, runs_every_thread_or_none, FROM_HARDWARE, shapes)
{
    int *count = device_ints(1);
    const void *function = kernel("count_threads");
    cudaError_t error = is_musa() ? row->in_musa : row->in_cuda;
    dim3 grid = row->grid, block = row->block;
    cudaLaunchConfig_t config = {grid, block, row->shared_bytes, NULL, NULL, 0};
    GIVES(error, cudaLaunchKernel, function, grid, block, ARGUMENTS(&count), row->shared_bytes,
          NULL);
    GIVES(error, cudaLaunchKernelExC, &config, function, ARGUMENTS(&count));
    GIVES(error, cudaGetLastError);
    EXPECT_EQ(read_int(count),
              error ? 0 : 2 * grid.x * grid.y * grid.z * block.x * block.y * block.z);
}

CASE(launch, refuses_what_the_kernel_cannot_do, FROM_HARDWARE)
{
    int *values = counted_ints(64), blocks;
    const void *function = kernel("reverse");
    OK(cudaLaunchCooperativeKernel, function, ONE, (dim3){64, 1, 1}, ARGUMENTS(&values), 0, NULL);
    EXPECT_EQ(read_int(values), 63);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function, 64, 0);
    dim3 too_many = {(unsigned)(blocks * attribute_of(cudaDevAttrMultiProcessorCount)) + 1, 1, 1};
    GIVES(cudaErrorCooperativeLaunchTooLarge, cudaLaunchCooperativeKernel, function, too_many,
          (dim3){64, 1, 1}, ARGUMENTS(&values), 0, NULL);
    INVALID(cudaLaunchKernel, function, ONE, (dim3){65, 1, 1}, ARGUMENTS(&values), 0, NULL);
    INVALID(cudaLaunchKernel, function, ONE, ONE, NULL, 0, NULL);
    GIVES(cudaErrorInvalidDeviceFunction, cudaLaunchKernel, NULL, ONE, ONE, NULL, 0, NULL);
    static const char not_a_kernel[1024];
    NO_HANDLE(cudaLaunchKernel, not_a_kernel, ONE, ONE, NULL, 0, NULL);
}

CASE(launch, configurations_nest, FROM_HARDWARE)
{
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
    OK(__cudaPushCallConfiguration, (dim3){2, 1, 1}, ONE, 8, NULL);
    OK(__cudaPushCallConfiguration, (dim3){3, 1, 1}, ONE, 0, NULL);
    OK(__cudaPopCallConfiguration, &grid, &block, &shared, &stream);
    EXPECT_EQ(grid.x, 3);
    OK(__cudaPopCallConfiguration, &grid, &block, &shared, &stream);
    EXPECT_EQ(grid.x, 2);
    EXPECT_EQ(shared, 8);
}

CASE(function, is_described_and_tuned, FROM_HARDWARE)
{
    const void *function = kernel("reverse");
    struct cudaFuncAttributes attributes;
    OK(cudaFuncSetAttribute, function, cudaFuncAttributeMaxDynamicSharedMemorySize, 1000);
    OK(cudaFuncSetCacheConfig, function, cudaFuncCachePreferShared);
    OK(cudaFuncSetSharedMemConfig, function, cudaSharedMemBankSizeFourByte);
    OK(cudaFuncGetAttributes, &attributes, function);
    EXPECT_EQ(attributes.sharedSizeBytes, 256);
    EXPECT_EQ(attributes.maxThreadsPerBlock, 64);
    EXPECT_EQ(attributes.maxDynamicSharedSizeBytes, 1000);

    const char *name;
    size_t offset, size;
    OK(cudaFuncGetName, &name, function);
    EXPECT(strcmp(name, "reverse") == 0);
    OK(cudaFuncGetParamInfo, kernel("append_digit"), 1, &offset, &size);
    EXPECT_EQ(offset, 8);
    EXPECT_EQ(size, 4);

    INVALID(cudaFuncGetParamInfo, function, 1, &offset, &size);
    INVALID(cudaFuncSetAttribute, function, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20);
    INVALID(cudaFuncSetCacheConfig, function, NO_SUCH_VALUE);
    INVALID(cudaFuncSetSharedMemConfig, function, NO_SUCH_VALUE);
    GIVES(cudaErrorInvalidDeviceFunction, cudaFuncGetAttributes, &attributes, NULL);
    INVALID(cudaFuncGetAttributes, NULL, function);
    INVALID(cudaFuncGetName, NULL, function);
}

CASE(function, has_an_occupancy, FROM_HARDWARE)
{
    const void *function = kernel("count_threads");
    int blocks, fewer;
    size_t bytes;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function, 256, 0);
    EXPECT(blocks * 256 == attribute_of(cudaDevAttrMaxThreadsPerMultiProcessor));
    size_t most = (size_t)attribute_of(cudaDevAttrMaxSharedMemoryPerBlock);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &fewer, function, 256, most, 0);
    EXPECT(fewer > 0 && fewer < blocks);
    OK(cudaOccupancyAvailableDynamicSMemPerBlock, &bytes, function, blocks, 256);
    EXPECT(bytes > 0 && bytes < most);
    INVALID(cudaOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function, 0, 0);
    INVALID(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &blocks, function, 64, 0,
            NO_SUCH_VALUE);
    INVALID(cudaOccupancyAvailableDynamicSMemPerBlock, &bytes, function, 0, 256);
}

CASE(function, fits_in_clusters, FROM_MANUAL)
{
    const void *function = kernel("count_threads");
    cudaLaunchAttribute single = {cudaLaunchAttributeClusterDimension, .val.clusterDim = {1, 1, 1}};
    cudaLaunchConfig_t config = {{8, 1, 1}, {32, 1, 1}, 0, NULL, &single, 1};
    int clusters = 0, size = 0;
    OK(cudaOccupancyMaxActiveClusters, &clusters, function, &config);
    OK(cudaOccupancyMaxPotentialClusterSize, &size, function, &config);
    EXPECT(clusters > 0 && size > 0);
    INVALID(cudaOccupancyMaxActiveClusters, NULL, function, &config);
    INVALID(cudaOccupancyMaxPotentialClusterSize, NULL, function, &config);
}

CASE(function, has_handles_that_the_driver_takes, FROM_HARDWARE)
{
    int *count = device_ints(1);
    cudaFunction_t function;
    cudaKernel_t handle;
    OK(cudaGetFuncBySymbol, &function, kernel("count_threads"));
    OK(cudaGetKernel, &handle, kernel("count_threads"));
    OK(cuLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, ARGUMENTS(&count), NULL);
    OK(cudaLaunchKernel, handle, ONE, ONE, ARGUMENTS(&count), 0, NULL);
    EXPECT_EQ(read_int(count), 2);
    GIVES(cudaErrorInvalidDeviceFunction, cudaGetFuncBySymbol, &function, table_symbol());
    GIVES(cudaErrorInvalidDeviceFunction, cudaGetKernel, &handle, table_symbol());
}

CASE(library, gives_kernels_and_variables, FROM_HARDWARE)
{
    cudaLibrary_t library, from_file;
    cudaKernel_t sum_table, all[4];
    unsigned count;
    int *sum = device_ints(1), *table;
    size_t bytes;
    OK(cudaLibraryLoadData, &library, ls_case_image("runtime/kernels"), NULL, NULL, 0, NULL, NULL,
       0);
    OK(cudaLibraryGetKernel, &sum_table, library, "sum_table");
    OK(cudaLibraryGetGlobal, (void **)&table, &bytes, library, "table");
    EXPECT_EQ(bytes, 16);
    OK(cudaMemset, table, 0, sizeof *table);
    OK(cudaKernelSetAttributeForDevice, sum_table, cudaFuncAttributeMaxDynamicSharedMemorySize, 8,
       0);
    OK(cudaLaunchKernel, sum_table, ONE, ONE, ARGUMENTS(&sum), 8, NULL);
    EXPECT_EQ(read_int(sum), 9);
    INVALID(cudaLaunchKernel, sum_table, ONE, ONE, ARGUMENTS(&sum), 16, NULL);

    OK(cudaLibraryLoadFromFile, &from_file, ls_case_kernels("runtime/kernels"), NULL, NULL, 0, NULL,
       NULL, 0);
    OK(cudaLibraryGetKernelCount, &count, from_file);
    EXPECT_EQ(count, 4);
    OK(cudaLibraryEnumerateKernels, all, count, from_file);
    EXPECT(all[0] && all[3] && all[0] != all[3]);
    OK(cudaLibraryUnload, from_file);

    void *address;
    OK(cudaLibraryGetManaged, &address, &bytes, library, "answer");
    EXPECT_EQ(*(int *)address, 42);
    GIVES(cudaErrorSymbolNotFound, cudaLibraryGetKernel, all, library, "none");
    GIVES(cudaErrorSymbolNotFound, cudaLibraryGetGlobal, &address, &bytes, library, "none");
    GIVES(cudaErrorSymbolNotFound, cudaLibraryGetManaged, &address, &bytes, library, "none");
    GIVES(cudaErrorFileNotFound, cudaLibraryLoadFromFile, &from_file, "/none", NULL, NULL, 0, NULL,
          NULL, 0);
    BAD_DEVICE(cudaKernelSetAttributeForDevice, sum_table,
               cudaFuncAttributeMaxDynamicSharedMemorySize, 8, NO_SUCH_DEVICE);
    INVALID(cudaLibraryLoadData, &from_file, NULL, NULL, NULL, 0, NULL, NULL, 0);
    INVALID(cudaLibraryGetKernelCount, NULL, library);
    INVALID(cudaLibraryEnumerateKernels, NULL, 4, library);
    NO_HANDLE(cudaLibraryUnload, NULL);
}
