/* memory.h: allocating, registering and freeing linear memory. */
#ifndef LS_MEMORY_H
#define LS_MEMORY_H

#include "runtime/core/allocation.h"
#include "runtime/core/command.h"

enum { LS_PITCH_ALIGNMENT = 256 };

/* Allocates what `wanted` describes, on the current device: its size and kind, and what else
 * should be recorded. Zero bytes give NULL. */
ls_status ls_memory_allocate(struct ls_allocation wanted, void **pointer);

/* Device memory whose rows are aligned. An empty box gives NULL and a pitch of 0. */
ls_status ls_memory_allocate_pitched(struct ls_extent extent, void **pointer, size_t *pitch);

/* Records a region's memory as the allocation that `wanted` describes. */
ls_status ls_memory_adopt(struct ls_region *region, struct ls_allocation wanted, void **pointer);

/* Of the current device. Either result may be NULL. */
ls_status ls_memory_get_info(size_t *free_bytes, size_t *total_bytes);

/* Waits for the memory's device first. NULL is accepted. */
ls_status ls_memory_free(void *pointer);

/* Finds the allocation that starts at `pointer`, if it is one that a program may free. */
ls_status ls_memory_find_freeable(const void *pointer, struct ls_allocation *found);

ls_status ls_memory_register(void *pointer, size_t size, uint32_t flags);
ls_status ls_memory_unregister(void *pointer);

/* Frees all that the program has allocated or registered in a context, or with 0, in none on the
 * device. Its work must be done. */
void ls_memory_reset(const struct ls_device *device, ls_handle context);

#endif
