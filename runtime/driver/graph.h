/* graph.h: what the files of the nodes share. core/node_target.h explains targets. */
#ifndef LS_DRIVER_GRAPH_H
#define LS_DRIVER_GRAPH_H

#include "runtime/core/node_target.h"
#include "runtime/driver/driver.h"

static inline struct ls_handles
ls_cu_nodes(const CUgraphNode *nodes, const CUgraphEdgeData *edges, size_t count)
{
    _Static_assert(sizeof *edges == sizeof(struct ls_edge), "edges need no conversion");
    return (struct ls_handles){(const ls_handle *)nodes, count, (const struct ls_edge *)edges};
}

/* Defines the three calls of a type of node, over `put(target, parameters)`. */
#define LS_CU_NODE_CALLS(add, set, set_in_executable, type, put)                                   \
    ls_status add(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count, \
                  type parameters)                                                                 \
    {                                                                                              \
        return put(ls_new_node(node, graph, dependencies, count), parameters);                     \
    }                                                                                              \
    ls_status set(CUgraphNode node, type parameters)                                               \
    {                                                                                              \
        return put(ls_old_node(node), parameters);                                                 \
    }                                                                                              \
    ls_status set_in_executable(CUgraphExec executable, CUgraphNode node, type parameters)         \
    {                                                                                              \
        return put(ls_executable_node(executable, node), parameters);                              \
    }

/* The same, over `put(target, parameters, context)`. A node that is changed in its graph is of the
 * current context. */
#define LS_CU_NODE_CALLS_IN_CONTEXT(add, set, set_in_executable, type, put)                        \
    ls_status add(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count, \
                  type parameters, CUcontext context)                                              \
    {                                                                                              \
        return put(ls_new_node(node, graph, dependencies, count), parameters, context);            \
    }                                                                                              \
    ls_status set(CUgraphNode node, type parameters)                                               \
    {                                                                                              \
        return put(ls_old_node(node), parameters, NULL);                                           \
    }                                                                                              \
    ls_status set_in_executable(CUgraphExec executable, CUgraphNode node, type parameters,         \
                                CUcontext context)                                                 \
    {                                                                                              \
        return put(ls_executable_node(executable, node), parameters, context);                     \
    }

/* Work for a node of that type in a context, or with NULL, in the current one. Its description is
 * a copy of the parameters. */
ls_status ls_cu_work(CUgraphNodeType type, const void *parameters, size_t bytes, CUcontext context,
                     struct ls_work **work);

/* Both fail if the node is of another type. The reference is the caller's. */
ls_status ls_cu_put_work(struct ls_node_target target, struct ls_work *work);
ls_status ls_cu_node_work(CUgraphNode node, CUgraphNodeType type, struct ls_work **work);

ls_status ls_cu_put_kernel(struct ls_node_target target, const CUDA_KERNEL_NODE_PARAMS *parameters);
ls_status ls_cu_put_copy(struct ls_node_target target, const CUDA_MEMCPY3D *parameters,
                         CUcontext context);
ls_status ls_cu_put_fill(struct ls_node_target target, const CUDA_MEMSET_NODE_PARAMS *parameters,
                         CUcontext context);
ls_status ls_cu_put_allocation(struct ls_node_target target,
                               CUDA_MEM_ALLOC_NODE_PARAMS *parameters);
ls_status ls_cu_put_free(struct ls_node_target target, CUdeviceptr address);
ls_status ls_cu_put_signals(struct ls_node_target target,
                            const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *parameters);
ls_status ls_cu_put_waits(struct ls_node_target target,
                          const CUDA_EXT_SEM_WAIT_NODE_PARAMS *parameters);
ls_status ls_cu_put_batch(struct ls_node_target target,
                          const CUDA_BATCH_MEM_OP_NODE_PARAMS *parameters);

/* MUSA's own. */
ls_status ls_cu_put_transfer(struct ls_node_target target,
                             const CUDA_MEM_TRANSFER_NODE_PARAMS *parameters, CUcontext context);
ls_status ls_cu_put_atomic(struct ls_node_target target,
                           const CUDA_MEM_ATOMIC_NODE_PARAMS *parameters, CUcontext context);
ls_status ls_cu_put_atomic_value(struct ls_node_target target,
                                 const CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *parameters,
                                 CUcontext context);
ls_status ls_cu_put_wait_write(struct ls_node_target target,
                               const CUDA_MEM_WAIT_WRITE_NODE_PARAMS *parameters,
                               CUcontext context);

#endif
