/* module.c: loading modules, and finding their functions and variables. */
#include "runtime/driver/module.h"

#include "runtime/driver/jit_options.h"

ls_status
ls_cu_device_of_code(ls_handle context, struct ls_device **device)
{
    if (!context)
        return ls_device_current(device) == LS_OK ? LS_OK : ls_device_get(0, device);
    LS_SCOPED struct ls_context *owner = NULL;
    LS_TRY(ls_cu_named_context((CUcontext)context, &owner));
    *device = owner->device;
    return LS_OK;
}

ls_status
ls_cu_module_count(struct ls_module *module, struct ls_device *device, unsigned int *count)
{
    LS_REQUIRE(count);
    const struct ls_program_info *info;
    LS_TRY(ls_module_describe(module, device, &info));
    *count = info->kernel_count;
    return LS_OK;
}

static ls_status
check_name(const char *name)
{
    return name && *name ? LS_OK : ls_fail(LS_INVALID_VALUE, "there is no name");
}

static bool
has_kernel(const struct ls_program_info *info, const char *name)
{
    for (uint32_t i = 0; i < info->kernel_count; i++)
        if (strcmp(info->kernels[i].name, name) == 0)
            return true;
    return false;
}

ls_status
ls_cu_module_function(struct ls_module *module, struct ls_device *device, const char *name,
                      struct ls_function **function)
{
    LS_TRY(check_name(name));
    const struct ls_program_info *info;
    LS_TRY(ls_module_describe(module, device, &info));
    if (!has_kernel(info, name))
        return ls_fail(LS_NOT_FOUND, "the module has no kernel \"%s\"", name);
    return ls_module_function(module, name, false, function);
}

ls_status
ls_cu_module_variable(struct ls_module *module, struct ls_device *device, const char *name,
                      CUdeviceptr *address, size_t *size)
{
    LS_TRY(check_name(name));
    if (!address && !size)
        return ls_fail(LS_INVALID_VALUE, "both result pointers are NULL");
    const struct ls_program_info *info;
    LS_TRY(ls_module_describe(module, device, &info));
    if (has_kernel(info, name))
        return ls_fail(LS_INVALID_VALUE, "\"%s\" is a kernel, not a variable", name);

    struct ls_variable variable;
    LS_TRY(ls_module_find_variable(module, device, name, &variable));
    if (address)
        *address = (CUdeviceptr)variable.address;
    if (size)
        *size = variable.size;
    return LS_OK;
}

/* Loading. */

ls_status
ls_cuModuleLoad(CUmodule *module, const char *path)
{
    LS_TRY(check_name(path));
    LS_RETURN_HANDLE(module, handle, ls_module_load_file(ls_cu_vendor, path, &handle));
}

ls_status
ls_cuModuleLoadData(CUmodule *module, const void *image)
{
    LS_RETURN_HANDLE(module, handle, ls_module_load(ls_cu_vendor, image, 0, &handle));
}

ls_status
ls_cuModuleLoadFatBinary(CUmodule *module, const void *image)
{
    return ls_cuModuleLoadData(module, image);
}

ls_status
ls_cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned int count,
                      CUjit_option *options, void **values)
{
    struct ls_cu_jit jit;
    LS_TRY(ls_cu_jit_begin(&jit, count, options, values));
    return ls_cu_jit_report(&jit, ls_cuModuleLoadData(module, image));
}

static ls_status
acquire(CUmodule handle, struct ls_module **module, struct ls_device **device)
{
    LS_TRY(ls_module_acquire(ls_handle_of(handle), module));
    return ls_cu_device_of_code(ls_handle_owner(ls_handle_of(handle)), device);
}

ls_status
ls_cuModuleUnload(CUmodule module)
{
    LS_SCOPED struct ls_module *self = NULL;
    struct ls_device *device;
    LS_TRY(acquire(module, &self, &device));
    if (!ls_handle_owner(ls_handle_of(module)))
        return ls_fail(LS_NOT_PERMITTED, "the module belongs to a library or to the program");
    return ls_module_unload(ls_handle_of(module));
}

/* Kernels are compiled at their first launch in either mode. The mode decides whether a library
 * with bad code is refused when it is loaded, or when it is used. */
ls_status
ls_cuModuleGetLoadingMode(CUmoduleLoadingMode *mode)
{
    LS_REQUIRE(mode);
    const char *wanted = getenv(ls_cu_is_musa() ? "MUSA_MODULE_LOADING" : "CUDA_MODULE_LOADING");
    *mode =
        wanted && strcmp(wanted, "EAGER") == 0 ? CU_MODULE_EAGER_LOADING : CU_MODULE_LAZY_LOADING;
    return LS_OK;
}

/* Contents. */

ls_status
ls_cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    LS_REQUIRE(function);
    LS_SCOPED struct ls_module *self = NULL;
    LS_SCOPED struct ls_function *found = NULL;
    struct ls_device *device;
    LS_TRY(acquire(module, &self, &device));
    LS_TRY(ls_cu_module_function(self, device, name, &found));
    *function = (CUfunction)found->object.handle;
    return LS_OK;
}

ls_status
ls_cuModuleGetFunctionCount(unsigned int *count, CUmodule module)
{
    LS_SCOPED struct ls_module *self = NULL;
    struct ls_device *device;
    LS_TRY(acquire(module, &self, &device));
    return ls_cu_module_count(self, device, count);
}

ls_status
ls_cuModuleEnumerateFunctions(CUfunction *functions, unsigned int room, CUmodule module)
{
    LS_REQUIRE(functions);
    LS_SCOPED struct ls_module *self = NULL;
    struct ls_device *device;
    const struct ls_program_info *info;
    LS_TRY(acquire(module, &self, &device));
    LS_TRY(ls_module_describe(self, device, &info));
    for (uint32_t i = 0; i < room && i < info->kernel_count; i++)
        LS_TRY(ls_cuModuleGetFunction(&functions[i], module, info->kernels[i].name));
    return LS_OK;
}

ls_status
ls_cuModuleGetGlobal_v2(CUdeviceptr *address, size_t *size, CUmodule module, const char *name)
{
    LS_SCOPED struct ls_module *self = NULL;
    struct ls_device *device;
    LS_TRY(acquire(module, &self, &device));
    return ls_cu_module_variable(self, device, name, address, size);
}
