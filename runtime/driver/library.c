/* library.c: libraries, which are modules of no context, and their kernels, which are other names
 * for that module's functions. */
#include "runtime/core/list.h"
#include "runtime/driver/function.h"
#include "runtime/driver/jit_options.h"
#include "runtime/driver/module.h"

struct library {
    struct ls_object object;
    struct ls_module *module;
    struct ls_list kernels; /* their handles keep them alive */
};

struct kernel {
    struct ls_object object;
    struct ls_function *function;
    ls_handle library;
};

static void
finish_library(void *object)
{
    struct library *library = object;
    ls_list_clear(&library->kernels);
    ls_release(library->module);
}

static void
finish_kernel(void *object)
{
    ls_release(((struct kernel *)object)->function);
}

static const struct ls_class library_class = {"library", finish_library};
static const struct ls_class kernel_class = {"kernel", finish_kernel};

/* For the lists of kernels. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static ls_handle
handle_of_module(const struct ls_module *module)
{
    return ((const struct ls_object *)module)->handle;
}

static ls_status
acquire(CUlibrary handle, struct library **library, struct ls_device **device)
{
    LS_TRY(ls_handle_acquire(ls_handle_of(handle), &library_class, library));
    return ls_cu_device_of_code(0, device);
}

/* Loading. */

static ls_status
check_options(const CUlibraryOption *options, void *const *values, unsigned int count)
{
    if (count && (!options || !values))
        return ls_fail(LS_INVALID_VALUE, "there is no list of %u options", count);
    for (unsigned int i = 0; i < count; i++)
        if ((unsigned)options[i] >= CU_LIBRARY_NUM_OPTIONS)
            return ls_fail(LS_INVALID_VALUE, "%d is no option of a library", (int)options[i]);
    return LS_OK;
}

/* Bad code fills the log at once, but unless loading is eager it fails only the calls that use it.
 */
static ls_status
open_library(struct library *library, const struct ls_cu_jit *jit, CUlibrary *result)
{
    struct ls_device *device;
    CUmoduleLoadingMode mode;
    unsigned int count;
    LS_TRY(ls_cu_device_of_code(0, &device));
    LS_TRY(ls_cuModuleGetLoadingMode(&mode));
    ls_status status = ls_cu_jit_report(jit, ls_cu_module_count(library->module, device, &count));
    if (mode == CU_MODULE_EAGER_LOADING)
        LS_TRY(status);
    LS_RETURN_HANDLE(result, handle, ls_handle_publish(library, &handle));
}

static ls_status
load(struct ls_image_copy image, const struct ls_cu_jit *jit, CUlibrary *result)
{
    LS_SCOPED struct library *library = ls_object_create(&library_class, sizeof *library);
    if (!library) {
        free(image.bytes);
        return ls_fail_no_memory();
    }
    LS_TRY(ls_module_create(ls_cu_vendor, image, &library->module));
    ls_status status = open_library(library, jit, result);
    if (status != LS_OK)
        ls_module_unload(handle_of_module(library->module));
    return status;
}

ls_status
ls_cuLibraryLoadData(CUlibrary *library, const void *code, CUjit_option *jit_options,
                     void **jit_values, unsigned int jit_count, CUlibraryOption *options,
                     void **values, unsigned int count)
{
    LS_REQUIRE(library);
    struct ls_cu_jit jit;
    struct ls_image_copy image;
    LS_TRY(ls_cu_jit_begin(&jit, jit_count, jit_options, jit_values));
    LS_TRY(check_options(options, values, count));
    LS_TRY(ls_image_copy(code, 0, &image));
    return load(image, &jit, library);
}

ls_status
ls_cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *jit_options,
                         void **jit_values, unsigned int jit_count, CUlibraryOption *options,
                         void **values, unsigned int count)
{
    LS_REQUIRE(library);
    struct ls_cu_jit jit;
    struct ls_image_copy image;
    LS_TRY(ls_cu_jit_begin(&jit, jit_count, jit_options, jit_values));
    LS_TRY(check_options(options, values, count));
    LS_TRY(ls_image_read(path, &image));
    return load(image, &jit, library);
}

ls_status
ls_cuLibraryUnload(CUlibrary library)
{
    LS_SCOPED struct library *self = NULL;
    LS_TRY(ls_handle_acquire(ls_handle_of(library), &library_class, &self));
    LS_TRY(ls_handle_retire(ls_handle_of(library), &library_class));
    LS_LOCK(&lock);
    for (size_t i = 0; i < self->kernels.count; i++)
        ls_handle_retire(((struct kernel *)self->kernels.items[i])->object.handle, &kernel_class);
    ls_list_clear(&self->kernels);
    return ls_module_unload(handle_of_module(self->module));
}

/* Contents. */

static ls_status
kernel_of(struct library *library, struct ls_function *function, ls_handle *handle)
{
    LS_LOCK(&lock);
    for (size_t i = 0; i < library->kernels.count; i++) {
        const struct kernel *each = library->kernels.items[i];
        if (each->function == function) {
            *handle = each->object.handle;
            return LS_OK;
        }
    }
    LS_SCOPED struct kernel *kernel = ls_object_create(&kernel_class, sizeof *kernel);
    if (!kernel)
        return ls_fail_no_memory();
    kernel->function = ls_retain(function);
    kernel->library = library->object.handle;
    LS_TRY(ls_list_reserve(&library->kernels, 1));
    LS_TRY(ls_handle_publish(kernel, handle));
    return ls_list_append(&library->kernels, kernel);
}

