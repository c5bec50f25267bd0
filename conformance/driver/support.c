/* support.c: helpers for cases. */
#include "conformance/driver/support.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void
begin(void)
{
    static CUcontext context;
    if (context)
        return;
    OK(cuInit, 0);
    OK(cuDevicePrimaryCtxRetain, &context, 0);
    OK(cuCtxSetCurrent, context);
}

CUcontext
new_context(void)
{
    CUcontext context = NULL;
    OK(cuInit, 0);
    OK(cuCtxCreate_v2, &context, 0, 0);
    return context;
}

CUcontext
current_context(void)
{
    CUcontext context = (CUcontext)1;
    GIVES(CUDA_SUCCESS, cuCtxGetCurrent, &context);
    return context;
}

int
attribute_of(CUdevice_attribute attribute)
{
    int value = 0;
    OK(cuDeviceGetAttribute, &value, attribute, 0);
    return value;
}

void
need_two_devices(void)
{
    int count = 0;
    OK(cuDeviceGetCount, &count);
    if (count < 2)
        ls_case_skip("it needs two devices");
}

int
read_int(CUdeviceptr address)
{
    int value = 0;
    OK(cuCtxSynchronize);
    OK(cuMemcpyDtoH_v2, &value, address, sizeof value);
    return value;
}

CUstream
new_stream(unsigned int flags)
{
    CUstream stream = NULL;
    OK(cuStreamCreate, &stream, flags);
    return stream;
}

CUevent
new_event(unsigned int flags)
{
    CUevent event = NULL;
    OK(cuEventCreate, &event, flags);
    return event;
}

CUdeviceptr
zeroed_ints(size_t count)
{
    CUdeviceptr address = 0;
    OK(cuMemAlloc_v2, &address, count * sizeof(int));
    OK(cuMemsetD32_v2, address, 0, count);
    OK(cuCtxSynchronize);
    return address;
}

const char *
file_of(const char *text)
{
    static char path[32];
    int file = memfd_create("case", 0);
    REQUIRE(file >= 0 && write(file, text, strlen(text)) == (ssize_t)strlen(text));
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return path;
}

void
on_other_thread(void *(*run)(void *), void *data)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, run, data) == 0);
    pthread_join(thread, NULL);
}

void
close_gate(sem_t *gate, CUstream stream)
{
    sem_init(gate, 0, 0);
    OK(cuLaunchHostFunc, stream, wait_at_gate, gate);
}

CUfunction
kernel_of(const char *file, const char *name)
{
    static const char *loaded = "";
    static CUmodule module;
    CUfunction kernel = NULL;
    if (strcmp(file, loaded) != 0)
        OK(cuModuleLoad, &module, ls_case_kernels(file));
    loaded = file;
    OK(cuModuleGetFunction, &kernel, module, name);
    return kernel;
}

CUmodule
fresh_module(void)
{
    CUmodule module = NULL;
    OK(cuModuleLoadData, &module, ls_case_image("driver/control"));
    return module;
}

CUfunction
fresh_kernel(const char *name)
{
    CUfunction kernel = NULL;
    OK(cuModuleGetFunction, &kernel, fresh_module(), name);
    return kernel;
}

void
launch(CUfunction kernel, unsigned int blocks, unsigned int threads, CUstream stream,
       void **arguments)
{
    OK(cuLaunchKernel, kernel, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, NULL);
}

void
append_digit(CUdeviceptr number, int digit, CUstream stream)
{
    launch(kernel_of("driver/support", "append_digit"), 1, 1, stream, ARGUMENTS(&number, &digit));
}
