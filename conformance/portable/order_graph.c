/* order_graph.c: a graph's nodes run in the order of its edges, however it was built.
 *
 * Each node adds one, and the stamps of the nodes before it, to its own. A node that runs early,
 * twice or never therefore spoils a stamp. */
#include "conformance/portable/work.h"

enum { MOST_NODES = 8 };

/* Bit i of `earlier[k]` is an edge from node i to node k. */
static const struct shape {
    const char *name;
    unsigned count, earlier[MOST_NODES];
} shapes[] = {
    {"chain", 5, {0, 1, 2, 4, 8}},
    {"fork", 5, {0, 1, 1, 1, 1}},
    {"join", 5, {0, 0, 0, 0, 15}},
    {"diamond", 4, {0, 1, 1, 6}},
    {"two_chains", 6, {0, 0, 1, 2, 4, 8}},
    {"ladder", 8, {0, 0, 3, 3, 12, 12, 48, 48}},
    {"long_and_short_arm", 6, {0, 1, 2, 4, 1, 24}},
};

/* Bit k makes node k a host function. */
static const struct mix {
    const char *name;
    unsigned on_host;
} mixes[] = {{"kernels", 0}, {"host_functions", 0xff}, {"both", 0x96}};

struct node {
    unsigned *stamps, index, earlier;
    bool on_host;
};

struct plan {
    unsigned count;
    struct node nodes[MOST_NODES];
    CUfunction kernel;
};

static void
stamp(void *argument)
{
    const struct node *node = argument;
    unsigned sum = 1;
    for (unsigned i = 0; node->earlier >> i; i++)
        if (node->earlier >> i & 1)
            sum += node->stamps[i];
    node->stamps[node->index] += sum;
}

static CUgraphNode
add_node(CUgraph graph, struct plan *plan, unsigned index, const CUgraphNode *after, size_t count)
{
    struct node *node = &plan->nodes[index];
    if (!node->on_host)
        return gpu_kernel_node(graph, after, count, plan->kernel,
                               ARGUMENTS(&node->stamps, &node->index, &node->earlier));
    CUgraphNode added = NULL;
    OK(cuGraphAddHostNode, &added, graph, after, count, &(CUDA_HOST_NODE_PARAMS){stamp, node});
    return added;
}

static CUgraph
empty_graph(void)
{
    CUgraph graph = NULL;
    OK(cuGraphCreate, &graph, 0);
    return graph;
}

static CUgraph
build_by_nodes(struct plan *plan)
{
    CUgraph graph = empty_graph();
    CUgraphNode nodes[MOST_NODES], after[MOST_NODES];
    for (unsigned k = 0; k < plan->count; k++) {
        size_t count = 0;
        for (unsigned i = 0; i < k; i++)
            if (plan->nodes[k].earlier >> i & 1)
                after[count++] = nodes[i];
        nodes[k] = add_node(graph, plan, k, count ? after : NULL, count);
    }
    return graph;
}

/* Backwards, so that the order of creation is no help. */
static CUgraph
build_by_edges(struct plan *plan)
{
    CUgraph graph = empty_graph();
    CUgraphNode nodes[MOST_NODES];
    for (unsigned k = plan->count; k-- > 0;)
        nodes[k] = add_node(graph, plan, k, NULL, 0);
    for (unsigned k = 0; k < plan->count; k++)
        for (unsigned i = 0; i < k; i++)
            if (plan->nodes[k].earlier >> i & 1)
                gpu_add_edge(graph, nodes[i], nodes[k]);
    return graph;
}

/* Each node has a stream, which forks from the origin and joins it again. */
static CUgraph
build_by_capture(struct plan *plan)
{
    static CUstream origin, streams[MOST_NODES];
    static CUevent begun, done[MOST_NODES];
    if (!origin) {
        origin = gpu_stream(CU_STREAM_NON_BLOCKING);
        begun = gpu_event(CU_EVENT_DISABLE_TIMING);
        for (unsigned k = 0; k < MOST_NODES; k++) {
            streams[k] = gpu_stream(CU_STREAM_NON_BLOCKING);
            done[k] = gpu_event(CU_EVENT_DISABLE_TIMING);
        }
    }
    OK(cuStreamBeginCapture, origin, CU_STREAM_CAPTURE_MODE_GLOBAL);
    OK(cuEventRecord, begun, origin);
    for (unsigned k = 0; k < plan->count; k++) {
        struct node *node = &plan->nodes[k];
        OK(cuStreamWaitEvent, streams[k], begun, 0);
        for (unsigned i = 0; i < k; i++)
            if (node->earlier >> i & 1)
                OK(cuStreamWaitEvent, streams[k], done[i], 0);
        if (node->on_host)
            OK(cuLaunchHostFunc, streams[k], stamp, node);
        else
            gpu_launch(plan->kernel, 1, 1, streams[k],
                       ARGUMENTS(&node->stamps, &node->index, &node->earlier));
        OK(cuEventRecord, done[k], streams[k]);
        OK(cuStreamWaitEvent, origin, done[k], 0);
    }
    CUgraph graph = NULL;
    OK(cuStreamEndCapture, origin, &graph);
    return graph;
}

