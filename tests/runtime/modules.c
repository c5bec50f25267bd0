/* modules.c: kernels as LLVM IR, and what the user is told of code that cannot run. */
#include <hip/hip_runtime_api.h>

#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include <elf.h>
#include <stdio.h>

#define KERNEL(body)                                                                               \
    "target triple = \"amdgcn-amd-amdhsa\"\n"                                                      \
    "declare i32 @elsewhere()\n"                                                                   \
    "define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {\n" body "\n ret void\n}\n"

TestSuite(module, .init = cr_redirect_stderr);

static int
lines_with(const char *text)
{
    fflush(stderr);
    fclose(stderr);
    char line[2048];
    int count = 0;
    for (FILE *messages = cr_get_redirected_stderr(); fgets(line, sizeof line, messages);)
        count += strstr(line, text) != NULL;
    return count;
}

/* Loads and launches twice, and gives the first error. */
static hipError_t
run_twice(const char *text, int *result)
{
    hipModule_t module = NULL;
    hipFunction_t function = NULL;
    hipError_t error = hipModuleLoadData(&module, text);
    if (error != hipSuccess)
        return error;
    cr_assert_eq(hipModuleGetFunction(&function, module, "kernel"), hipSuccess);
    void *arguments[] = {&result};
    error = hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL);
    cr_expect_eq(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL),
                 error);
    cr_expect_eq(hipDeviceSynchronize(), hipSuccess);
    cr_expect_eq(hipModuleUnload(module), hipSuccess);
    return error;
}

Test(module, may_be_llvm_ir)
{
    int result = 0;
    cr_expect_eq(run_twice(KERNEL("store i32 42, ptr addrspace(1) %out"), &result), hipSuccess);
    cr_expect_eq(result, 42);
}

Test(module, has_an_unresolved_symbol_named_once)
{
    int result = 0;
    const char *text = KERNEL("%v = call i32 @elsewhere()\n store i32 %v, ptr addrspace(1) %out");
    cr_expect_eq(run_twice(text, &result), hipErrorSharedObjectSymbolNotFound);
    cr_expect_eq(lines_with("elsewhere"), 1);
}

Test(module, of_machine_code_gets_advice)
{
    Elf64_Ehdr object = {
        .e_ident = ELFMAG "\2\1\1", .e_machine = EM_AMDGPU, .e_shoff = sizeof object};
    hipModule_t module = NULL;
    cr_expect_eq(hipModuleLoadData(&module, &object), hipErrorNoBinaryForGpu);
    cr_expect_eq(lines_with("hipcc"), 1);
}
