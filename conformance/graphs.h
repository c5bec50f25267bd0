/* graphs.h: what the cases of graphs and capture share. */
#ifndef LS_CONFORMANCE_GRAPHS_H
#define LS_CONFORMANCE_GRAPHS_H

#include "conformance/support.h"

hipGraph_t new_graph(void);
hipGraphExec_t instantiate(hipGraph_t graph);
size_t node_count(hipGraph_t graph);

/* Both wait until it has run. */
void run_executable(hipGraphExec_t executable);
void run_graph(hipGraph_t graph);

/* For `*number = *number * 10 + digit`. The parameters are valid until the next call. */
hipKernelNodeParams *digit_params(int *number, int digit);

/* `after` may be NULL. */
hipGraphNode_t add_digit(hipGraph_t graph, hipGraphNode_t after, int *number, int digit);
hipGraphNode_t add_empty(hipGraph_t graph, hipGraphNode_t after);

/* A host function that adds 1 to an int. */
void count_call(void *count);

#endif
