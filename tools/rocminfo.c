/* rocminfo.c: lists the host and the devices as HSA agents. Scripts search this text, so the
 * labels and the columns are those of ROCm's program. */
#include "tools/common/devices.h"
#include "tools/common/tool.h"

#include <hip/hip_runtime_api.h>

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static void
print_text(const char *label, const char *value)
{
    printf("  %-25s%s\n", label, value);
}

static void
print_number(const char *label, size_t value)
{
    printf("  %-25s%zu(0x%zx)\n", label, value, value);
}

static void
print_agent(int node, const char *name, const char *product, const char *type, long units)
{
    printf("*******\nAgent %d\n*******\n", node + 1);
    print_text("Name:", name);
    print_text("Marketing Name:", product);
    print_text("Vendor Name:", "Lockstep");
    printf("  %-25s%d\n", "Node:", node);
    print_text("Device Type:", type);
    printf("  %-25s%ld\n", "Compute Unit:", units);
}

static void
print_device(int node, const hipDeviceProp_t *device)
{
    char architecture[sizeof device->gcnArchName];
    snprintf(architecture, sizeof architecture, "%.*s", (int)strcspn(device->gcnArchName, ":"),
             device->gcnArchName);
    print_agent(node, architecture, device->name, "GPU", device->multiProcessorCount);
    print_number("Wavefront Size:", device->warpSize);
    print_number("Workgroup Max Size:", device->maxThreadsPerBlock);
    print_number("Max Work-item Per CU:", device->maxThreadsPerMultiProcessor);

    static const char pool[] = "    Pool %d\n      %-25s%s\n      %-25s%zu(0x%zx) KB\n";
    size_t global = device->totalGlobalMem / 1024, group = device->sharedMemPerBlock / 1024;
    puts("  Pool Info:");
    printf(pool, 1, "Segment:", "GLOBAL; FLAGS: COARSE GRAINED", "Size:", global, global);
    printf(pool, 2, "Segment:", "GROUP", "Size:", group, group);
    printf("  ISA Info:\n    ISA 1\n      %-25samdgcn-amd-amdhsa--%s\n",
           "Name:", device->gcnArchName);
}

static int
read_properties(hipDeviceProp_t devices[LS_MAX_DEVICES])
{
    /* For its message: the runtime would take a bad list for no devices. */
    const struct ls_profile *profiles[LS_MAX_DEVICES];
    ls_configured_devices(LS_AMD, profiles);

    int count = 0;
    hipError_t error = hipGetDeviceCount(&count);
    if (error == hipErrorNoDevice)
        return 0;
    for (int i = 0; i < count && error == hipSuccess; i++)
        error = hipGetDeviceProperties(&devices[i], i);
    if (error != hipSuccess)
        ls_die("the runtime cannot describe its devices: %s", hipGetErrorString(error));
    return count;
}

int
main(int argc, char **argv)
{
    ls_answer_version(argv);
    if (argc > 1) {
        if (strcmp(argv[1], "--help") != 0 && strcmp(argv[1], "-h") != 0)
            ls_die("there is no option %s", argv[1]);
        puts("Usage: rocminfo\nLists the host and the devices of LOCKSTEP_DEVICES.");
        return ls_finish_output();
    }

    hipDeviceProp_t devices[LS_MAX_DEVICES];
    int count = read_properties(devices);
    struct utsname host;
    uname(&host);

    printf("Lockstep %s, a software GPU\n==========\nHSA Agents\n==========\n", LOCKSTEP_VERSION);
    print_agent(0, host.machine, "The host", "CPU", sysconf(_SC_NPROCESSORS_ONLN));
    for (int i = 0; i < count; i++)
        print_device(i + 1, &devices[i]);
    puts("*** Done ***");
    return ls_finish_output();
}
