/* function.c: the attributes of kernels, and their occupancy. */
#include "conformance/support.h"

CASE(function, reports_its_bounds_and_shared_memory, FROM_MANUAL)
{
    const void *kernel = host_kernel("rotate_block");
    hipFunction_t function = module_kernel("rotate_block");
    hipFuncAttributes attributes;
    int value = 0;
    OK(hipFuncGetAttributes, &attributes, kernel);
    EXPECT_EQ(attributes.maxThreadsPerBlock, 256);
    EXPECT_EQ(attributes.sharedSizeBytes, 1024);
    OK(hipFuncGetAttribute, &value, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
    EXPECT(value == attribute_of(hipDeviceAttributeMaxSharedMemoryPerBlock) - 1024);

    GIVES(hipErrorInvalidDeviceFunction, hipFuncGetAttributes, &attributes, NULL);
    INVALID(hipFuncGetAttribute, &value, HIP_FUNC_ATTRIBUTE_MAX, function);
}

CASE(function, takes_settings, FROM_VENDOR_CODE)
{
    const void *kernel = host_kernel("rotate_block");
    int limit = attribute_of(hipDeviceAttributeMaxSharedMemoryPerBlock);
    hipFuncAttributes attributes;
    OK(hipFuncSetAttribute, kernel, hipFuncAttributeMaxDynamicSharedMemorySize, 512);
    OK(hipFuncSetCacheConfig, kernel, hipFuncCachePreferShared);
    OK(hipFuncSetSharedMemConfig, kernel, hipSharedMemBankSizeFourByte);
    INVALID(hipFuncSetAttribute, kernel, hipFuncAttributeMaxDynamicSharedMemorySize, limit);
    INVALID(hipFuncSetAttribute, kernel, hipFuncAttributePreferredSharedMemoryCarveout, 101);
    INVALID(hipFuncSetCacheConfig, kernel, (hipFuncCache_t)9);
    GIVES(hipErrorInvalidDeviceFunction, hipFuncSetSharedMemConfig, NULL,
          hipSharedMemBankSizeDefault);
    OK(hipFuncGetAttributes, &attributes, kernel);
    EXPECT_EQ(attributes.maxDynamicSharedSizeBytes, 512);
}

CASE(occupancy, is_limited_by_threads_and_by_shared_memory, FROM_MANUAL)
{
    const void *kernel = host_kernel("reverse_block");
    hipFunction_t function = module_kernel("reverse_block");
    size_t third = (size_t)attribute_of(hipDeviceAttributeMaxSharedMemoryPerMultiprocessor) / 3;
    int blocks[4] = {0};
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessor, &blocks[0], kernel, 512, 0);
    OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, &blocks[1], function, 512, 0);
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &blocks[2], kernel, 64, third, 0);
    OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &blocks[3], function, 2048, 0,
       0);
    EXPECT(blocks[0] == attribute_of(hipDeviceAttributeMaxThreadsPerMultiProcessor) / 512);
    EXPECT(blocks[1] == blocks[0]);
    EXPECT_EQ(blocks[2], 3);
    EXPECT_EQ(blocks[3], 0);

    INVALID(hipOccupancyMaxActiveBlocksPerMultiprocessor, blocks, kernel, 0, 0);
    INVALID(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, blocks, kernel, 64, 0, 2);
    INVALID(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, blocks, NULL, 64, 0);
    INVALID(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, NULL, function, 64, 0, 0);
}

CASE(occupancy, suggests_a_block_that_can_be_launched, FROM_MANUAL)
{
    const void *kernel = host_kernel("rotate_block");
    hipFunction_t function = module_kernel("append_digit");
    int grid = 0, block = 0, per_unit = 0;
    OK(hipOccupancyMaxPotentialBlockSize, &grid, &block, kernel, 0, 0);
    EXPECT_EQ(block, 256);
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessor, &per_unit, kernel, block, 0);
    EXPECT(grid == per_unit * attribute_of(hipDeviceAttributeMultiprocessorCount));
    OK(hipModuleOccupancyMaxPotentialBlockSize, &grid, &block, function, 0, 0);
    EXPECT_EQ(block, 1024);
    OK(hipModuleOccupancyMaxPotentialBlockSizeWithFlags, &grid, &block, function, 0, 128, 0);
    EXPECT_EQ(block, 128);

    GIVES(hipErrorInvalidDeviceFunction, hipOccupancyMaxPotentialBlockSize, &grid, &block, NULL, 0,
          0);
    INVALID(hipModuleOccupancyMaxPotentialBlockSize, NULL, &block, function, 0, 0);
    INVALID(hipModuleOccupancyMaxPotentialBlockSizeWithFlags, &grid, &block, function, 0, 0, 2);
}
