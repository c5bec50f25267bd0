/* launch_multi.c: one launch on each of several devices. All are checked before any is submitted.
 */
#include "runtime/hip/launch.h"

struct batch {
    size_t count;
    struct part {
        struct ls_stream *stream;
        struct ls_command command;
    } parts[LS_MAX_DEVICES];
};

static void
clear_batch(struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        ls_command_clear(&batch->parts[i].command);
        ls_release(batch->parts[i].stream);
    }
}

#define SCOPED_BATCH __attribute__((cleanup(clear_batch)))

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
add_part(struct batch *batch, hipStream_t stream, const struct ls_launch *launch)
{
    if (!stream)
        return ls_fail(LS_INVALID_HANDLE, "the null stream names no device");
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(ls_recode(ls_stream_acquire(ls_handle_of(stream), &target), LS_STALE_HANDLE,
                     LS_INVALID_VALUE));
    for (size_t i = 0; i < batch->count; i++)
        if (batch->parts[i].stream->device == target->device)
            return ls_fail(LS_INVALID_DEVICE, "two launches are for device %d",
                           target->device->ordinal);

    struct part *part = &batch->parts[batch->count];
    LS_TRY(ls_launch_command(target->device, launch, &part->command));
    part->stream = ls_retain(target);
    batch->count++;
    return LS_OK;
}

static ls_status
synchronize_all(const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        LS_TRY(ls_stream_synchronize(batch->parts[i].stream->object.handle));
    return LS_OK;
}

static ls_status
submit_all(struct batch *batch, unsigned int flags)
{
    struct ls_command *commands[LS_MAX_DEVICES];
    for (size_t i = 0; i < batch->count; i++)
        commands[i] = &batch->parts[i].command;
    if (batch->parts[0].command.launch.cooperative)
        LS_TRY(ls_launch_join(commands, batch->count));

    if (!(flags & hipCooperativeLaunchMultiDeviceNoPreSync))
        LS_TRY(synchronize_all(batch));
    for (size_t i = 0; i < batch->count; i++)
        LS_TRY(ls_stream_submit(batch->parts[i].stream, &batch->parts[i].command, LS_SUBMIT_LATER,
                                NULL));
    return flags & hipCooperativeLaunchMultiDeviceNoPostSync ? LS_OK : synchronize_all(batch);
}

static ls_status
launch_kernels(const hipLaunchParams *launches, int count, unsigned int flags, bool cooperative)
{
    LS_TRY(check_list(launches, count, flags));
    SCOPED_BATCH struct batch batch = {0};
    for (const hipLaunchParams *each = launches; each < launches + count; each++) {
        LS_SCOPED struct ls_function *function = NULL;
        LS_TRY(ls_hip_function(each->func, &function));
        struct ls_launch launch =
            ls_hip_launch(each->gridDim, each->blockDim, each->sharedMem, each->args);
        launch.function = function;
        launch.cooperative = cooperative;
        LS_TRY(add_part(&batch, each->stream, &launch));
    }
    return submit_all(&batch, flags);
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
    SCOPED_BATCH struct batch batch = {0};
    for (const hipFunctionLaunchParams *each = launches; each < launches + count; each++) {
        LS_SCOPED struct ls_function *function = NULL;
        LS_TRY(ls_function_acquire(ls_handle_of(each->function), &function));
        struct ls_launch launch =
            ls_hip_launch((dim3){each->gridDimX, each->gridDimY, each->gridDimZ},
                          (dim3){each->blockDimX, each->blockDimY, each->blockDimZ},
                          each->sharedMemBytes, each->kernelParams);
        launch.function = function;
        launch.cooperative = true;
        LS_TRY(add_part(&batch, each->hStream, &launch));
    }
    return submit_all(&batch, flags);
}
