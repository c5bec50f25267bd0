/* launch.c: the calls that launch one kernel. They differ in how they name the kernel and count the
 * grid, and in the codes that AMD's runtime gives for the same mistakes. */
#include "runtime/hip/launch.h"
#include "runtime/core/pending_launch.h"

#include "runtime/core/event.h"
#include "runtime/core/symbol.h"

enum { MAX_MODULE_GRID_YZ = 65536 };

/* The events to record round the kernel. Either may be NULL. */
struct timing {
    hipEvent_t start, stop;
};

static enum ls_submit launch_mode = LS_SUBMIT_LATER;

__attribute__((constructor)) static void
read_launch_mode(void)
{
    if (ls_is_switched_on("HIP_LAUNCH_BLOCKING") || ls_is_switched_on("AMD_SERIALIZE_KERNEL"))
        launch_mode = LS_SUBMIT_WAIT;
}

ls_status
ls_hip_function(const void *kernel, struct ls_function **function)
{
    if (ls_symbol_function(kernel, function) == LS_OK ||
        ls_function_acquire(ls_handle_of(kernel), function) == LS_OK)
        return LS_OK;
    return ls_fail(LS_INVALID_FUNCTION, "%p is not the address of a kernel", kernel);
}

struct ls_launch
ls_hip_launch(dim3 grid, dim3 block, size_t shared_bytes, void **arguments)
{
    return (struct ls_launch){.grid = {grid.x, grid.y, grid.z},
                              .block = {block.x, block.y, block.z},
                              .shared_bytes = shared_bytes,
                              .arguments = arguments};
}

ls_status
ls_hip_read_extra(void **extra, struct ls_launch *launch)
{
    if (extra && launch->arguments)
        return ls_fail(LS_INVALID_VALUE, "the arguments are given both one by one and packed");
    return ls_launch_read_extra(launch, extra, HIP_LAUNCH_PARAM_END);
}

ls_status
ls_hip_launch_submit(struct ls_stream *stream, struct ls_command *command)
{
    return ls_stream_submit(stream, command, launch_mode, NULL);
}

static ls_status
acquire_optional(hipEvent_t event, const struct ls_stream *stream, struct ls_event **found)
{
    if (!event)
        return LS_OK;
    if (ls_event_acquire(ls_handle_of(event), found) != LS_OK)
        return LS_INVALID_VALUE;
    if ((*found)->device != stream->device)
        return ls_fail(LS_INVALID_HANDLE, "the event and the stream are of different devices");
    return LS_OK;
}

static ls_status
launch_on(hipStream_t stream, const struct ls_launch *launch, struct timing timing)
{
    LS_SCOPED struct ls_stream *target = NULL;
    LS_SCOPED struct ls_event *start = NULL;
    LS_SCOPED struct ls_event *stop = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &target));
    LS_TRY(acquire_optional(timing.start, target, &start));
    LS_TRY(acquire_optional(timing.stop, target, &stop));

    struct ls_command command;
    LS_TRY(ls_launch_command(target->device, launch, &command));
    ls_status status = start ? ls_event_record(start, target) : LS_OK;
    if (status != LS_OK) {
        ls_command_clear(&command);
        return status;
    }
    LS_TRY(ls_hip_launch_submit(target, &command));
    return stop ? ls_event_record(stop, target) : LS_OK;
}

/* By the kernel's address. */

static ls_status
launch_kernel(const void *kernel, struct ls_launch launch, hipStream_t stream, struct timing timing)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_hip_function(kernel, &function));
    launch.function = function;
    return launch_on(stream, &launch, timing);
}

/* With hipExtAnyOrderLaunch a kernel may overtake earlier ones. Ours never does. */
ls_status
ls_hipExtLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                      size_t shared_bytes, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                      int flags)
{
    (void)flags;
    ls_status status = launch_kernel(kernel, ls_hip_launch(grid, block, shared_bytes, arguments),
                                     stream, (struct timing){start, stop});
    return ls_recode(status, LS_STALE_HANDLE, LS_INVALID_VALUE);
}

ls_status
ls_hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                   hipStream_t stream)
{
    return ls_hipExtLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream, NULL, NULL,
                                 0);
}

ls_status
ls_hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                              unsigned int shared_bytes, hipStream_t stream)
{
    struct ls_launch launch = ls_hip_launch(grid, block, shared_bytes, arguments);
    launch.cooperative = true;
    return ls_recode(launch_kernel(kernel, launch, stream, (struct timing){0}), LS_SHARED_TOO_LARGE,
                     LS_COOPERATIVE_TOO_LARGE);
}

/* By a function's handle. */

static ls_status
launch_function(hipFunction_t handle, struct ls_launch launch, void **extra, hipStream_t stream,
                struct timing timing)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_function_acquire(ls_handle_of(handle), &function));
    launch.function = function;
    LS_TRY(ls_hip_read_extra(extra, &launch));
    ls_status status = launch_on(stream, &launch, timing);
    return status == LS_STALE_HANDLE || status == LS_BLOCK_TOO_LARGE ? LS_INVALID_VALUE : status;
}

ls_status
ls_hipModuleLaunchKernel(hipFunction_t function, unsigned int grid_x, unsigned int grid_y,
                         unsigned int grid_z, unsigned int block_x, unsigned int block_y,
                         unsigned int block_z, unsigned int shared_bytes, hipStream_t stream,
                         void **arguments, void **extra)
{
    if (grid_x > INT32_MAX || grid_y > MAX_MODULE_GRID_YZ || grid_z > MAX_MODULE_GRID_YZ)
        return ls_fail(LS_INVALID_VALUE, "a grid of %u x %u x %u is beyond the device's limits",
                       grid_x, grid_y, grid_z);
    struct ls_launch launch = ls_hip_launch(
        (dim3){grid_x, grid_y, grid_z}, (dim3){block_x, block_y, block_z}, shared_bytes, arguments);
    return launch_function(function, launch, extra, stream, (struct timing){0});
}

