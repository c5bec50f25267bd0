/* Loads a module made from module.hip through the driver API, and prints its result or the error.
 */
#include <musa.h>

#include <stdio.h>

int
main(int argc, char **argv)
{
    MUcontext context;
    MUmodule module;
    MUfunction kernel;
    MUdeviceptr memory;
    int result = 0;
    if (argc != 2 || muInit(0) || muCtxCreate(&context, 0, 0) || muMemAlloc(&memory, sizeof result))
        return 2;
    MUresult error = muModuleLoad(&module, argv[1]);
    if (error) {
        printf("error %d\n", error);
        return 1;
    }
    if (muModuleGetFunction(&kernel, module, "answer") ||
        muLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&memory}, NULL) ||
        muMemcpyDtoH(&result, memory, sizeof result))
        return 3;
    printf("%d\n", result);
    return 0;
}
