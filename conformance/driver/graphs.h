/* graphs.h: what the cases of graphs and of capture need. A helper that fails ends the case. */
#ifndef LS_CONFORMANCE_DRIVER_GRAPHS_H
#define LS_CONFORMANCE_DRIVER_GRAPHS_H

#include "conformance/driver/support.h"

CUcontext primary_context(void);
CUevent timed_event(void);
CUfunction digit_kernel(void);

/* Zeroed memory. */
CUdeviceptr new_numbers(size_t count);
int *pinned_number(void);

CUgraph new_graph(void);

/* `after` may be NULL. */
CUgraphNode add_empty(CUgraph graph, CUgraphNode after);
CUgraphNode add_any(CUgraph graph, CUgraphNode after, CUgraphNodeParams *parameters);

/* One thread of a kernel. */
CUDA_KERNEL_NODE_PARAMS one_thread(CUfunction function, void **arguments);

/* A node that does `*number = *number * 10 + digit`. */
CUgraphNode add_digit(CUgraph graph, CUgraphNode after, CUdeviceptr number, int digit);

CUDA_MEMCPY3D range_copy(CUdeviceptr to, CUdeviceptr from, size_t bytes);

CUgraphExec instantiate(CUgraph graph);

/* Launches the executable graph, and waits for it. */
void run_graph(CUgraphExec executable);

CUstream capturing_stream(CUstreamCaptureMode mode);
CUgraph end_capture(CUstream stream);

size_t count_nodes(CUgraph graph);
size_t count_edges(CUgraph graph);
CUgraphNode first_node(CUgraph graph);
CUgraphNodeType type_of_node(CUgraphNode node);

#endif
