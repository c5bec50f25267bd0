/* musa_info.c: musaInfo, which lists the devices as the MUSA runtime describes them. */
#include "tools/common/devices.h"
#include "tools/common/tool.h"

#include <musa_runtime_api.h>

#include <stdio.h>

#define LABEL "%-34s"

static void
require(musaError_t error)
{
    if (error != musaSuccess)
        ls_die("the runtime cannot describe its devices: %s", musaGetErrorString(error));
}

static void
print_device(int ordinal)
{
    struct musaDeviceProp device;
    require(musaGetDeviceProperties(&device, ordinal));
    printf("\n" LABEL "%d\n", "device#", ordinal);
    printf(LABEL "%s\n", "Name:", device.name);
    printf(LABEL "%d.%d\n", "compute capability:", device.major, device.minor);

#define PRINT(field) printf(LABEL "%lld\n", #field ":", (long long)device.field)
#define PRINT_AXES(field)                                                                          \
    printf(LABEL "%d %d %d\n", #field ":", device.field[0], device.field[1], device.field[2])
    PRINT(major);
    PRINT(minor);
    PRINT(multiProcessorCount);
    PRINT(warpSize);
    PRINT(totalGlobalMem);
    PRINT(totalConstMem);
    PRINT(sharedMemPerBlock);
    PRINT(sharedMemPerMultiprocessor);
    PRINT(regsPerBlock);
    PRINT(maxThreadsPerBlock);
    PRINT(maxThreadsPerMultiProcessor);
    PRINT_AXES(maxThreadsDim);
    PRINT_AXES(maxGridSize);
    PRINT(concurrentKernels);
    PRINT(cooperativeLaunch);
    PRINT(managedMemory);
    PRINT(pciBusID);
}

int
main(int argc, char **argv)
{
    ls_answer_version(argv);
    if (argc > 1) {
        if (!ls_matches(argv[1], "--help|-h"))
            ls_die("there is no option %s", argv[1]);
        puts("Usage: musaInfo\nLists the devices of LOCKSTEP_DEVICES as MUSA programs see them.");
        return ls_finish_output();
    }

    /* For its message: the runtime would take a bad list for no devices. */
    const struct ls_profile *profiles[LS_MAX_DEVICES];
    ls_configured_devices(LS_MOORE_THREADS, profiles);

    int count;
    require(musaGetDeviceCount(&count));
    printf("Lockstep %s, a software GPU (MUSA %s)\n", LOCKSTEP_VERSION, LOCKSTEP_MUSA_VERSION);
    for (int i = 0; i < count; i++)
        print_device(i);
    return ls_finish_output();
}
