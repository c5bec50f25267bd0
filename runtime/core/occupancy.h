/* occupancy.h: how many blocks of a kernel a device holds at once. It follows from the profile, and
 * is what bounds a cooperative launch. */
#ifndef LS_OCCUPANCY_H
#define LS_OCCUPANCY_H

#include "runtime/core/module.h"

/* The most threads in a block of this kernel. */
uint32_t ls_kernel_max_threads(const struct ls_kernel *kernel, const struct ls_device *device);

/* The most dynamic shared memory beside the kernel's static. */
uint32_t ls_kernel_max_dynamic_shared(const struct ls_kernel *kernel,
                                      const struct ls_device *device);

/* For one compute unit. 0 if such a block cannot run. */
uint32_t ls_occupancy_blocks(const struct ls_kernel *kernel, const struct ls_device *device,
                             uint32_t threads, size_t dynamic_shared_bytes);

/* The largest of the block sizes that keep the most threads resident. A limit of 0 is none. */
uint32_t ls_occupancy_best_threads(const struct ls_kernel *kernel, const struct ls_device *device,
                                   uint32_t limit, size_t dynamic_shared_bytes);

#endif
