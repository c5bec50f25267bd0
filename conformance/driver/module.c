/* module.c: modules and libraries, with their functions, kernels and variables. */
#include "conformance/driver/support.h"

#include <string.h>

/* Of control.cu. The first launch of use_variables stores FIRST_RESULT, and each later one 5 more.
 */
enum { KERNEL_COUNT = 10, FIRST_RESULT = 44 };

static int
result_of(CUfunction use_variables)
{
    CUdeviceptr result = zeroed_ints(1);
    launch(use_variables, 1, 1, NULL, ARGUMENTS(&result));
    return read_int(result);
}

static const struct {
    const char *name;
    enum { FROM_FILE, FROM_BYTES, WITH_OPTIONS, AS_FAT_BINARY } way;
} loaders[] = {{"file", FROM_FILE},
               {"data", FROM_BYTES},
               {"data_with_options", WITH_OPTIONS},
               {"fat_binary", AS_FAT_BINARY}};

TABLE(module, is_loaded_with_fresh_variables, FROM_HARDWARE, loaders)
{
    CUmodule module = NULL;
    CUfunction function = NULL;
    const void *image = ls_case_image("driver/control");
    begin();
    if (row->way == FROM_FILE)
        OK(cuModuleLoad, &module, ls_case_kernels("driver/control"));
    else if (row->way == FROM_BYTES)
        OK(cuModuleLoadData, &module, image);
    else if (row->way == WITH_OPTIONS)
        OK(cuModuleLoadDataEx, &module, image, 1, &(CUjit_option){CU_JIT_TARGET_FROM_CUCONTEXT},
           &(void *){NULL});
    else
        OK(cuModuleLoadFatBinary, &module, image);
    OK(cuModuleGetFunction, &function, module, "use_variables");
    EXPECT_EQ(result_of(function), FIRST_RESULT);
    EXPECT_EQ(result_of(function), FIRST_RESULT + 5);
    OK(cuModuleUnload, module);
}

CASE(module, what_is_no_image_is_refused, FROM_HARDWARE)
{
    CUmodule module;
    const void *image = ls_case_image("driver/control");
    begin();
    GIVES(CUDA_ERROR_INVALID_IMAGE, cuModuleLoadData, &module, "");
    GIVES(CUDA_ERROR_INVALID_IMAGE, cuModuleLoadData, &module, "not a module");
    INVALID(cuModuleLoadData, &module, NULL);
    INVALID(cuModuleLoadData, NULL, image);
    INVALID(cuModuleLoadFatBinary, &module, NULL);
    GIVES(CUDA_ERROR_FILE_NOT_FOUND, cuModuleLoad, &module, "/no/such/file");
    INVALID(cuModuleLoad, &module, NULL);
    INVALID(cuModuleLoad, &module, "");
    BAD_HANDLE(cuModuleUnload, NULL);
}

static const struct {
    const char *name;
    CUjit_option option;
    CUresult result;
    uintptr_t value;
} jit_options[] = {
    {"registers", CU_JIT_MAX_REGISTERS, CUDA_SUCCESS, 64},
    {"no_registers", CU_JIT_MAX_REGISTERS, CUDA_ERROR_INVALID_VALUE, 0},
    {"optimization", CU_JIT_OPTIMIZATION_LEVEL, CUDA_SUCCESS, 4},
    {"line_info", CU_JIT_GENERATE_LINE_INFO, CUDA_SUCCESS, 1},
    {"cache_mode", CU_JIT_CACHE_MODE, CUDA_SUCCESS, CU_JIT_CACHE_OPTION_CG},
    {"unknown_cache_mode", CU_JIT_CACHE_MODE, CUDA_ERROR_INVALID_VALUE, 3},
    {"log_size_alone", CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CUDA_ERROR_INVALID_VALUE, 0},
    {"unknown", 99, CUDA_ERROR_INVALID_VALUE, 0},
};

TABLE(module, takes_a_jit_option, FROM_HARDWARE, jit_options)
{
    CUmodule module = NULL;
    begin();
    GIVES(row->result, cuModuleLoadDataEx, &module, ls_case_image("driver/control"), 1,
          &(CUjit_option){row->option}, &(void *){(void *)row->value});
    EXPECT(!module == (row->result != CUDA_SUCCESS));
}

