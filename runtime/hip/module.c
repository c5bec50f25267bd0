/* module.c: code objects that a program loads itself. */
#include "runtime/core/symbol.h"
#include "runtime/hip/hip.h"

static ls_status
check_name(const char *name)
{
    return name && *name ? LS_OK : ls_fail(LS_INVALID_VALUE, "the name is empty");
}

ls_status
ls_hipModuleLoad(hipModule_t *module, const char *path)
{
    LS_TRY(check_name(path));
    LS_RETURN_HANDLE(module, handle, ls_module_load_file(LS_AMD, path, &handle));
}

ls_status
ls_hipModuleLoadData(hipModule_t *module, const void *image)
{
    LS_RETURN_HANDLE(module, handle, ls_module_load(LS_AMD, image, 0, &handle));
}

ls_status
ls_hipModuleLoadDataEx(hipModule_t *module, const void *image, unsigned int option_count,
                       hipJitOption *options, void **values)
{
    (void)option_count, (void)options, (void)values;
    return ls_hipModuleLoadData(module, image);
}

/* AMD's runtime looks a module up as it does a name. */
static ls_status
in_module(ls_status status)
{
    return ls_recode(status, LS_STALE_HANDLE, LS_NOT_FOUND);
}

ls_status
ls_hipModuleUnload(hipModule_t module)
{
    return in_module(ls_module_unload(ls_handle_of(module)));
}

ls_status
ls_hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name)
{
    LS_TRY(check_name(name));
    LS_RETURN_HANDLE(function, handle,
                     in_module(ls_module_find_function(ls_handle_of(module), name, &handle)));
}

ls_status
ls_hipModuleGetGlobal(hipDeviceptr_t *pointer, size_t *size, hipModule_t module, const char *name)
{
    if (!pointer && !size)
        return ls_fail(LS_INVALID_VALUE, "neither the address nor the size is asked for");
    LS_TRY(check_name(name));
    LS_SCOPED struct ls_module *self = NULL;
    struct ls_device *device;
    struct ls_variable variable;
    LS_TRY(in_module(ls_module_acquire(ls_handle_of(module), &self)));
    LS_TRY(ls_device_current(&device));
    LS_TRY(ls_module_find_variable(self, device, name, &variable));
    if (pointer)
        *pointer = variable.address;
    if (size)
        *size = variable.size;
    return LS_OK;
}

ls_status
ls_hipGetFuncBySymbol(hipFunction_t *function, const void *symbol)
{
    LS_REQUIRE(function);
    LS_SCOPED struct ls_function *found = NULL;
    LS_TRY(ls_symbol_function(symbol, &found));
    *function = (hipFunction_t)found->object.handle;
    return LS_OK;
}
