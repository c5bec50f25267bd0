/* Loads a code object with the API alone, and prints what its kernel computes or the error. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>

static hipError_t
run(const char *path, int **result)
{
    hipModule_t module;
    hipFunction_t function;
    void *arguments[] = {result};
    hipError_t error = hipModuleLoad(&module, path);
    if (error == hipSuccess)
        error = hipModuleGetFunction(&function, module, "answer");
    if (error == hipSuccess)
        error = hipMallocManaged((void **)result, sizeof **result, hipMemAttachGlobal);
    if (error == hipSuccess)
        error = hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL);
    return error == hipSuccess ? hipDeviceSynchronize() : error;
}

int
main(int argc, char **argv)
{
    int *result;
    hipError_t error = argc == 2 ? run(argv[1], &result) : hipErrorInvalidValue;
    if (error == hipSuccess)
        printf("%d\n", *result);
    else
        puts(hipGetErrorName(error));
    return error != hipSuccess;
}
