/* gpu.h: the adapter under the portable cases.
 *
 * They are written in the spelling of CUDA's driver API, which the back end turns into MUSA's. For
 * HIP they are compiled again, with as_hip.h. The few calls whose arguments differ are functions
 * here. Each helper starts the library if need be, and ends the case if it fails. */
#ifndef LS_CONFORMANCE_PORTABLE_GPU_H
#define LS_CONFORMANCE_PORTABLE_GPU_H

#include "conformance/common.h"

#ifdef LS_PORTABLE_HIP
#include "conformance/portable/as_hip.h"
#else
#include <cuda.h>
#endif

#include <stdint.h>
#include <string.h>

/* A pointer as the API takes it. */
#define DEV(pointer) ((CUdeviceptr)(pointer))

void gpu_start(void);
int gpu_attribute(CUdevice_attribute attribute);

/* Zeroed memory. Kernels and the host can both use pinned memory. */
void *gpu_device_memory(size_t size);
void *gpu_pinned_memory(size_t size);

/* Between any two kinds of memory. The first is complete when it returns. */
void gpu_copy(void *to, const void *from, size_t size);
void gpu_copy_async(void *to, const void *from, size_t size, CUstream stream);
/* A whole array, to or from rows that have no gaps. */
void gpu_copy_array(CUarray array, void *host, size_t row_size, size_t height, size_t depth,
                    bool to_array);

CUstream gpu_stream(unsigned flags);
CUevent gpu_event(unsigned flags);
void gpu_wait_for_value(CUstream stream, void *word, size_t size, uint64_t value, unsigned flags);

/* `file` is the name of a .cu file in this folder. */
CUmodule gpu_module(const char *file);
CUfunction gpu_kernel(const char *file, const char *name);
void gpu_launch(CUfunction kernel, unsigned blocks, unsigned threads, CUstream stream,
                void **arguments);
/* Launches, and waits. */
void gpu_run(CUfunction kernel, unsigned blocks, unsigned threads, void **arguments);

/* A launch of one thread. */
CUgraphNode gpu_kernel_node(CUgraph graph, const CUgraphNode *after, size_t count,
                            CUfunction kernel, void **arguments);
void gpu_add_edge(CUgraph graph, CUgraphNode from, CUgraphNode to);
size_t gpu_count_edges(CUgraph graph);
/* Destroys the graph. */
CUgraphExec gpu_instantiate(CUgraph graph);
/* Gives the code. */
int gpu_update(CUgraphExec executable, CUgraph graph);

/* Numbers that look random, and are the same in every run. */
uint64_t scramble(uint64_t number);

/* Counts the results of a case that has too many for a check each. */
struct tally {
    size_t judged, wrong;
};

/* The first few that are wrong are described, as by printf. */
void tally(struct tally *results, bool is_right, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void expect_all_right(struct tally results);

#endif