CASE(module, finds_its_functions, FROM_HARDWARE)
{
    CUfunction function = NULL, again = NULL, all[KERNEL_COUNT + 1] = {0};
    CUmoduleLoadingMode mode = 0;
    unsigned int count = 0, matches = 0;
    begin();
    CUmodule module = fresh_module();
    OK(cuModuleGetFunction, &function, module, "store");
    OK(cuModuleGetFunction, &again, module, "store");
    EXPECT(function == again);
    OK(cuModuleGetFunctionCount, &count, module);
    EXPECT_EQ(count, KERNEL_COUNT);
    OK(cuModuleEnumerateFunctions, all, COUNT_OF(all), module);
    for (size_t i = 0; i < KERNEL_COUNT; i++)
        matches += all[i] == function;
    EXPECT(matches == 1 && !all[KERNEL_COUNT]);
    OK(cuModuleGetLoadingMode, &mode);
    EXPECT_EQ(mode, CU_MODULE_LAZY_LOADING);

    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetFunction, &function, module, "absent");
    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetFunction, &function, module, "counter");
    INVALID(cuModuleGetFunction, &function, module, NULL);
    INVALID(cuModuleGetFunction, &function, module, "");
    BAD_HANDLE(cuModuleGetFunction, &function, NULL, "store");
    BAD_HANDLE(cuModuleGetFunctionCount, &count, NULL);
    INVALID(cuModuleEnumerateFunctions, NULL, 1, module);
}

static const struct {
    const char *name;
    size_t size;
    int first;
} variables[] = {
    {"counter", 4, 7}, {"untouched", 16, 0}, {"factors", 16, 2}, {"shared_with_host", 4, 9}};

TABLE(module, finds_a_variable, FROM_HARDWARE, variables)
{
    CUdeviceptr address = 0;
    size_t size = 0;
    begin();
    CUmodule module = fresh_module();
    OK(cuModuleGetGlobal_v2, &address, NULL, module, row->name);
    OK(cuModuleGetGlobal_v2, NULL, &size, module, row->name);
    EXPECT_EQ(size, row->size);
    EXPECT_EQ(read_int(address), row->first);
    INVALID(cuModuleGetGlobal_v2, NULL, NULL, module, row->name);
    INVALID(cuModuleGetGlobal_v2, &address, &size, module, "store");
    GIVES(CUDA_ERROR_NOT_FOUND, cuModuleGetGlobal_v2, &address, &size, module, "absent");
}

CASE(module, an_unloaded_one_is_refused, OUR_CHOICE)
{
    CUfunction function = NULL;
    begin();
    CUmodule module = fresh_module();
    OK(cuModuleGetFunction, &function, module, "nothing");
    OK(cuModuleUnload, module);
    BAD_HANDLE(cuModuleUnload, module);
    BAD_HANDLE(cuLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
}

/* Libraries. */

static CUlibrary
new_library(void)
{
    CUlibrary library = NULL;
    OK(cuInit, 0);
    OK(cuLibraryLoadData, &library, ls_case_image("driver/control"), NULL, NULL, 0, NULL, NULL, 0);
    return library;
}

static CUkernel
kernel_in(CUlibrary library, const char *name)
{
    CUkernel kernel = NULL;
    OK(cuLibraryGetKernel, &kernel, library, name);
    return kernel;
}

CASE(library, needs_no_context_until_it_is_used, FROM_HARDWARE)
{
    CUlibrary library = new_library(), found = NULL;
    CUkernel kernel = kernel_in(library, "store"), all[KERNEL_COUNT] = {0};
    CUfunction function;
    CUmodule module;
    CUdeviceptr address;
    const char *name = "";
    unsigned int count = 0;
    EXPECT(kernel_in(library, "store") == kernel);
    OK(cuKernelGetLibrary, &found, kernel);
    OK(cuKernelGetName, &name, kernel);
    EXPECT(found == library && strcmp(name, "store") == 0);
    OK(cuLibraryGetKernelCount, &count, library);
    EXPECT_EQ(count, KERNEL_COUNT);
    OK(cuLibraryEnumerateKernels, all, KERNEL_COUNT, library);
    EXPECT(all[0] && all[KERNEL_COUNT - 1]);

    GIVES(CUDA_ERROR_NOT_FOUND, cuLibraryGetKernel, &kernel, library, "absent");
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuKernelGetFunction, &function, kernel);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuLibraryGetModule, &module, library);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuLibraryGetGlobal, &address, NULL, library, "counter");
    OK(cuLibraryUnload, library);
}

