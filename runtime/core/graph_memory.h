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

/* The bytes that have pages, now and at most. */
void ls_graph_memory_usage(const struct ls_device *device, size_t *now, size_t *peak);
void ls_graph_memory_reset_peak(const struct ls_device *device);

/* Gives back the pages of all that is freed and no longer in use. */
void ls_graph_memory_trim(const struct ls_device *device);

#endif
