/* launch.c: the calls that launch kernels. */
#include "runtime/driver/launch.h"

#include "runtime/core/launch_group.h"
#include "runtime/driver/event.h"
#include "runtime/driver/function.h"

enum { MAX_ARGUMENT_BYTES = 32764 };

/* A packed buffer may end early, and the rest is then zero; it may not be too long. */
static ls_status
packed_command(struct ls_device *device, struct ls_launch launch, struct ls_command *command)
{
    struct ls_kernel kernel;
    LS_TRY(ls_function_resolve(launch.function, device, &kernel));
    size_t given = launch.packed_bytes, needed = ls_packed_bytes(kernel.info);
    if ((given == 0 && needed) || given > MAX_ARGUMENT_BYTES)
        return ls_fail(LS_INVALID_VALUE, "the packed arguments cannot have %zu bytes", given);
    if (given > needed)
        return ls_fail(LS_LAUNCH_OUT_OF_RESOURCES,
                       "%s takes %zu bytes of arguments, and %zu are given",
                       kernel.info->display_name, needed, given);
    if (given == needed)
        return ls_launch_command(device, &launch, command);

    void *whole = calloc(1, needed);
    if (!whole)
        return ls_fail_no_memory();
    launch.packed = memcpy(whole, launch.packed, given);
    ls_status status = ls_launch_command(device, &launch, command);
    free(whole);
    return status;
}

ls_status
ls_cu_launch_command(const struct ls_context *context, const void *function,
                     struct ls_launch launch, void **extra, struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    LS_SCOPED struct ls_function *found = NULL;
    LS_TRY(ls_cu_function(function, &found));
    if (found->context && found->context != ls_stream_owner(context->null_stream))
        return ls_fail(LS_INVALID_HANDLE, "%s was loaded in another context", found->name);
    launch.function = found;
    launch.unit_count = context->unit_count;
    launch.stack_bytes = context->stack_bytes;
    LS_TRY(ls_launch_read_extra(&launch, extra, CU_LAUNCH_PARAM_END));

    ls_status status = launch.packed && !launch.arguments
                           ? packed_command(context->device, launch, command)
                           : ls_launch_command(context->device, &launch, command);
    return launch.cooperative ? ls_recode(status, LS_SHARED_TOO_LARGE, LS_COOPERATIVE_TOO_LARGE)
                              : status;
}

/* Most launches are in the current context, which need not be looked up. */
static ls_status
command_for(const struct ls_stream *stream, const void *function, struct ls_launch launch,
            void **extra, struct ls_command *command)
{
    const struct ls_context *current = ls_context_top();
    if (current && current->object.handle == stream->context)
        return ls_cu_launch_command(current, function, launch, extra, command);
    LS_SCOPED struct ls_context *other = NULL;
    LS_TRY(ls_cu_named_context((CUcontext)stream->context, &other));
    return ls_cu_launch_command(other, function, launch, extra, command);
}

ls_status
ls_cu_launch(CUstream stream, const void *function, struct ls_launch launch, void **extra)
{
    LS_SCOPED struct ls_stream *target = NULL;
    struct ls_command command;
    LS_TRY(ls_cu_stream_acquire(stream, &target));
    LS_TRY(command_for(target, function, launch, extra, &command));
    return ls_stream_submit(target, &command,
                            ls_cu_launches_block() ? LS_SUBMIT_WAIT : LS_SUBMIT_LATER, NULL);
}

ls_status
ls_cuLaunchKernel(CUfunction function, unsigned int grid_x, unsigned int grid_y,
                  unsigned int grid_z, unsigned int block_x, unsigned int block_y,
                  unsigned int block_z, unsigned int shared_bytes, CUstream stream,
                  void **arguments, void **extra)
{
    struct ls_launch launch = {.grid = {grid_x, grid_y, grid_z},
                               .block = {block_x, block_y, block_z},
                               .shared_bytes = shared_bytes,
                               .arguments = arguments};
    return ls_cu_launch(stream, function, launch, extra);
}

