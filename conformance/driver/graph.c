/* graph.c: the structure of graphs, executable graphs and their updates, and user objects. */
#include "conformance/driver/graphs.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

CASE(graph, lists_its_nodes_by_age, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUgraphNode a = add_empty(graph, NULL), b = add_empty(graph, NULL), c = add_empty(graph, a);
    CUgraphNode found[4] = {a, a, a, a}, from[4];
    size_t count = 4;
    OK(cuGraphAddDependencies, graph, &b, &a, 1);
    OK(cuGraphGetNodes, graph, found, &count);
    EXPECT(count == 3 && found[0] == a && found[1] == b && found[2] == c && found[3] == NULL);
    count = 2;
    OK(cuGraphGetNodes, graph, found, &count);
    EXPECT_EQ(count, 2);
    OK(cuGraphGetRootNodes, graph, found, &count);
    EXPECT(count == 1 && found[0] == b);
    OK(cuGraphNodeGetDependencies, a, found, &count);
    EXPECT(found[0] == b);
    OK(cuGraphNodeGetDependentNodes, a, found, &count);
    EXPECT(found[0] == c);
    OK(cuGraphRemoveDependencies, graph, &b, &a, 1);
    count = 4;
    OK(cuGraphGetEdges, graph, from, found, &count);
    EXPECT(count == 1 && from[0] == a && found[0] == c);
    OK(cuGraphDestroyNode, a);
    EXPECT_EQ(count_nodes(graph), 2);
    EXPECT_EQ(count_edges(graph), 0);

    count = 0;
    GIVES(CUDA_ERROR_INVALID_VALUE, cuGraphGetNodes, graph, found, &count);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuGraphGetRootNodes, graph, found, &count);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuGraphNodeGetDependencies, b, found, &count);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuGraphGetEdges, graph, from, found, &count);
    count = 1;
    INVALID(cuGraphGetEdges, graph, from, NULL, &count);
    INVALID(cuGraphNodeGetDependentNodes, NULL, found, &count);
    INVALID(cuGraphNodeGetType, NULL, &(CUgraphNodeType){0});
    INVALID(cuGraphDestroyNode, NULL);
    OK(cuGraphDestroy, graph);
    INVALID(cuGraphDestroy, NULL);
    INVALID(cuGraphCreate, &graph, 1);
}

CASE(graph, refuses_wrong_edges, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUgraphNode a = add_empty(graph, NULL), b = add_empty(graph, a), node;
    CUgraphNode foreign = add_empty(new_graph(), NULL);
    INVALID(cuGraphAddDependencies, graph, &a, &b, 1);
    INVALID(cuGraphAddDependencies, graph, &a, &a, 1);
    INVALID(cuGraphAddDependencies, graph, &a, &foreign, 1);
    INVALID(cuGraphRemoveDependencies, graph, &b, &a, 1);
    INVALID(cuGraphAddEmptyNode, &node, graph, (CUgraphNode[]){a, a}, 2);
    INVALID(cuGraphAddEmptyNode, &node, graph, &foreign, 1);
    INVALID(cuGraphAddEmptyNode, &node, graph, NULL, 1);
    GIVES(CUDA_SUCCESS, cuGraphAddDependencies, graph, NULL, NULL, 0);
    EXPECT_EQ(count_nodes(graph), 2);

    CUgraphExec executable;
    CUDA_GRAPH_INSTANTIATE_PARAMS parameters = {0};
    OK(cuGraphAddDependencies, graph, &b, &a, 1);
    INVALID(cuGraphInstantiateWithFlags, &executable, graph, 0);
    INVALID(cuGraphInstantiate_v2, &executable, graph, NULL, NULL, 0);
    INVALID(cuGraphInstantiateWithParams, &executable, graph, &parameters);
    EXPECT_EQ(parameters.result_out, CUDA_GRAPH_INSTANTIATE_INVALID_STRUCTURE);
}

static const struct {
    const char *name;
    CUgraphEdgeData data;
    bool between_kernels, to_empty, from_empty;
} edges[] = {
    {"programmatic_from_the_end", {.type = 1}, false, false, false},
    {"programmatic_port", {.from_port = 1, .type = 1}, true, false, false},
    {"launch_order", {.from_port = 2, .type = 1}, true, false, false},
    {"ordinary_from_launch_order", {.from_port = 2}, true, true, false},
    {"ordinary_from_programmatic_port", {.from_port = 1}, false, false, false},
    {"unknown_port", {.from_port = 3, .type = 1}, false, false, false},
    {"unknown_type", {.type = 2}, false, false, false},
    {"to_a_port", {.to_port = 1}, false, false, false},
    {"reserved", {.reserved = {1}}, false, false, false},
};

