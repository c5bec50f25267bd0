/* support.c: helpers for cases. */
#include "conformance/support.h"

#include <stdlib.h>
#include <unistd.h>

void
need_two_devices(void)
{
    int count = 0;
    OK(hipGetDeviceCount, &count);
    if (count < 2)
        ls_case_skip("it needs two devices");
}

int
attribute_of(hipDeviceAttribute_t attribute)
{
    int value = 0;
    OK(hipDeviceGetAttribute, &value, attribute, 0);
    return value;
}

int *
device_ints(size_t count)
{
    void *memory = NULL;
    OK(hipMalloc, &memory, count * sizeof(int));
    OK(hipMemsetD32, memory, 0, count);
    OK(hipStreamSynchronize, hipStreamLegacy);
    return memory;
}

int *
pinned_ints(size_t count)
{
    void *memory = NULL;
    OK(hipHostMalloc, &memory, count * sizeof(int), hipHostMallocPortable);
    return memset(memory, 0, count * sizeof(int));
}

int
read_int(const int *address)
{
    int value = 0;
    OK(hipDeviceSynchronize);
    OK(hipMemcpy, &value, address, sizeof value, hipMemcpyDefault);
    return value;
}

size_t
count_wrong(const int *address, size_t count, int first, int step)
{
    int *copy = pinned_ints(count);
    OK(hipDeviceSynchronize);
    OK(hipMemcpy, copy, address, count * sizeof(int), hipMemcpyDefault);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += copy[i] != first + (int)i * step;
    OK(hipHostFree, copy);
    return wrong;
}

hipStream_t
new_stream(unsigned int flags)
{
    hipStream_t stream = NULL;
    OK(hipStreamCreateWithFlags, &stream, flags);
    return stream;
}

hipEvent_t
new_event(void)
{
    hipEvent_t event = NULL;
    OK(hipEventCreateWithFlags, &event, hipEventDefault);
    return event;
}

hipStream_t
destroyed_stream(void)
{
    hipStream_t stream = new_stream(hipStreamDefault);
    OK(hipStreamDestroy, stream);
    return stream;
}

void
close_gate(sem_t *gate, hipStream_t stream)
{
    sem_init(gate, 0, 0);
    OK(hipLaunchHostFunc, stream, wait_at_gate, gate);
}

const void *
kernels_image(void)
{
    return ls_case_image("kernels");
}

/* A module belongs to the device that was current when it was loaded. */
hipModule_t
kernels_module(void)
{
    static hipModule_t modules[64];
    int device = 0;
    OK(hipGetDevice, &device);
    if (!modules[device])
        OK(hipModuleLoad, &modules[device], ls_case_kernels("kernels"));
    return modules[device];
}

hipFunction_t
module_kernel(const char *name)
{
    hipFunction_t function = NULL;
    OK(hipModuleGetFunction, &function, kernels_module(), name);
    return function;
}

void **
kernels_binary(void)
{
    static struct {
        uint32_t magic, version;
        const void *image, *unused;
    } wrapper = {.magic = 0x48495046, .version = 1};
    static void **binary;
    if (!binary) {
        wrapper.image = kernels_image();
        binary = API(__hipRegisterFatBinary)(&wrapper);
    }
    REQUIRE(binary != NULL);
    return binary;
}

/* Any address will do for the host's side of a symbol, as long as it is unique. */
static void *
unique_address(void)
{
    static char addresses[256];
    static size_t used;
    REQUIRE(used < sizeof addresses);
    return &addresses[used++];
}

const void *
host_kernel(const char *name)
{
    void *host = unique_address();
    API(__hipRegisterFunction)(kernels_binary(), host, (char *)name, name, ~0U, NULL, NULL, NULL,
                               NULL, NULL);
    return host;
}

const void *
host_variable(const char *name, size_t size)
{
    void *host = unique_address();
    API(__hipRegisterVar)(kernels_binary(), host, (char *)name, (char *)name, 0, size, 0, 0);
    return host;
}

/* There is no per-thread twin of a module launch, so the null stream is given by its name. */
void
launch(const char *kernel, unsigned int blocks, unsigned int threads, hipStream_t stream,
       void **arguments)
{
    if (!stream && !ls_case_subject()->backend->null_is_legacy_stream)
        stream = hipStreamPerThread;
    hipFunction_t function = module_kernel(kernel);
    OK(hipModuleLaunchKernel, function, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, NULL);
}

void
append_digit(int *number, int digit, hipStream_t stream)
{
    launch("append_digit", 1, 1, stream, ARGUMENTS(&number, &digit));
}
