/* info.c: `lockstep info`, which shows what a program started from here would get. */
#include "jit/jit.h"
#include "runtime/core/device.h"
#include "runtime/exec/exec.h"
#include "tools/common/devices.h"
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <inttypes.h>
#include <stdio.h>

/* Each as LOCKSTEP_DEVICES names it, whichever vendor's name that is. */
static void
print_devices(void)
{
    const struct ls_profile *named[LS_MAX_DEVICES];
    ls_named_devices(LS_AMD, named);
    struct ls_device *device;
    int count = 0;
    for (; ls_device_get(count, &device) == LS_OK; count++) {
        const struct ls_profile *profile = named[device->slot];
        printf("Device %-3d%s, %u lanes to a warp, %.1f GiB of memory, %u KiB shared in a block\n",
               count, profile->architecture, profile->warp_size,
               (double)device->memory.limit / (1 << 30), profile->shared_bytes / 1024);
    }
    if (count == 0)
        printf("Devices   none: %s\n", ls_reason());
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

    struct ls_jit_status jit;
    ls_jit_status(&jit);

    printf("Lockstep  %s, HIP %s, in %s\n", LOCKSTEP_VERSION, LOCKSTEP_HIP_VERSION, ls_prefix());
    print_devices();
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
