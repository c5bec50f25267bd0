/* launch.h: turns a request to run a kernel into a command. */
#ifndef LS_LAUNCH_H
#define LS_LAUNCH_H

#include "runtime/core/command.h"
#include "runtime/core/module.h"

struct ls_launch {
    struct ls_function *function;
    uint32_t grid[3], block[3];
    size_t shared_bytes; /* dynamic */
    bool cooperative;
    uint32_t unit_count, stack_bytes; /* of a context; 0 for those of the device */

    /* The arguments are a pointer to each, or all of them laid out in one buffer. */
    void *const *arguments;
    const void *packed;
    size_t packed_bytes;
};

/* Checks the launch, compiles the kernel if need be, and copies the arguments. After a failure the
 * command holds nothing. */
ls_status ls_launch_command(struct ls_device *device, const struct ls_launch *launch,
                            struct ls_command *command);

/* Where the last argument ends. */
size_t ls_packed_bytes(const struct ls_kernel_info *info);

/* Takes the packed arguments from the list of keys and values that all vendors call `extra`. It
 * may be NULL. They differ only in the key that ends it. */
ls_status ls_launch_read_extra(struct ls_launch *launch, void *const *extra, const void *end);

/* Lets the grids of cooperative launches on several devices synchronize with one another. */
ls_status ls_launch_join(struct ls_command *const *commands, size_t count);

#endif