TABLE(graph, an_edge_has_the_data_that_suits_its_ends, FROM_HARDWARE, edges)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUgraphNode a = add_digit(graph, NULL, number, 1), b = add_digit(graph, NULL, number, 2);
    CUgraphNode empty = add_empty(graph, NULL);
    GIVES(!row->between_kernels, cuGraphAddDependencies_v2, graph, &a, &b, &row->data, 1);
    GIVES(!row->to_empty, cuGraphAddDependencies_v2, graph, &a, &empty, &row->data, 1);
    GIVES(!row->from_empty, cuGraphAddDependencies_v2, graph, &empty, &b, &row->data, 1);
    EXPECT_EQ(count_edges(graph), row->between_kernels + row->to_empty + row->from_empty);
}

CASE(graph, the_data_of_an_edge_is_never_lost, FROM_HARDWARE)
{
    CUgraph graph = new_graph(), clone;
    CUdeviceptr number = new_numbers(1);
    CUgraphNode a = add_digit(graph, NULL, number, 1), b = add_digit(graph, NULL, number, 2);
    CUgraphNode from, to;
    CUgraphEdgeData data = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                            .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC},
                    found[3] = {0};
    size_t count = 1;
    OK(cuGraphAddDependencies_v2, graph, &a, &b, &data, 1);
    OK(cuGraphClone, &clone, graph);
    OK(cuGraphGetEdges_v2, clone, &from, &to, &found[0], &count);
    OK(cuGraphNodeGetDependencies_v2, b, &from, &found[1], &count);
    OK(cuGraphNodeGetDependentNodes_v2, a, &to, &found[2], &count);
    EXPECT(found[0].type == 1 && found[1].type == 1 && found[2].type == 1);
    GIVES(CUDA_ERROR_LOSSY_QUERY, cuGraphGetEdges_v2, graph, &from, &to, NULL, &count);
    GIVES(CUDA_ERROR_LOSSY_QUERY, cuGraphNodeGetDependencies_v2, b, &from, NULL, &count);
    GIVES(CUDA_ERROR_LOSSY_QUERY, cuGraphNodeGetDependentNodes_v2, a, &to, NULL, &count);
    GIVES(CUDA_ERROR_LOSSY_QUERY, cuGraphGetEdges, graph, &from, &to, &count);
    OK(cuGraphRemoveDependencies_v2, graph, &a, &b, NULL, 1);
    INVALID(cuGraphRemoveDependencies_v2, graph, &a, &b, &data, 1);
}

CASE(graph, a_clone_is_its_own, FROM_HARDWARE)
{
    CUgraph graph = new_graph(), clone;
    CUdeviceptr number = new_numbers(1);
    CUgraphNode first = add_digit(graph, NULL, number, 1), twin;
    OK(cuGraphClone, &clone, graph);
    OK(cuGraphNodeFindInClone, &twin, first, clone);
    add_digit(clone, twin, number, 2);
    INVALID(cuGraphNodeFindInClone, &twin, add_digit(graph, first, number, 3), clone);
    INVALID(cuGraphNodeFindInClone, &twin, first, graph);
    OK(cuGraphDestroy, graph);
    run_graph(instantiate(clone));
    EXPECT_EQ(read_int(number), 12);
    INVALID(cuGraphClone, &clone, NULL);
}

