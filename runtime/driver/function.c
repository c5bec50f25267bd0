/* function.c: what a function says about itself, and what can be set on it. Of that, only the limit
 * of dynamic shared memory changes what a launch does. */
#include "runtime/driver/function.h"

#include "runtime/core/occupancy.h"
#include "runtime/driver/module.h"

/* Few enough for a full block on any GPU. */
enum { NOMINAL_REGISTERS = 32 };

ls_status
ls_cu_function(const void *handle, struct ls_function **function)
{
    if (ls_function_acquire(ls_handle_of(handle), function) == LS_OK)
        return LS_OK;
    return ls_cu_kernel_function(handle, function);
}

ls_status
ls_cu_resolve(struct ls_function *function, struct ls_kernel *kernel)
{
    struct ls_device *device;
    LS_TRY(ls_cu_device_of_code(function->context, &device));
    LS_TRY(ls_function_resolve(function, device, kernel));
    ls_retain(function);
    return LS_OK;
}

ls_status
ls_cu_kernel_of(CUfunction handle, struct ls_kernel *kernel)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_function_acquire(ls_handle_of(handle), &function));
    return ls_cu_resolve(function, kernel);
}

void
ls_cu_release_kernel(struct ls_kernel *kernel)
{
    ls_release(kernel->function);
}

ls_status
ls_cu_function_settings(struct ls_function *function, struct ls_cu_function_settings **settings)
{
    *settings = ls_attachment(function, sizeof **settings);
    return *settings ? LS_OK : ls_fail_no_memory();
}

/* Attributes. */

static int
first_value(const struct ls_kernel *kernel, CUfunction_attribute attribute)
{
    uint32_t capability = 10 * kernel->profile->major + kernel->profile->minor;
    uint32_t written_for = ls_program_info(kernel->program)->ptx_target;
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = (int)ls_kernel_max_threads(kernel),
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)kernel->info->shared_bytes,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = (int)ls_kernel_constant_bytes(kernel),
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = NOMINAL_REGISTERS,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = (int)(written_for ? written_for : capability),
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = (int)capability,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] =
            (int)ls_kernel_max_dynamic_shared(kernel),
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = CU_SHAREDMEM_CARVEOUT_DEFAULT,
    };
    return values[attribute];
}

ls_status
ls_cu_get_attribute(const struct ls_kernel *kernel, CUfunction_attribute attribute, int *value)
{
    LS_REQUIRE(value);
    if ((unsigned)attribute >= CU_FUNC_ATTRIBUTE_MAX)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a function", (int)attribute);
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_function_settings *settings;
    LS_TRY(ls_cu_function_settings(kernel->function, &settings));
    *value = settings->given >> attribute & 1 ? settings->attributes[attribute]
                                              : first_value(kernel, attribute);
    return LS_OK;
}

static ls_status
check_value(const struct ls_kernel *kernel, CUfunction_attribute attribute, int value)
{
    int least = 0, most = 1; /* a cluster is one block */
    switch (attribute) {
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
        most = (int)kernel->profile->opt_in_shared_bytes - (int)kernel->info->shared_bytes;
        break;
    case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
        least = CU_SHAREDMEM_CARVEOUT_DEFAULT;
        most = CU_SHAREDMEM_CARVEOUT_MAX_SHARED;
        break;
    case CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE:
        most = CU_CLUSTER_SCHEDULING_POLICY_LOAD_BALANCING;
        break;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH:
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT:
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH:
    case CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED:
        break;
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute that can be set", (int)attribute);
    }
    if (value < least || value > most)
        return ls_fail(LS_INVALID_VALUE, "the value must be from %d to %d, not %d", least, most,
                       value);
    return LS_OK;
}

ls_status
ls_cu_set_attribute(const struct ls_kernel *kernel, CUfunction_attribute attribute, int value)
{
    LS_TRY(check_value(kernel, attribute, value));
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_function_settings *settings;
    LS_TRY(ls_cu_function_settings(kernel->function, &settings));
    settings->given |= 1U << attribute;
    settings->attributes[attribute] = value;
    if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
        kernel->function->max_dynamic_shared = value;
    return LS_OK;
}

ls_status
ls_cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    return ls_cu_get_attribute(&kernel, attribute, value);
}

ls_status
ls_cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    return ls_cu_set_attribute(&kernel, attribute, value);
}

/* Preferences. */

/* Every function of an open module is as loaded as it gets before its first launch. */
ls_status
ls_cuFuncLoad(CUfunction function)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    return ls_cu_kernel_of(function, &kernel);
}

ls_status
ls_cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction function)
{
    LS_REQUIRE(state);
    LS_TRY(ls_cuFuncLoad(function));
    *state = CU_FUNCTION_LOADING_STATE_LOADED;
    return LS_OK;
}

ls_status
ls_cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config)
{
    LS_TRY(ls_cuFuncLoad(function));
    return ls_check_cache_config(config);
}

ls_status
ls_cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config)
{
    LS_TRY(ls_cuFuncLoad(function));
    return ls_check_bank_config(config);
}

/* Its place and its signature. */

ls_status
ls_cuFuncGetModule(CUmodule *module, CUfunction function)
{
    LS_REQUIRE(module);
    LS_REQUIRE(function);
    LS_SCOPED struct ls_function *self = NULL;
    LS_TRY(ls_function_acquire(ls_handle_of(function), &self));
    *module = (CUmodule)((struct ls_object *)self->module)->handle;
    return LS_OK;
}

ls_status
ls_cuFuncGetName(const char **name, CUfunction function)
{
    LS_REQUIRE(name);
    LS_REQUIRE(function);
    LS_SCOPED struct ls_function *self = NULL;
    LS_TRY(ls_function_acquire(ls_handle_of(function), &self));
    *name = self->name;
    return LS_OK;
}

ls_status
ls_cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    LS_REQUIRE(function);
    LS_REQUIRE(offset);
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(ls_cu_kernel_of(function, &kernel));
    if (index >= kernel.info->argument_count)
        return ls_fail(LS_INVALID_VALUE, "%s has %u parameters", kernel.info->display_name,
                       kernel.info->argument_count);
    *offset = kernel.info->arguments[index].offset;
    if (size)
        *size = kernel.info->arguments[index].size;
    return LS_OK;
}