static CUgraph
build_by_cloning(struct plan *plan)
{
    CUgraph original = build_by_edges(plan), clone = NULL;
    OK(cuGraphClone, &clone, original);
    OK(cuGraphDestroy, original);
    return clone;
}

static const struct builder {
    const char *name;
    CUgraph (*build)(struct plan *plan);
    bool as_child;
} builders[] = {
    {"nodes", build_by_nodes, false},     {"edges", build_by_edges, false},
    {"capture", build_by_capture, false}, {"clone", build_by_cloning, false},
    {"child", build_by_edges, true},
};

static void
expect_shape(CUgraph graph, const struct shape *shape)
{
    size_t nodes = 0, roots = 0, expected_roots = 0, expected_edges = 0;
    for (unsigned k = 0; k < shape->count; k++) {
        expected_roots += !shape->earlier[k];
        expected_edges += (size_t)__builtin_popcount(shape->earlier[k]);
    }
    OK(cuGraphGetNodes, graph, NULL, &nodes);
    OK(cuGraphGetRootNodes, graph, NULL, &roots);
    EXPECT_EQ(nodes, shape->count);
    EXPECT_EQ(roots, expected_roots);
    EXPECT_EQ(gpu_count_edges(graph), expected_edges);
}

PRODUCT3(order, a_graph_follows_its_edges, FROM_MANUAL, builders, builder, shapes, shape, mixes,
         mix)
{
    enum { LAUNCHES = 2 };
    unsigned *stamps = gpu_pinned_memory(MOST_NODES * sizeof *stamps), expected[MOST_NODES] = {0};
    struct plan plan = {.count = shape->count, .kernel = gpu_kernel("basic", "stamp")};
    for (unsigned k = 0; k < plan.count; k++)
        plan.nodes[k] = (struct node){stamps, k, shape->earlier[k], mix->on_host >> k & 1};

    CUgraph graph = builder->build(&plan);
    expect_shape(graph, shape);
    if (builder->as_child) {
        CUgraph child = graph;
        graph = empty_graph();
        OK(cuGraphAddChildGraphNode, &(CUgraphNode){0}, graph, NULL, 0, child);
        OK(cuGraphDestroy, child);
    }
    CUgraphExec executable = gpu_instantiate(graph);
    for (int launch = 0; launch < LAUNCHES; launch++) {
        OK(cuGraphLaunch, executable, NULL);
        for (unsigned k = 0; k < plan.count; k++)
            stamp(&(struct node){expected, k, shape->earlier[k], true});
    }
    OK(cuCtxSynchronize);
    for (unsigned k = 0; k < plan.count; k++)
        EXPECT_EQ(stamps[k], expected[k]);
    OK(cuGraphExecDestroy, executable);
}

static const struct captured {
    const char *name;
    const struct work *work;
} captured[] = {{"kernel", &writers[0]},
                {"copy", &writers[1]},
                {"2d_copy", &writers[2]},
                {"fill", &writers[3]},
                {"host_function", &writers[4]}};

PRODUCT(order, captured_work_waits_for_the_launch, FROM_MANUAL, capture_modes, mode, captured,
        writer)
{
    struct mailbox *box = new_mailbox();
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING);
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    CUgraph graph = NULL;
    OK(cuStreamBeginCapture, stream, mode->value);
    writer->work->submit(box, stream);
    OK(cuStreamIsCapturing, stream, &status);
    EXPECT_EQ(status, CU_STREAM_CAPTURE_STATUS_ACTIVE);
    OK(cuStreamEndCapture, stream, &graph);
    OK(cuCtxSynchronize);
    EXPECT_EQ(*box->slot, 0);

    CUgraphNode node = NULL;
    CUgraphNodeType type = (CUgraphNodeType)-1;
    OK(cuGraphGetNodes, graph, &node, &(size_t){1});
    OK(cuGraphNodeGetType, node, &type);
    EXPECT_EQ(type, writer->work->node);
    CUgraphExec executable = gpu_instantiate(graph);
    OK(cuGraphLaunch, executable, stream);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(*box->slot, MESSAGE);
    OK(cuStreamDestroy, stream);
}
