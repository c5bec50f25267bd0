/* function.c: the attributes of kernels, and their occupancy. */
#include "runtime/core/occupancy.h"
#include "runtime/hip/launch.h"

/* A count that agrees with the occupancy: a full compute unit would use all its registers. */
enum { NOMINAL_REGISTERS = 32, MAX_CARVEOUT_PERCENT = 100 };

/* A kernel on the current device. */
struct subject {
    struct ls_function *function;
    struct ls_device *device;
    struct ls_kernel kernel;
};

static void
release_subject(struct subject *subject)
{
    ls_release(subject->function);
}

#define SCOPED_SUBJECT __attribute__((cleanup(release_subject)))

static ls_status
resolve(struct subject *subject)
{
    LS_TRY(ls_device_current(&subject->device));
    return ls_function_resolve(subject->function, subject->device, &subject->kernel);
}

static ls_status
by_address(const void *kernel, struct subject *subject)
{
    LS_TRY(ls_hip_function(kernel, &subject->function));
    return resolve(subject);
}

/* Attributes. */

static hipFuncAttributes
attributes_of(const struct subject *subject)
{
    const struct ls_kernel *kernel = &subject->kernel;
    const struct ls_profile *profile = subject->device->profiles[LS_AMD];
    int version = (int)(10 * profile->major + profile->minor);
    int dynamic = subject->function->max_dynamic_shared;
    return (hipFuncAttributes){
        .binaryVersion = version,
        .ptxVersion = version,
        .constSizeBytes = ls_kernel_constant_bytes(kernel),
        .maxDynamicSharedSizeBytes =
            dynamic >= 0 ? dynamic : (int)ls_kernel_max_dynamic_shared(kernel),
        .maxThreadsPerBlock = (int)ls_kernel_max_threads(kernel),
        .numRegs = NOMINAL_REGISTERS,
        .preferredShmemCarveout = subject->function->shared_carveout,
        .sharedSizeBytes = kernel->info->shared_bytes,
    };
}

ls_status
ls_hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel)
{
    LS_REQUIRE(attributes);
    SCOPED_SUBJECT struct subject subject = {0};
    LS_TRY(by_address(kernel, &subject));
    *attributes = attributes_of(&subject);
    return LS_OK;
}

ls_status
ls_hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t function)
{
    LS_REQUIRE(value);
    SCOPED_SUBJECT struct subject subject = {0};
    LS_TRY(ls_function_acquire(ls_handle_of(function), &subject.function));
    LS_TRY(resolve(&subject));
    hipFuncAttributes all = attributes_of(&subject);
    const int values[HIP_FUNC_ATTRIBUTE_MAX] = {
        [HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = all.maxThreadsPerBlock,
        [HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)all.sharedSizeBytes,
        [HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = (int)all.constSizeBytes,
        [HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = (int)all.localSizeBytes,
        [HIP_FUNC_ATTRIBUTE_NUM_REGS] = all.numRegs,
        [HIP_FUNC_ATTRIBUTE_PTX_VERSION] = all.ptxVersion,
        [HIP_FUNC_ATTRIBUTE_BINARY_VERSION] = all.binaryVersion,
        [HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA] = all.cacheModeCA,
        [HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = all.maxDynamicSharedSizeBytes,
        [HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = all.preferredShmemCarveout,
    };
    if ((unsigned)attribute >= LS_COUNT_OF(values))
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a function", (int)attribute);
    *value = values[attribute];
    return LS_OK;
}

ls_status
ls_hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value)
{
    SCOPED_SUBJECT struct subject subject = {0};
    LS_TRY(by_address(kernel, &subject));
    if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize) {
        uint32_t most = ls_kernel_max_dynamic_shared(&subject.kernel);
        if (value < 0 || (uint32_t)value > most)
            return ls_fail(LS_INVALID_VALUE, "the kernel has room for %u dynamic bytes, not %d",
                           most, value);
        subject.function->max_dynamic_shared = value;
        return LS_OK;
    }
    if (attribute != hipFuncAttributePreferredSharedMemoryCarveout)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute that can be set", (int)attribute);
    if (value < -1 || value > MAX_CARVEOUT_PERCENT)
        return ls_fail(LS_INVALID_VALUE, "%d is no percentage", value);
    subject.function->shared_carveout = value;
    return LS_OK;
}

ls_status
ls_hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t config)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_hip_function(kernel, &function));
    return ls_check_cache_config(config);
}

ls_status
ls_hipFuncSetSharedMemConfig(const void *kernel, hipSharedMemConfig config)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_hip_function(kernel, &function));
    return ls_check_bank_config(config);
}

/* Occupancy. */

ls_status
ls_hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                         int block_size, size_t shared_bytes,
                                                         unsigned int flags)
{
    LS_REQUIRE(blocks);
    LS_TRY(ls_check_flags(flags, hipOccupancyDisableCachingOverride));
    SCOPED_SUBJECT struct subject subject = {0};
    LS_TRY(by_address(kernel, &subject));
    if (block_size <= 0)
        return ls_fail(LS_INVALID_VALUE, "a block of %d threads is empty", block_size);
    *blocks = (int)ls_occupancy_blocks(&subject.kernel, (uint32_t)block_size, shared_bytes);
    return LS_OK;
}

ls_status
ls_hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int block_size,
                                                size_t shared_bytes)
{
    return ls_hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, block_size,
                                                                    shared_bytes, 0);
}

ls_status
ls_hipOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel,
                                     size_t shared_bytes, int limit)
{
    LS_REQUIRE(grid_size);
    LS_REQUIRE(block_size);
    SCOPED_SUBJECT struct subject subject = {0};
    LS_TRY(by_address(kernel, &subject));
    uint32_t threads =
        ls_occupancy_best_threads(&subject.kernel, limit > 0 ? (uint32_t)limit : 0, shared_bytes);
    uint32_t blocks = ls_occupancy_blocks(&subject.kernel, threads, shared_bytes);
    *block_size = (int)threads;
    *grid_size = (int)(blocks * subject.device->unit_count);
    return LS_OK;
}

/* The module forms differ only in the code for a bad function. */

ls_status
ls_hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, hipFunction_t function,
                                                               int block_size, size_t shared_bytes,
                                                               unsigned int flags)
{
    ls_status status = ls_hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, function, block_size, shared_bytes, flags);
    return ls_recode(status, LS_INVALID_FUNCTION, LS_INVALID_VALUE);
}

ls_status
ls_hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t function,
                                                      int block_size, size_t shared_bytes)
{
    return ls_hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, function, block_size, shared_bytes, 0);
}

ls_status
ls_hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size,
                                                    hipFunction_t function, size_t shared_bytes,
                                                    int limit, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, hipOccupancyDisableCachingOverride));
    ls_status status =
        ls_hipOccupancyMaxPotentialBlockSize(grid_size, block_size, function, shared_bytes, limit);
    return ls_recode(status, LS_INVALID_FUNCTION, LS_INVALID_VALUE);
}

ls_status
ls_hipModuleOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, hipFunction_t function,
                                           size_t shared_bytes, int limit)
{
    return ls_hipModuleOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function,
                                                               shared_bytes, limit, 0);
}
