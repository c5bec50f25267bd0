/* info.c: `lockstep info`, which shows what a program started from here would get. */
#include "jit/jit.h"
#include "runtime/exec/exec.h"
#include "tools/common/properties.h"
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <inttypes.h>
#include <stdio.h>

static void
print_devices(const hipDeviceProp_t *devices, int count)
{
    if (count == 0)
        puts("Devices   none is visible; see HIP_VISIBLE_DEVICES");
    for (int i = 0; i < count; i++)
        printf("Device %-3d%s, %d lanes to a warp, %.1f GiB of memory, %zu KiB shared in a block\n",
               i, devices[i].gcnArchName, devices[i].warpSize,
               (double)devices[i].totalGlobalMem / (1 << 30), devices[i].sharedMemPerBlock / 1024);
    if (!ls_setting("LOCKSTEP_DEVICES"))
        puts("          LOCKSTEP_DEVICES is unset, so each program gets the device it was built "
             "for");

    size_t profile_count;
    const struct ls_profile *profiles = ls_profiles(&profile_count);
    fputs("Choices   ", stdout);
    for (size_t i = 0; i < profile_count; i++)
        printf("%s%s (%u lanes)", i ? ", " : "", profiles[i].architecture, profiles[i].warp_size);
    putchar('\n');
}

int
ls_command_info(char **words)
{
    if (*words)
        ls_die("info takes no arguments");

    hipDeviceProp_t devices[LS_MAX_DEVICES];
    int count = ls_device_properties(devices);
    struct ls_jit_status jit;
    ls_jit_status(&jit);

    printf("Lockstep  %s, HIP %s, in %s\n", LOCKSTEP_VERSION, LOCKSTEP_HIP_VERSION, ls_prefix());
    print_devices(devices, count);
    printf("Vectors   %u bits (%s)\n", jit.vector_bits, jit.instruction_set);
    printf("Threads   %u\n", ls_exec_thread_count());
    printf("LLVM      %s\n", jit.llvm_version);
    if (jit.cache_folder)
        printf("Cache     %s: %" PRIu64 " files, %.1f MiB\n", jit.cache_folder, jit.cache_files,
               (double)jit.cache_bytes / (1 << 20));
    else
        puts("Cache     off");
    return ls_finish_output();
}