CASE(library, bad_arguments_are_refused, FROM_HARDWARE)
{
    CUlibrary library = new_library(), other;
    const void *image = ls_case_image("driver/control");
    const char *name;
    unsigned int count;
    size_t offset;
    begin();
    INVALID(cuLibraryLoadData, &other, NULL, NULL, NULL, 0, NULL, NULL, 0);
    INVALID(cuLibraryLoadData, &other, image, NULL, NULL, 1, NULL, NULL, 0);
    INVALID(cuLibraryLoadData, &other, image, NULL, NULL, 0, &(CUlibraryOption){2}, &(void *){NULL},
            1);
    GIVES(CUDA_ERROR_FILE_NOT_FOUND, cuLibraryLoadFromFile, &other, "/no/such/file", NULL, NULL, 0,
          NULL, NULL, 0);
    INVALID(cuLibraryEnumerateKernels, NULL, 1, library);
    BAD_HANDLE(cuLibraryGetKernelCount, &count, NULL);
    BAD_HANDLE(cuLibraryUnload, NULL);
    BAD_HANDLE(cuKernelGetLibrary, &other, NULL);
    INVALID(cuKernelGetName, &name, NULL);
    INVALID(cuKernelGetParamInfo, NULL, 0, &offset, NULL);
}

CASE(library, a_kernel_is_launched_like_its_function, FROM_HARDWARE)
{
    CUlibrary library = NULL;
    CUfunction function = NULL, in_module = NULL;
    CUmodule module = NULL, found = NULL;
    int value;
    begin();
    OK(cuLibraryLoadFromFile, &library, ls_case_kernels("driver/control"), NULL, NULL, 0, NULL,
       NULL, 0);
    CUkernel kernel = kernel_in(library, "use_variables");
    OK(cuKernelGetFunction, &function, kernel);
    EXPECT((void *)function != (void *)kernel);
    EXPECT_EQ(result_of((CUfunction)kernel), FIRST_RESULT);
    EXPECT_EQ(result_of(function), FIRST_RESULT + 5);

    OK(cuLibraryGetModule, &module, library);
    OK(cuFuncGetModule, &found, function);
    OK(cuModuleGetFunction, &in_module, module, "use_variables");
    EXPECT(found == module && in_module == function);
    GIVES(CUDA_ERROR_NOT_PERMITTED, cuModuleUnload, module);
    BAD_HANDLE(cuFuncGetAttribute, &value, CU_FUNC_ATTRIBUTE_NUM_REGS, (CUfunction)kernel);
}

CASE(library, finds_its_variables, FROM_HARDWARE)
{
    CUlibrary library = new_library();
    CUdeviceptr counter = 0, managed = 0;
    size_t size = 0;
    begin();
    OK(cuLibraryGetGlobal, &counter, &size, library, "counter");
    OK(cuLibraryGetManaged, &managed, &size, library, "shared_with_host");
    OK(cuMemsetD32_v2, counter, 2, 1);
    OK(cuCtxSynchronize);
    *(int *)managed = 100;
    EXPECT_EQ(result_of((CUfunction)kernel_in(library, "use_variables")), 110);
    GIVES(CUDA_ERROR_NOT_FOUND, cuLibraryGetManaged, &managed, &size, library, "counter");
    GIVES(CUDA_ERROR_NOT_FOUND, cuLibraryGetGlobal, &counter, &size, library, "absent");
}

CASE(library, its_variables_start_again_after_a_reset, FROM_MANUAL)
{
    CUkernel kernel = kernel_in(new_library(), "use_variables");
    begin();
    EXPECT_EQ(result_of((CUfunction)kernel), FIRST_RESULT);
    OK(cuDevicePrimaryCtxReset_v2, 0);
    OK(cuDevicePrimaryCtxRetain, &(CUcontext){NULL}, 0);
    EXPECT_EQ(result_of((CUfunction)kernel), FIRST_RESULT);
}

CASE(library, a_kernel_has_attributes_and_parameters, FROM_HARDWARE)
{
    CUkernel kernel = kernel_in(new_library(), "reverse");
    CUfunction function = NULL;
    int value = 0;
    size_t offset = 9, size = 0;
    OK(cuKernelGetAttribute, &value, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel, 0);
    EXPECT_EQ(value, 1024);
    OK(cuKernelSetAttribute, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 100, kernel, 0);
    OK(cuKernelSetCacheConfig, kernel, CU_FUNC_CACHE_PREFER_SHARED, 0);
    begin();
    OK(cuKernelGetFunction, &function, kernel);
    OK(cuFuncGetAttribute, &value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
    EXPECT_EQ(value, 100);
    OK(cuKernelGetParamInfo, kernel, 0, &offset, &size);
    EXPECT(offset == 0 && size == 8);

    INVALID(cuKernelGetAttribute, &value, 99, kernel, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuKernelGetAttribute, &value, 0, kernel, NO_SUCH_DEVICE);
    INVALID(cuKernelSetAttribute, CU_FUNC_ATTRIBUTE_NUM_REGS, 1, kernel, 0);
    INVALID(cuKernelSetCacheConfig, kernel, 9, 0);
}