ls_status
ls_hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned int grid_x,
                                    unsigned int grid_y, unsigned int grid_z, unsigned int block_x,
                                    unsigned int block_y, unsigned int block_z,
                                    unsigned int shared_bytes, hipStream_t stream, void **arguments)
{
    struct ls_launch launch = ls_hip_launch(
        (dim3){grid_x, grid_y, grid_z}, (dim3){block_x, block_y, block_z}, shared_bytes, arguments);
    launch.cooperative = true;
    return launch_function(function, launch, NULL, stream, (struct timing){0});
}

/* Turns a grid that is counted in threads into blocks. A block that is larger than the whole grid
 * shrinks to it; otherwise HIP's kernels need whole blocks. */
static ls_status
count_in_blocks(struct ls_launch *launch)
{
    uint32_t *grid = launch->grid, *block = launch->block;
    if (!grid[0] || !grid[1] || !grid[2])
        return ls_fail(LS_INVALID_VALUE, "the grid is empty");
    if (!block[0] || !block[1] || !block[2])
        return ls_fail(LS_INVALID_CONFIGURATION, "the block is empty");
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    if ((double)block[0] * block[1] * block[2] > device->profiles[LS_AMD]->max_threads)
        return ls_fail(LS_INVALID_VALUE, "the block has more than %u threads",
                       device->profiles[LS_AMD]->max_threads);

    for (int axis = 0; axis < 3; axis++) {
        block[axis] = (uint32_t)ls_min(block[axis], grid[axis]);
        if (grid[axis] % block[axis])
            return ls_fail(LS_INVALID_VALUE, "%u threads are not whole blocks of %u", grid[axis],
                           block[axis]);
        grid[axis] /= block[axis];
    }
    return LS_OK;
}

ls_status
ls_hipExtModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y,
                            uint32_t threads_z, uint32_t block_x, uint32_t block_y,
                            uint32_t block_z, size_t shared_bytes, hipStream_t stream,
                            void **arguments, void **extra, hipEvent_t start, hipEvent_t stop,
                            uint32_t flags)
{
    (void)flags;
    struct ls_launch launch =
        ls_hip_launch((dim3){threads_x, threads_y, threads_z}, (dim3){block_x, block_y, block_z},
                      shared_bytes, arguments);
    LS_TRY(count_in_blocks(&launch));
    return launch_function(function, launch, extra, stream, (struct timing){start, stop});
}

ls_status
ls_hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threads_x, uint32_t threads_y,
                            uint32_t threads_z, uint32_t block_x, uint32_t block_y,
                            uint32_t block_z, size_t shared_bytes, hipStream_t stream,
                            void **arguments, void **extra, hipEvent_t start, hipEvent_t stop)
{
    return ls_hipExtModuleLaunchKernel(function, threads_x, threads_y, threads_z, block_x, block_y,
                                       block_z, shared_bytes, stream, arguments, extra, start, stop,
                                       0);
}

/* The configuration of <<<...>>>. Older compilers also pass the arguments one by one. */

enum { MAX_ARGUMENT_BYTES = 4096 };

static _Thread_local struct {
    size_t argument_bytes;
    unsigned char arguments[MAX_ARGUMENT_BYTES];
} pending;

static dim3
dim3_of(const uint32_t sizes[3])
{
    return (dim3){sizes[0], sizes[1], sizes[2]};
}

ls_status
ls___hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream)
{
    return ls_pending_launch_push(&(struct ls_pending_launch){
        {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, stream});
}

ls_status
ls___hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, hipStream_t *stream)
{
    if (!grid || !block || !shared_bytes || !stream)
        return ls_fail(LS_INVALID_VALUE, "a result pointer is NULL");
    struct ls_pending_launch top;
    ls_status status = ls_pending_launch_pop(&top);
    *grid = dim3_of(top.grid);
    *block = dim3_of(top.block);
    *shared_bytes = top.shared_bytes;
    *stream = top.stream;
    return status;
}

ls_status
ls_hipConfigureCall(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream)
{
    return ls___hipPushCallConfiguration(grid, block, shared_bytes, stream);
}

ls_status
ls_hipSetupArgument(const void *argument, size_t size, size_t offset)
{
    LS_REQUIRE(argument);
    LS_TRY(ls_pending_launch_check());
    if (offset > MAX_ARGUMENT_BYTES || size > MAX_ARGUMENT_BYTES - offset)
        return ls_fail(LS_INVALID_VALUE, "arguments may have at most %d bytes", MAX_ARGUMENT_BYTES);
    memcpy(pending.arguments + offset, argument, size);
    pending.argument_bytes = ls_max(pending.argument_bytes, offset + size);
    return LS_OK;
}

ls_status
ls_hipLaunchByPtr(const void *kernel)
{
    struct ls_pending_launch top;
    LS_TRY(ls_pending_launch_pop(&top));
    struct ls_launch launch =
        ls_hip_launch(dim3_of(top.grid), dim3_of(top.block), top.shared_bytes, NULL);
    launch.packed = pending.argument_bytes ? pending.arguments : NULL;
    launch.packed_bytes = pending.argument_bytes;
    pending.argument_bytes = 0;
    return ls_recode(launch_kernel(kernel, launch, top.stream, (struct timing){0}), LS_STALE_HANDLE,
                     LS_INVALID_VALUE);
}
