/* launch_multi.c: one launch on each of several devices. All are checked before any is submitted.
 */
#include "runtime/core/launch_group.h"
#include "runtime/hip/launch.h"

static ls_status
check_list(const void *launches, long count, unsigned int flags)
{
    LS_REQUIRE(launches);
    int device_count;
    LS_TRY(ls_device_count(&device_count));
    if (count < 1 || count > device_count)
        return ls_fail(LS_INVALID_VALUE, "%ld launches are given for %d devices", count,
                       device_count);
    return ls_check_flags(flags, hipCooperativeLaunchMultiDeviceNoPreSync |
                                     hipCooperativeLaunchMultiDeviceNoPostSync);
}

static ls_status
add_part(struct ls_launch_group *group, hipStream_t stream, const struct ls_launch *launch)
{
    if (!stream)
        return ls_fail(LS_INVALID_HANDLE, "the null stream names no device");
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(ls_recode(ls_stream_acquire(ls_handle_of(stream), &target), LS_STALE_HANDLE,
                     LS_INVALID_VALUE));
    struct ls_command command;
    LS_TRY(ls_launch_group_check(group, target));
    LS_TRY(ls_launch_command(target->device, launch, &command));
    ls_launch_group_add(group, target, &command);
    return LS_OK;
}

static ls_status
submit_all(struct ls_launch_group *group, unsigned int flags)
{
    return ls_launch_group_submit(group, !(flags & hipCooperativeLaunchMultiDeviceNoPreSync),
                                  !(flags & hipCooperativeLaunchMultiDeviceNoPostSync));
}

static ls_status
launch_kernels(const hipLaunchParams *launches, int count, unsigned int flags, bool cooperative)
{
    LS_TRY(check_list(launches, count, flags));
    LS_SCOPED_GROUP struct ls_launch_group group = {0};
    for (const hipLaunchParams *each = launches; each < launches + count; each++) {
        LS_SCOPED struct ls_function *function = NULL;
        LS_TRY(ls_hip_function(each->func, &function));
        struct ls_launch launch =
            ls_hip_launch(each->gridDim, each->blockDim, each->sharedMem, each->args);
        launch.function = function;
        launch.cooperative = cooperative;
        LS_TRY(add_part(&group, each->stream, &launch));
    }
    return submit_all(&group, flags);
}

ls_status
ls_hipExtLaunchMultiKernelMultiDevice(hipLaunchParams *launches, int count, unsigned int flags)
{
    return launch_kernels(launches, count, flags, false);
}

ls_status
ls_hipLaunchCooperativeKernelMultiDevice(hipLaunchParams *launches, int count, unsigned int flags)
{
    return launch_kernels(launches, count, flags, true);
}

ls_status
ls_hipModuleLaunchCooperativeKernelMultiDevice(hipFunctionLaunchParams *launches,
                                               unsigned int count, unsigned int flags)
{
    LS_TRY(check_list(launches, count, flags));
    LS_SCOPED_GROUP struct ls_launch_group group = {0};
    for (const hipFunctionLaunchParams *each = launches; each < launches + count; each++) {
        LS_SCOPED struct ls_function *function = NULL;
        LS_TRY(ls_function_acquire(ls_handle_of(each->function), &function));
        struct ls_launch launch =
            ls_hip_launch((dim3){each->gridDimX, each->gridDimY, each->gridDimZ},
                          (dim3){each->blockDimX, each->blockDimY, each->blockDimZ},
                          each->sharedMemBytes, each->kernelParams);
        launch.function = function;
        launch.cooperative = true;
        LS_TRY(add_part(&group, each->hStream, &launch));
    }
    return submit_all(&group, flags);
}
