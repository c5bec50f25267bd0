/* adder.h: a kernel that a C program can load, and a way to stop at the first error. */
#ifndef LS_TESTS_ADDER_H
#define LS_TESTS_ADDER_H

#include <hip/hip_runtime_api.h>

#include <stdio.h>
#include <unistd.h>

#define MUST(call) require((call) == hipSuccess, #call, __LINE__)
#define REQUIRE(condition) require(condition, #condition, __LINE__)

static inline void
require(int holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s: %s\n", line, text, hipGetErrorName(hipGetLastError()));
    _exit(1);
}

/* Each thread adds 1 to a word of 64 bits. */
static inline hipFunction_t
load_adder(hipModule_t *module)
{
    hipFunction_t adder;
    MUST(hipModuleLoadData(module, "define amdgpu_kernel void @add(ptr %total) {\n"
                                   "  %old = atomicrmw add ptr %total, i64 1 monotonic\n"
                                   "  ret void\n"
                                   "}\n"));
    MUST(hipModuleGetFunction(&adder, *module, "add"));
    return adder;
}

static inline hipError_t
launch_adder(hipFunction_t adder, unsigned blocks, void *total, hipStream_t stream)
{
    return hipModuleLaunchKernel(adder, blocks, 1, 1, 1, 1, 1, 0, stream,
                                 (void *[]){(void *)&total}, NULL);
}

#endif
