/* support.c: helpers for cases. */
#include "conformance/driver/support.h"

#include <errno.h>
#include <string.h>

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

void
need_two_devices(void)
{
    int count = 0;
    OK(cuDeviceGetCount, &count);
    if (count < 2)
        ls_case_skip("it needs two devices");
}

void
need_legacy_stream(void)
{
    if (!ls_case_subject()->backend->null_is_legacy_stream)
        ls_case_skip("it is about the null stream");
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

static void
wait_at_gate(void *gate)
{
    while (sem_wait(gate) != 0 && errno == EINTR)
        ;
}

void
close_gate(sem_t *gate, CUstream stream)
{
    sem_init(gate, 0, 0);
    OK(cuLaunchHostFunc, stream, wait_at_gate, gate);
}

void
open_gate(sem_t *gate)
{
    sem_post(gate);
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
