/* occupancy.h: how many blocks of a kernel a device holds at once. It follows from the profile, and
 * is what bounds a cooperative launch. */
#ifndef LS_OCCUPANCY_H
#define LS_OCCUPANCY_H

#include "runtime/core/module.h"

/* The most threads in a block of this kernel. */
uint32_t ls_kernel_max_threads(const struct ls_kernel *kernel);

/* The most shared memory, static and dynamic together. Where the profile lets a kernel opt in to
 * more, this follows what the program has set for the function. */
uint32_t ls_kernel_max_shared(const struct ls_kernel *kernel);

/* The most dynamic shared memory beside the kernel's static. */
uint32_t ls_kernel_max_dynamic_shared(const struct ls_kernel *kernel);

/* For one compute unit. 0 if such a block cannot run. */
uint32_t ls_occupancy_blocks(const struct ls_kernel *kernel, uint32_t threads,
                             size_t dynamic_shared_bytes);

/* The largest of the block sizes that keep the most threads resident. A limit of 0 is none. */
uint32_t ls_occupancy_best_threads(const struct ls_kernel *kernel, uint32_t limit,
                                   size_t dynamic_shared_bytes);

/* The same, where `bytes_for`, unless it is NULL, gives the dynamic shared memory for each size. */
uint32_t ls_occupancy_best_threads_by(const struct ls_kernel *kernel, uint32_t limit,
                                      size_t dynamic_shared_bytes,
                                      size_t (*bytes_for)(int threads));

#endif
