/* graph_memory.h: memory that graphs allocate.
 *
 * The address is fixed when the node is made, so that other nodes can use it. A launch puts pages
 * behind it. They stay after a free, for the next launch, until the device is trimmed. */
#ifndef LS_GRAPH_MEMORY_H
#define LS_GRAPH_MEMORY_H

#include "runtime/core/work.h"

/* Gives work of the kind LS_WORK_ALLOCATE its address. */
ls_status ls_graph_memory_reserve(struct ls_work *work, struct ls_device *device, size_t size);

/* Makes the work that frees an address. Each address may have one such work at a time. Unless `any`
 * is set, it must be one that a graph allocates. */
ls_status ls_graph_memory_free_work(void *address, bool any, struct ls_work **work);

/* The size that was asked for, or 0. */
size_t ls_graph_memory_size(const void *address);

/* These three follow the order of calls, not that of the work in streams. Without a stream, the
 * caller must have waited for the device. */
bool ls_graph_memory_is_allocated(const void *address);
ls_status ls_graph_memory_allocate(void *address, struct ls_stream *stream);
ls_status ls_graph_memory_free(void *address, struct ls_stream *stream);

/* The bytes of a device that have pages, now and at most. All vendors use these values. Memory
 * counts as used until it is trimmed, so the used and the reserved amounts are the same. */
enum ls_graph_memory_figure {
    LS_GRAPH_MEMORY_USED,
    LS_GRAPH_MEMORY_USED_PEAK,
    LS_GRAPH_MEMORY_RESERVED,
    LS_GRAPH_MEMORY_RESERVED_PEAK,
};

ls_status ls_graph_memory_get(int device, enum ls_graph_memory_figure figure, uint64_t *bytes);

/* Only the peaks can be set, and only to 0. */
ls_status ls_graph_memory_set(int device, enum ls_graph_memory_figure figure,
                              const uint64_t *bytes);

/* Gives back the pages of all that is freed and no longer in use. */
void ls_graph_memory_trim(const struct ls_device *device);

#endif
