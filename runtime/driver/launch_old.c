/* launch_old.c: launches of the first kind, in which the block's shape and the arguments are set on
 * the function one by one. */
#include "runtime/core/occupancy.h"
#include "runtime/driver/function.h"
#include "runtime/driver/launch.h"

static ls_status
check_argument_range(long long offset, size_t size)
{
    if (offset < 0 || (size_t)offset + size > LS_CU_OLD_ARGUMENT_BYTES)
        return ls_fail(LS_INVALID_VALUE, "arguments may have at most %d bytes",
                       LS_CU_OLD_ARGUMENT_BYTES);
    return LS_OK;
}

/* Copies bytes into the function's settings. */
static ls_status
store(const struct ls_kernel *kernel, size_t offset, const void *bytes, size_t size)
{
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_function_settings *settings;
    LS_TRY(ls_cu_function_settings(kernel->function, &settings));
    memcpy((char *)settings + offset, bytes, size);
    return LS_OK;
}

ls_status
ls_cuFuncSetBlockShape(CUfunction function, int x, int y, int z)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    if (x <= 0 || y <= 0 || z <= 0 || (double)x * y * z > kernel.profile->max_threads)
        return ls_fail(LS_INVALID_VALUE, "the device has no blocks of %d x %d x %d", x, y, z);
    uint32_t block[] = {(uint32_t)x, (uint32_t)y, (uint32_t)z};
    return store(&kernel, offsetof(struct ls_cu_function_settings, block), block, sizeof block);
}

ls_status
ls_cuFuncSetSharedSize(CUfunction function, unsigned int bytes)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    if (bytes > ls_kernel_max_dynamic_shared(&kernel))
        return ls_fail(LS_INVALID_VALUE, "%u bytes of shared memory are too many", bytes);
    return store(&kernel, offsetof(struct ls_cu_function_settings, shared_bytes), &bytes,
                 sizeof bytes);
}

/* The kernel's own parameters decide how many bytes are passed. */
ls_status
ls_cuParamSetSize(CUfunction function, unsigned int bytes)
{
    LS_TRY(ls_cuFuncLoad(function));
    return check_argument_range(0, bytes);
}

ls_status
ls_cuParamSetv(CUfunction function, int offset, void *value, unsigned int size)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    LS_REQUIRE(value);
    LS_TRY(check_argument_range(offset, size));
    return store(&kernel, offsetof(struct ls_cu_function_settings, arguments) + (size_t)offset,
                 value, size);
}

ls_status
ls_cuParamSeti(CUfunction function, int offset, unsigned int value)
{
    return ls_cuParamSetv(function, offset, &value, sizeof value);
}

ls_status
ls_cuParamSetf(CUfunction function, int offset, float value)
{
    return ls_cuParamSetv(function, offset, &value, sizeof value);
}

/* A kernel can use every texture reference of its module without this. */
ls_status
ls_cuParamSetTexRef(CUfunction function, int unit, CUtexref reference)
{
    CUmodule module;
    LS_TRY(ls_cuFuncLoad(function));
    LS_TRY(ls_cuFuncGetModule(&module, function));
    if (!reference)
        return ls_fail(LS_INVALID_HANDLE, "the texture reference is NULL");
    if (ls_handle_owner(ls_handle_of(reference)) != ls_handle_of(module))
        return ls_fail(LS_INVALID_VALUE, "the texture reference is not of the function's module");
    return unit == CU_PARAM_TR_DEFAULT
               ? LS_OK
               : ls_fail(LS_INVALID_VALUE, "%d is not the default unit", unit);
}

static ls_status
copy_settings(const struct ls_kernel *kernel, struct ls_cu_function_settings *copy)
{
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_function_settings *settings;
    LS_TRY(ls_cu_function_settings(kernel->function, &settings));
    *copy = *settings;
    return LS_OK;
}

ls_status
ls_cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    LS_TRY(check_argument_range(0, ls_packed_bytes(kernel.info)));
    struct ls_cu_function_settings settings;
    LS_TRY(copy_settings(&kernel, &settings));
    struct ls_launch launch = {.grid = {(uint32_t)width, (uint32_t)height, 1},
                               .shared_bytes = settings.shared_bytes,
                               .packed = settings.arguments,
                               .packed_bytes = ls_packed_bytes(kernel.info)};
    for (int axis = 0; axis < 3; axis++)
        launch.block[axis] = settings.block[axis] ? settings.block[axis] : 1;
    return ls_cu_launch(stream, function, launch, NULL);
}

ls_status
ls_cuLaunchGrid(CUfunction function, int width, int height)
{
    return ls_cuLaunchGridAsync(function, width, height, NULL);
}

ls_status
ls_cuLaunch(CUfunction function)
{
    return ls_cuLaunchGrid(function, 1, 1);
}