CASE(graph, is_drawn, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    add_empty(graph, add_digit(graph, NULL, new_numbers(1), 1));
    char path[32], text[4096] = "";
    int file = memfd_create("dot", MFD_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    OK(cuGraphDebugDotPrint, graph, path, CU_GRAPH_DEBUG_DOT_FLAGS_VERBOSE);
    REQUIRE(read(file, text, sizeof text - 1) > 0);
    EXPECT(strstr(text, "digraph") && strstr(text, "append_digit") && strstr(text, "->"));
    GIVES(CUDA_ERROR_OPERATING_SYSTEM, cuGraphDebugDotPrint, graph, "/none/none", 0);
}

CASE(executable, runs_as_it_was_instantiated, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    run_graph(instantiate(graph));
    CUgraphNode first = add_digit(graph, NULL, number, 1), empty = add_empty(graph, first);
    CUgraphNode second = add_digit(graph, empty, number, 2);
    CUgraphExec executable;
    OK(cuGraphInstantiate_v2, &executable, graph, NULL, NULL, 0);
    CUgraphNode later = add_digit(graph, second, number, 3);
    unsigned enabled = 1;
    OK(cuGraphUpload, executable, NULL);
    OK(cuGraphNodeSetEnabled, executable, first, 0);
    OK(cuGraphNodeGetEnabled, executable, first, &enabled);
    EXPECT_EQ(enabled, 0);
    run_graph(executable);
    OK(cuGraphNodeSetEnabled, executable, first, 1);
    INVALID(cuGraphNodeSetEnabled, executable, empty, 0);
    INVALID(cuGraphNodeGetEnabled, executable, later, &enabled);
    OK(cuGraphDestroy, graph);
    OK(cuGraphLaunch, executable, NULL);
    OK(cuGraphExecDestroy, executable);
    EXPECT_EQ(read_int(number), 212);
    INVALID(cuGraphLaunch, NULL, NULL);
    INVALID(cuGraphUpload, NULL, NULL);
    INVALID(cuGraphExecDestroy, NULL);
}

static const struct {
    const char *name;
    unsigned flags;
    CUresult alone, with_parameters;
} flag_sets[] = {
    {"auto_free", 1, CUDA_SUCCESS, CUDA_SUCCESS},
    {"upload", 2, CUDA_ERROR_INVALID_VALUE, CUDA_SUCCESS},
    {"device_launch", 4, CUDA_SUCCESS, CUDA_SUCCESS},
    {"priorities", 8, CUDA_SUCCESS, CUDA_SUCCESS},
    {"auto_free_on_the_device", 5, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_INVALID_VALUE},
    {"unknown", 1 << 20, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_INVALID_VALUE},
};

TABLE(executable, keeps_its_flags, FROM_HARDWARE, flag_sets)
{
    CUgraph graph = new_graph();
    add_digit(graph, NULL, new_numbers(1), 1);
    CUgraphExec executable = NULL;
    CUDA_GRAPH_INSTANTIATE_PARAMS parameters = {.flags = row->flags};
    cuuint64_t flags = 0;
    if (GIVES(row->alone, cuGraphInstantiateWithFlags, &executable, graph, row->flags) &&
        !row->alone)
        OK(cuGraphExecDestroy, executable);
    executable = NULL;
    GIVES(row->with_parameters, cuGraphInstantiateWithParams, &executable, graph, &parameters);
    GIVES(row->with_parameters, cuGraphExecGetFlags, executable, &flags);
    EXPECT_EQ(flags, row->with_parameters ? 0 : row->flags & 5);
}

/* The launch that comes second waits for the first, which its stream holds up. */
CASE(executable, never_runs_beside_itself, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUstream first = new_stream(CU_STREAM_NON_BLOCKING),
             second = new_stream(CU_STREAM_NON_BLOCKING);
    add_digit(graph, NULL, number, 1);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    sem_t gate;
    close_gate(&gate, first);
    OK(cuGraphLaunch, executable, first);
    OK(cuGraphLaunch, executable, second);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, second);
    sem_post(&gate);
    EXPECT_EQ(read_int(number), 111);
}

enum change { ARGUMENTS_ONLY, EXTRA_NODE, MOVED_EDGE, OTHER_TYPE, COOPERATIVE, TALLER_FILL };

/* Two kernels in a row, and a fill after the second. */
static CUgraph
graph_with(enum change change, CUdeviceptr numbers, int digit)
{
    CUgraph graph = new_graph();
    CUgraphNode first = add_digit(graph, NULL, numbers, 1), fill;
    CUgraphNode second =
        change == OTHER_TYPE ? add_empty(graph, first) : add_digit(graph, first, numbers, digit);
    CUDA_MEMSET_NODE_PARAMS rows = {numbers + 4, 8, 0, 4, 1, change == TALLER_FILL ? 3 : 2};
    OK(cuGraphAddMemsetNode, &fill, graph, change == MOVED_EDGE ? &first : &second, 1, &rows,
       primary_context());
    if (change == EXTRA_NODE)
        add_empty(graph, fill);
    if (change == COOPERATIVE)
        OK(cuGraphKernelNodeSetAttribute, second, CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE,
           &(CUkernelNodeAttrValue){.cooperative = 1});
    return graph;
}

