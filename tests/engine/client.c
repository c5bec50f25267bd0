/* client.c: loads a module, runs its kernel `answer`, and prints the result or HIP's error. The
 * loading tests run it, because the cache and the compiler are found once in a process. */
#include <hip/hip_runtime_api.h>

#include <stdio.h>

static hipError_t
run(const char *path, int *result)
{
    hipModule_t module;
    hipFunction_t kernel;
    int *on_device;
    hipError_t error = hipModuleLoad(&module, path);
    if (!error)
        error = hipModuleGetFunction(&kernel, module, "answer");
    if (!error)
        error = hipMalloc((void **)&on_device, sizeof *on_device);
    if (!error)
        error =
            hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&on_device}, NULL);
    return error ? error : hipMemcpy(result, on_device, sizeof *result, hipMemcpyDeviceToHost);
}

int
main(int count, char **arguments)
{
    int result = 0;
    hipError_t error = count == 2 ? run(arguments[1], &result) : hipErrorInvalidValue;
    if (error)
        puts(hipGetErrorName(error));
    else
        printf("result %d\n", result);
    return 0;
}
