/* launch.c: everything about a launch that can be refused is refused here, on the calling thread.
 */
#include "runtime/core/launch.h"

#include "base/mapped.h"
#include "jit/services.h"
#include "runtime/core/occupancy.h"

#include <string.h>

/* Too large a product gives UINT64_MAX. */
static uint64_t
volume(const uint32_t size[3])
{
    uint64_t product;
    return __builtin_mul_overflow((uint64_t)size[0] * size[1], size[2], &product) ? UINT64_MAX
                                                                                  : product;
}

static ls_status
check_shape(const struct ls_profile *profile, const struct ls_launch *launch)
{
    const uint32_t *grid = launch->grid, *block = launch->block;
    if (volume(grid) == 0 || volume(block) == 0)
        return ls_fail(LS_INVALID_VALUE, "a grid of %u x %u x %u blocks of %u x %u x %u is empty",
                       grid[0], grid[1], grid[2], block[0], block[1], block[2]);
    if (volume(block) > profile->max_threads)
        return ls_fail(LS_BLOCK_TOO_LARGE, "a block of %u x %u x %u has more than %u threads",
                       block[0], block[1], block[2], profile->max_threads);
    for (int axis = 0; axis < 3; axis++) {
        if (block[axis] > profile->max_block[axis])
            return ls_fail(LS_BLOCK_TOO_LARGE, "a block has at most %u threads along %c, not %u",
                           profile->max_block[axis], "xyz"[axis], block[axis]);
        if (grid[axis] > profile->max_grid[axis])
            return ls_fail(LS_GRID_TOO_LARGE, "a grid has at most %u blocks along %c, not %u",
                           profile->max_grid[axis], "xyz"[axis], grid[axis]);
        if ((uint64_t)grid[axis] * block[axis] > profile->max_threads_along)
            return ls_fail(LS_GRID_TOO_LARGE, "%u blocks of %u threads along %c overflow 32 bits",
                           grid[axis], block[axis], "xyz"[axis]);
    }
    return LS_OK;
}

static ls_status
check_resources(const struct ls_device *device, const struct ls_kernel *kernel,
                const struct ls_launch *launch)
{
    const struct ls_kernel_info *info = kernel->info;
    uint32_t threads = (uint32_t)volume(launch->block);
    uint32_t shared_limit = ls_kernel_max_shared(kernel);
    if (info->shared_bytes > shared_limit ||
        launch->shared_bytes > ls_kernel_max_dynamic_shared(kernel))
        return ls_fail(LS_SHARED_TOO_LARGE,
                       "%u bytes of static and %zu of dynamic shared memory are more than %u",
                       info->shared_bytes, launch->shared_bytes, shared_limit);
    if (threads > ls_kernel_max_threads(kernel))
        return ls_fail(LS_BEYOND_LAUNCH_BOUNDS, "%u threads are beyond the launch bounds of %s, %u",
                       threads, info->display_name, info->max_threads);
    const uint32_t *required = info->required_block;
    if (required[0] && memcmp(required, launch->block, sizeof launch->block) != 0)
        return ls_fail(LS_BEYOND_LAUNCH_BOUNDS, "%s needs blocks of %u x %u x %u threads",
                       info->display_name, required[0], required[1], required[2]);
    if (!launch->cooperative)
        return LS_OK;

    uint32_t units = launch->unit_count ? launch->unit_count : device->unit_count;
    uint32_t resident = units * ls_occupancy_blocks(kernel, threads, launch->shared_bytes);
    if (volume(launch->grid) > resident)
        return ls_fail(LS_COOPERATIVE_TOO_LARGE, "only %u such blocks can be resident at once",
                       resident);
    return LS_OK;
}

size_t
ls_packed_bytes(const struct ls_kernel_info *info)
{
    if (info->argument_count == 0)
        return 0;
    const struct ls_argument *last = &info->arguments[info->argument_count - 1];
    return last->offset + last->size;
}

/* AMD's runtime ignores the size of a packed buffer, so programs get away with too small a one. It
 * is refused only if the bytes are not there to read. */
