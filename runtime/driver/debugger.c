/* debugger.c: the calls of profilers and debuggers, and launches that block. */
#include "runtime/driver/call.h"

/* MUSA's, for a debugger to set. The entry points define it. */
extern LS_CU_PUBLIC bool muDebugFlag;

static atomic_bool blocks_by_environment;

void
ls_cu_read_launch_mode(void)
{
    blocks_by_environment =
        ls_is_switched_on(ls_cu_is_musa() ? "MUSA_LAUNCH_BLOCKING" : "CUDA_LAUNCH_BLOCKING");
}

bool
ls_cu_launches_block(void)
{
    return blocks_by_environment || muDebugFlag;
}

ls_status
ls_cuProfilerStart(void)
{
    return LS_OK;
}

ls_status
ls_cuProfilerStop(void)
{
    return LS_OK;
}

/* MUSA's hooks, which a debugger calls in the stopped program. */

ls_status
ls_cuDebugInit(void)
{
    LS_TRY(ls_cuInit(0));
    muDebugFlag = true;
    return LS_OK;
}

ls_status
ls_cuDebugSendRunningKernelInfo(void)
{
    struct ls_device *device;
    for (int i = 0; ls_device_get(i, &device) == LS_OK; i++)
        ls_say("device %d has %zu busy streams", i, ls_streams_busy(device));
    return LS_OK;
}

/* It gives the first fault that it finds. */
ls_status
ls_cuDebugSendTrapInfo(void)
{
    struct ls_device *device;
    for (int i = 0; ls_device_get(i, &device) == LS_OK; i++)
        LS_TRY(ls_device_check(device));
    return LS_OK;
}