ls_status
ls_cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name)
{
    LS_SCOPED struct library *self = NULL;
    LS_SCOPED struct ls_function *function = NULL;
    struct ls_device *device;
    LS_TRY(acquire(library, &self, &device));
    LS_TRY(ls_cu_module_function(self->module, device, name, &function));
    LS_RETURN_HANDLE(kernel, handle, kernel_of(self, function, &handle));
}

ls_status
ls_cuLibraryGetKernelCount(unsigned int *count, CUlibrary library)
{
    LS_SCOPED struct library *self = NULL;
    struct ls_device *device;
    LS_TRY(acquire(library, &self, &device));
    return ls_cu_module_count(self->module, device, count);
}

ls_status
ls_cuLibraryEnumerateKernels(CUkernel *kernels, unsigned int room, CUlibrary library)
{
    LS_REQUIRE(kernels);
    LS_SCOPED struct library *self = NULL;
    struct ls_device *device;
    const struct ls_program_info *info;
    LS_TRY(acquire(library, &self, &device));
    LS_TRY(ls_module_describe(self->module, device, &info));
    for (uint32_t i = 0; i < room && i < info->kernel_count; i++)
        LS_TRY(ls_cuLibraryGetKernel(&kernels[i], library, info->kernels[i].name));
    return LS_OK;
}

ls_status
ls_cuLibraryGetModule(CUmodule *module, CUlibrary library)
{
    LS_REQUIRE(module);
    LS_SCOPED struct library *self = NULL;
    struct ls_device *device;
    const struct ls_program_info *info;
    LS_TRY(acquire(library, &self, &device));
    LS_TRY(ls_module_describe(self->module, device, &info));
    *module = (CUmodule)handle_of_module(self->module);
    return LS_OK;
}

ls_status
ls_cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library, const char *name)
{
    LS_SCOPED struct library *self = NULL;
    struct ls_device *device;
    LS_TRY(acquire(library, &self, &device));
    return ls_cu_module_variable(self->module, device, name, address, size);
}

ls_status
ls_cuLibraryGetManaged(CUdeviceptr *address, size_t *size, CUlibrary library, const char *name)
{
    CUdeviceptr found;
    struct ls_allocation allocation;
    LS_TRY(ls_cuLibraryGetGlobal(&found, NULL, library, name));
    if (!ls_allocation_find((void *)found, &allocation) || allocation.kind != LS_MEMORY_MANAGED)
        return ls_fail(LS_NOT_FOUND, "the variable \"%s\" is not managed", name);
    return ls_cuLibraryGetGlobal(address, size, library, name);
}

/* Kernels. */

ls_status
ls_cu_kernel_function(const void *handle, struct ls_function **function)
{
    LS_SCOPED struct kernel *kernel = NULL;
    LS_SCOPED struct ls_function *plain = NULL;
    if (ls_handle_acquire(ls_handle_of(handle), &kernel_class, &kernel) == LS_OK) {
        *function = ls_retain(kernel->function);
        return LS_OK;
    }
    LS_TRY(ls_function_acquire(ls_handle_of(handle), &plain));
    if (plain->context)
        return ls_fail(LS_INVALID_HANDLE, "%s is a module's function, not a kernel", plain->name);
    *function = ls_retain(plain);
    return LS_OK;
}

ls_status
ls_cuKernelGetFunction(CUfunction *function, CUkernel kernel)
{
    LS_REQUIRE(function);
    LS_SCOPED struct ls_function *found = NULL;
    LS_TRY(ls_cu_kernel_function(kernel, &found));
    *function = (CUfunction)found->object.handle;
    return LS_OK;
}

ls_status
ls_cuKernelGetLibrary(CUlibrary *library, CUkernel kernel)
{
    LS_REQUIRE(library);
    LS_SCOPED struct kernel *self = NULL;
    LS_TRY(ls_handle_acquire(ls_handle_of(kernel), &kernel_class, &self));
    *library = (CUlibrary)self->library;
    return LS_OK;
}

ls_status
ls_cuKernelGetName(const char **name, CUkernel kernel)
{
    LS_REQUIRE(kernel);
    CUfunction function;
    LS_TRY(ls_cuKernelGetFunction(&function, kernel));
    return ls_cuFuncGetName(name, function);
}

ls_status
ls_cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *size)
{
    LS_REQUIRE(kernel);
    struct ls_device *device;
    CUfunction function;
    LS_TRY(ls_device_ready(&device));
    LS_TRY(ls_cuKernelGetFunction(&function, kernel));
    return ls_cuFuncGetParamInfo(function, index, offset, size);
}

static ls_status
resolve(CUkernel handle, CUdevice ordinal, struct ls_kernel *kernel)
{
    LS_SCOPED struct ls_function *function = NULL;
    struct ls_device *device;
    LS_TRY(ls_cu_kernel_function(handle, &function));
    LS_TRY(ls_device_get(ordinal, &device));
    LS_TRY(ls_function_resolve(function, device, kernel));
    ls_retain(function);
    return LS_OK;
}

ls_status
ls_cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel handle,
                        CUdevice ordinal)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(resolve(handle, ordinal, &kernel));
    return ls_cu_get_attribute(&kernel, attribute, value);
}

ls_status
ls_cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel handle,
                        CUdevice ordinal)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(resolve(handle, ordinal, &kernel));
    return ls_cu_set_attribute(&kernel, attribute, value);
}

ls_status
ls_cuKernelSetCacheConfig(CUkernel handle, CUfunc_cache config, CUdevice ordinal)
{
    LS_SCOPED_KERNEL struct ls_kernel kernel = {0};
    LS_TRY(resolve(handle, ordinal, &kernel));
    return ls_check_cache_config(config);
}