ls_status
ls_cuLaunchCooperativeKernel(CUfunction function, unsigned int grid_x, unsigned int grid_y,
                             unsigned int grid_z, unsigned int block_x, unsigned int block_y,
                             unsigned int block_z, unsigned int shared_bytes, CUstream stream,
                             void **arguments)
{
    struct ls_launch launch = {.grid = {grid_x, grid_y, grid_z},
                               .block = {block_x, block_y, block_z},
                               .shared_bytes = shared_bytes,
                               .cooperative = true,
                               .arguments = arguments};
    return ls_cu_launch(stream, function, launch, NULL);
}

/* A launch from a CUlaunchConfig or a CUDA_LAUNCH_PARAMS, whose members have the same names. */
#define LAUNCH_OF(from, with_arguments)                                                            \
    {.grid = {(from)->gridDimX, (from)->gridDimY, (from)->gridDimZ},                               \
     .block = {(from)->blockDimX, (from)->blockDimY, (from)->blockDimZ},                           \
     .shared_bytes = (from)->sharedMemBytes,                                                       \
     .arguments = (with_arguments)}

/* With attributes. A kernel never starts before the one before it has ended, so the events that
 * may come early come at its end. */

static CUevent
event_of(const CUlaunchAttribute *attribute)
{
    if (attribute->id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT)
        return attribute->value.programmaticEvent.event;
    return attribute->id == CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT
               ? attribute->value.launchCompletionEvent.event
               : NULL;
}

static ls_status
check_event(CUevent handle, CUstream stream)
{
    LS_SCOPED struct ls_event *event = NULL;
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(ls_cu_event_acquire(handle, &event));
    LS_TRY(ls_cu_stream_acquire(stream, &target));
    if (!event->options.untimed || event->options.interprocess)
        return ls_fail(LS_NOT_SUPPORTED, "a launch's event must be untimed, and of this process");
    return ls_cu_event_fits(event, target);
}

ls_status
ls_cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments,
                    void **extra)
{
    LS_TRY(ls_cu_valid_launch_config(config));
    struct ls_launch launch = LAUNCH_OF(config, arguments);
    for (unsigned int i = 0; i < config->numAttrs; i++) {
        const CUlaunchAttribute *each = &config->attrs[i];
        if (each->id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
            launch.cooperative = each->value.cooperative;
        if (event_of(each))
            LS_TRY(check_event(event_of(each), config->hStream));
    }
    LS_TRY(ls_cu_launch(config->hStream, function, launch, extra));
    for (unsigned int i = 0; i < config->numAttrs; i++)
        if (event_of(&config->attrs[i]))
            LS_TRY(ls_cuEventRecord(event_of(&config->attrs[i]), config->hStream));
    return LS_OK;
}

/* On several devices. */

static ls_status
add_part(struct ls_launch_group *group, const CUDA_LAUNCH_PARAMS *part)
{
    if (ls_handle_of(part->hStream) <= LS_STREAM_PER_THREAD)
        return ls_fail(LS_INVALID_HANDLE, "a default stream names no device");
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(ls_cu_stream_acquire(part->hStream, &stream));
    LS_TRY(ls_launch_group_check(group, stream));
    struct ls_launch launch = LAUNCH_OF(part, part->kernelParams);
    launch.cooperative = true;
    struct ls_command command;
    LS_TRY(command_for(stream, part->function, launch, NULL, &command));
    ls_launch_group_add(group, stream, &command);
    return LS_OK;
}

ls_status
ls_cuLaunchCooperativeKernelMultiDevice(CUDA_LAUNCH_PARAMS *parts, unsigned int count,
                                        unsigned int flags)
{
    enum {
        NO_WAIT_BEFORE = CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_PRE_LAUNCH_SYNC,
        NO_WAIT_AFTER = CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC,
    };
    LS_REQUIRE(parts);
    LS_TRY(ls_check_flags(flags, NO_WAIT_BEFORE | NO_WAIT_AFTER));
    int devices;
    LS_TRY(ls_device_count(&devices));
    if (count == 0 || count > (unsigned)devices)
        return ls_fail(LS_INVALID_VALUE, "%u launches are given for %d devices", count, devices);
    LS_SCOPED_GROUP struct ls_launch_group group = {0};
    for (unsigned int i = 0; i < count; i++)
        LS_TRY(add_part(&group, &parts[i]));
    return ls_launch_group_submit(&group, !(flags & NO_WAIT_BEFORE), !(flags & NO_WAIT_AFTER));
}