static const struct {
    const char *name;
    enum change change;
    CUgraphExecUpdateResult result;
    bool names_a_node;
} updates[] = {
    {"arguments", ARGUMENTS_ONLY, CU_GRAPH_EXEC_UPDATE_SUCCESS, false},
    {"extra_node", EXTRA_NODE, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, false},
    {"moved_edge", MOVED_EDGE, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, true},
    {"other_type", OTHER_TYPE, CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED, true},
    {"cooperative", COOPERATIVE, CU_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED, true},
    {"taller_fill", TALLER_FILL, CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED, true},
};

TABLE(executable, is_updated_wholly_or_not_at_all, FROM_HARDWARE, updates)
{
    begin();
    CUdeviceptr numbers = new_numbers(8);
    CUgraphExec executable = instantiate(graph_with(ARGUMENTS_ONLY, numbers, 2));
    CUgraphExecUpdateResultInfo info;
    GIVES(row->result ? CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE : CUDA_SUCCESS, cuGraphExecUpdate_v2,
          executable, graph_with(row->change, numbers, 3), &info);
    EXPECT_EQ(info.result, row->result);
    EXPECT_EQ(info.errorNode != NULL, row->names_a_node);
    run_graph(executable);
    EXPECT_EQ(read_int(numbers), row->result ? 12 : 13);
}

CASE(executable, is_updated_by_the_first_form, FROM_HARDWARE | ONLY_CUDA)
{
    begin();
    CUdeviceptr numbers = new_numbers(8);
    CUgraph graph = graph_with(ARGUMENTS_ONLY, numbers, 2);
    CUgraphExec executable = instantiate(graph);
    CUgraphNode node;
    CUgraphExecUpdateResult result;
    OK(cuGraphExecUpdate, executable, graph, &node, &result);
    GIVES(CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE, cuGraphExecUpdate, executable,
          graph_with(EXTRA_NODE, numbers, 2), &node, &result);
    EXPECT(result != CU_GRAPH_EXEC_UPDATE_SUCCESS);
}

static void
post(void *semaphore)
{
    sem_post(semaphore);
}

CASE(user_object, lives_as_long_as_its_graph_and_executables, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUuserObject object;
    sem_t ended;
    REQUIRE(sem_init(&ended, 0, 0) == 0);
    INVALID(cuUserObjectCreate, &object, &ended, post, 1, 0);
    INVALID(cuUserObjectCreate, &object, &ended, post, 0, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    OK(cuUserObjectCreate, &object, &ended, post, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    INVALID(cuUserObjectRetain, object, 0);
    INVALID(cuUserObjectRelease, NULL, 1);
    OK(cuUserObjectRetain, object, 2);
    OK(cuUserObjectRelease, object, 3);
    EXPECT(sem_wait(&ended) == 0);

    OK(cuUserObjectCreate, &object, &ended, post, 2, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    INVALID(cuGraphRetainUserObject, graph, object, 1, 2);
    INVALID(cuGraphReleaseUserObject, graph, object, 0);
    OK(cuGraphRetainUserObject, graph, object, 2, CU_GRAPH_USER_OBJECT_MOVE);
    OK(cuGraphReleaseUserObject, graph, object, 1);
    CUgraphExec executable = instantiate(graph);
    OK(cuGraphDestroy, graph);
    run_graph(executable);
    EXPECT(sem_trywait(&ended) != 0);
    OK(cuGraphExecDestroy, executable);
    OK(cuCtxSynchronize);
    EXPECT(sem_wait(&ended) == 0);
}

CASE(graph, is_built_without_a_context, FROM_HARDWARE)
{
    CUgraph graph, clone;
    CUgraphNode node;
    CUgraphExec executable;
    OK(cuInit, 0);
    OK(cuGraphCreate, &graph, 0);
    GIVES(CUDA_SUCCESS, cuGraphAddEmptyNode, &node, graph, NULL, 0);
    GIVES(CUDA_SUCCESS, cuGraphAddHostNode, &node, graph, NULL, 0,
          &(CUDA_HOST_NODE_PARAMS){post, NULL});
    GIVES(CUDA_SUCCESS, cuGraphClone, &clone, graph);
    GIVES(CUDA_SUCCESS, cuGraphAddChildGraphNode, &node, graph, NULL, 0, clone);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuGraphInstantiateWithFlags, &executable, graph, 0);
    EXPECT_EQ(count_nodes(graph), 3);
}