static ls_status
check_arguments(const struct ls_kernel_info *info, const struct ls_launch *launch)
{
    if (launch->arguments && launch->packed)
        return ls_fail(LS_INVALID_VALUE, "the arguments are given both one by one and packed");
    if (info->argument_count == 0)
        return LS_OK;
    if (launch->packed) {
        size_t needed = ls_packed_bytes(info);
        if (launch->packed_bytes < needed && !ls_is_mapped(launch->packed, needed))
            return ls_fail(LS_INVALID_VALUE, "%s takes %zu bytes of arguments, and %zu are given",
                           info->display_name, needed, launch->packed_bytes);
        return LS_OK;
    }
    for (uint32_t i = 0; i < info->argument_count; i++)
        if (!launch->arguments || !launch->arguments[i])
            return ls_fail(LS_INVALID_VALUE, "argument %u of %s is missing", i, info->display_name);
    return LS_OK;
}

static ls_status
copy_arguments(const struct ls_kernel_info *info, const struct ls_launch *launch,
               struct ls_command *command)
{
    char *buffer = ls_command_reserve(command, info->argument_bytes, info->argument_alignment);
    if (!buffer)
        return ls_fail_no_memory();
    memset(buffer, 0, info->argument_bytes);
    for (uint32_t i = 0; i < info->argument_count; i++) {
        const struct ls_argument *argument = &info->arguments[i];
        const void *value =
            launch->packed ? (const char *)launch->packed + argument->offset : launch->arguments[i];
        memcpy(buffer + argument->offset, value, argument->size);
    }
    return LS_OK;
}

ls_status
ls_launch_command(struct ls_device *device, const struct ls_launch *launch,
                  struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_LAUNCH);
    struct ls_kernel kernel;
    struct ls_grid *grid = &command->launch;
    LS_TRY(check_shape(device->profiles[launch->function->vendor], launch));
    LS_TRY(ls_function_resolve(launch->function, device, &kernel));
    LS_TRY(check_resources(device, &kernel, launch));
    LS_TRY(check_arguments(kernel.info, launch));
    LS_TRY(ls_kernel_code(&kernel, launch->block, &grid->code));
    LS_TRY(copy_arguments(kernel.info, launch, command));

    memcpy(grid->grid, launch->grid, sizeof grid->grid);
    memcpy(grid->block, launch->block, sizeof grid->block);
    grid->dynamic_shared_bytes = (uint32_t)launch->shared_bytes;
    grid->stack_bytes = launch->stack_bytes
                            ? launch->stack_bytes
                            : atomic_load_explicit(&device->stack_bytes, memory_order_relaxed);
    grid->cooperative = launch->cooperative;
    grid->data = kernel.data;
    grid->profile = kernel.profile;
    grid->device = &device->services;
    command->holds[0] = ls_retain(launch->function);
    return LS_OK;
}

ls_status
ls_launch_read_extra(struct ls_launch *launch, void *const *extra, const void *end)
{
    enum { KEY_OF_BUFFER = 1, KEY_OF_SIZE = 2 };
    for (; extra && extra[0] != end; extra += 2) {
        if ((uintptr_t)extra[0] == KEY_OF_BUFFER)
            launch->packed = extra[1];
        else if ((uintptr_t)extra[0] == KEY_OF_SIZE && extra[1])
            launch->packed_bytes = *(const size_t *)extra[1];
        else
            return ls_fail(LS_INVALID_VALUE, "the list `extra` has a bad entry, %p", extra[0]);
    }
    return LS_OK;
}

struct joint_launch {
    struct ls_object object;
    uint64_t arrivals;
    struct ls_multi_grid views[LS_MAX_DEVICES];
};

ls_status
ls_launch_join(struct ls_command *const *commands, size_t count)
{
    static const struct ls_class joint_class = {"launch on several devices", NULL};
    LS_SCOPED struct joint_launch *joint = ls_object_create(&joint_class, sizeof *joint);
    if (!joint)
        return ls_fail_no_memory();

    uint64_t threads = 0;
    for (size_t i = 0; i < count; i++) {
        joint->views[i] = (struct ls_multi_grid){.rank = (uint32_t)i,
                                                 .count = (uint32_t)count,
                                                 .first_thread = threads,
                                                 .arrivals = &joint->arrivals};
        threads += volume(commands[i]->launch.grid) * volume(commands[i]->launch.block);
    }
    for (size_t i = 0; i < count; i++) {
        joint->views[i].threads = threads;
        commands[i]->launch.multi_grid = &joint->views[i];
        commands[i]->holds[1] = ls_retain(joint);
    }
    return LS_OK;
}
