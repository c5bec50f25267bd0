/* graph.c: the structure of graphs, executable graphs, and user objects. */
#include "conformance/graphs.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

CASE(graph, runs_nodes_in_the_order_of_their_edges, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *number = device_ints(1);
    hipGraphNode_t third = add_digit(graph, NULL, number, 3);
    hipGraphNode_t first = add_digit(graph, NULL, number, 1);
    hipGraphNode_t second = add_digit(graph, first, number, 2);
    OK(hipGraphAddDependencies, graph, &second, &third, 1);
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphDestroy, graph);
    OK(hipGraphUpload, executable, NULL);
    EXPECT_EQ(read_int(number), 0);
    run_executable(executable);
    run_executable(executable);
    EXPECT_EQ(read_int(number), 123123);
}

CASE(graph, reports_its_nodes_and_edges, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    hipGraphNode_t root = add_empty(graph, NULL), left = add_empty(graph, root);
    hipGraphNode_t right = add_empty(graph, root), from[3], to[3];
    size_t count = 3;
    OK(hipGraphGetEdges, graph, from, to, &count);
    EXPECT(count == 2 && from[0] == root && from[1] == root && !from[2] && to[0] != to[1]);
    OK(hipGraphGetRootNodes, graph, from, &count);
    EXPECT(count == 1 && from[0] == root && !from[1]);
    OK(hipGraphNodeGetDependencies, left, to, &count);
    EXPECT(count == 1 && to[0] == root);

    OK(hipGraphRemoveDependencies, graph, &root, &left, 1);
    OK(hipGraphNodeGetDependentNodes, root, to, &count);
    EXPECT(count == 1 && to[0] == right);
    OK(hipGraphDestroyNode, root);
    OK(hipGraphGetRootNodes, graph, NULL, &count);
    EXPECT_EQ(count, 2);
    EXPECT_EQ(node_count(graph), 2);
}

CASE(graph, refuses_bad_structure, FROM_VENDOR_CODE)
{
    hipGraph_t graph = new_graph(), other = new_graph();
    hipGraphNode_t a = add_empty(graph, NULL), b = add_empty(graph, a), node;
    hipGraphNode_t foreign = add_empty(other, NULL);
    hipGraphExec_t executable;
    size_t count;
    INVALID(hipGraphCreate, &other, 1);
    INVALID(hipGraphAddEmptyNode, &node, graph, &foreign, 1);
    INVALID(hipGraphAddEmptyNode, &node, graph, (hipGraphNode_t[]){a, a}, 2);
    INVALID(hipGraphAddDependencies, graph, &a, &a, 1);
    INVALID(hipGraphAddDependencies, graph, &a, &b, 1);
    INVALID(hipGraphRemoveDependencies, graph, &b, &a, 1);
    INVALID(hipGraphGetEdges, graph, &node, NULL, &count);
    INVALID(hipGraphGetNodes, graph, NULL, NULL);
    INVALID(hipGraphGetRootNodes, NULL, NULL, &count);
    OK(hipGraphAddDependencies, graph, &b, &a, 1);
    INVALID(hipGraphInstantiate, &executable, graph, NULL, NULL, 0);

    OK(hipGraphDestroy, other);
    GIVES(hipErrorIllegalState, hipGraphDestroy, other);
    INVALID(hipGraphDestroyNode, foreign);
    INVALID(hipGraphNodeGetDependencies, foreign, NULL, &count);
    INVALID(hipGraphNodeGetDependentNodes, foreign, NULL, &count);
}

CASE(graph, is_unchanged_by_a_call_that_fails, OUR_CHOICE)
{
    hipGraph_t graph = new_graph();
    hipGraphNode_t a = add_empty(graph, NULL), b = add_empty(graph, NULL), node;
    size_t edges = 1;
    INVALID(hipGraphAddEmptyNode, &node, graph, (hipGraphNode_t[]){a, NULL}, 2);
    INVALID(hipGraphAddDependencies, graph, (hipGraphNode_t[]){a, b}, (hipGraphNode_t[]){b, b}, 2);
    OK(hipGraphGetEdges, graph, NULL, NULL, &edges);
    EXPECT_EQ(edges, 0);
    EXPECT_EQ(node_count(graph), 2);
}

CASE(graph, a_clone_changes_apart_from_its_original, FROM_MANUAL)
{
    hipGraph_t graph = new_graph(), clone = NULL;
    int *number = device_ints(1);
    hipGraphNode_t node = add_digit(graph, add_digit(graph, NULL, number, 1), number, 2), twin;
    OK(hipGraphClone, &clone, graph);
    OK(hipGraphNodeFindInClone, &twin, node, clone);
    OK(hipGraphKernelNodeSetParams, twin, digit_params(number, 3));
    run_graph(graph);
    run_graph(clone);
    EXPECT_EQ(read_int(number), 1213);
    INVALID(hipGraphNodeFindInClone, &twin, add_empty(graph, NULL), clone);
    INVALID(hipGraphClone, &clone, NULL);
}

CASE(graph, a_child_is_a_copy_that_runs_in_its_place, FROM_MANUAL)
{
    hipGraph_t graph = new_graph(), child = new_graph(), embedded = NULL;
    int *number = device_ints(1);
    hipGraphNode_t first = add_digit(graph, NULL, number, 1), node, inner;
    hipGraphNode_t original = add_digit(child, NULL, number, 2);
    OK(hipGraphAddChildGraphNode, &node, graph, &first, 1, child);
    add_digit(graph, node, number, 4);
    OK(hipGraphChildGraphNodeGetGraph, node, &embedded);
    OK(hipGraphGetNodes, embedded, &inner, &(size_t){1});
    add_digit(embedded, inner, number, 3);
    hipGraphExec_t executable = instantiate(graph);
    run_executable(executable);

    GIVES(hipErrorUnknown, hipGraphExecChildGraphNodeSetParams, executable, node, child);
    add_digit(child, original, number, 9);
    OK(hipGraphExecChildGraphNodeSetParams, executable, node, child);
    run_executable(executable);
    EXPECT_EQ(read_int(number), 12341294);
    INVALID(hipGraphChildGraphNodeGetGraph, first, &embedded);
    INVALID(hipGraphAddChildGraphNode, &node, graph, NULL, 0, NULL);
}

CASE(graph, launches_of_one_executable_do_not_overlap, FROM_MANUAL)
{
    hipStream_t held = new_stream(hipStreamNonBlocking), other = new_stream(hipStreamNonBlocking);
    hipGraph_t graph = new_graph();
    int *number = device_ints(1);
    hipGraphNode_t node = add_digit(graph, NULL, number, 1);
    hipGraphExec_t executable = instantiate(graph);
    sem_t gate;
    close_gate(&gate, held);
    OK(hipGraphLaunch, executable, held);
    OK(hipGraphExecKernelNodeSetParams, executable, node, digit_params(number, 2));
    OK(hipGraphLaunch, executable, other);
    OK(hipGraphExecDestroy, executable);
    GIVES(hipErrorNotReady, hipStreamQuery, other);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);

    INVALID(hipGraphLaunch, executable, NULL);
    INVALID(hipGraphUpload, executable, NULL);
    INVALID(hipGraphExecDestroy, NULL);
}

CASE(graph, an_executable_keeps_its_flags, FROM_VENDOR_CODE)
{
    hipGraph_t graph = new_graph();
    hipGraphExec_t executable;
    unsigned long long flags = 0;
    hipGraphInstantiateParams params = {.flags = hipGraphInstantiateFlagUpload};
    OK(hipGraphInstantiateWithParams, &executable, graph, &params);
    OK(hipGraphExecGetFlags, executable, &flags);
    EXPECT(flags == params.flags && params.result_out == hipGraphInstantiateSuccess);
    params.flags = 1000;
    INVALID(hipGraphInstantiateWithParams, &executable, graph, &params);
    EXPECT_EQ(params.result_out, hipGraphInstantiateError);
    INVALID(hipGraphInstantiateWithFlags, &executable, graph, 1000);
    INVALID(hipGraphExecGetFlags, executable, NULL);
}

CASE(graph, a_disabled_node_does_nothing, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *number = device_ints(1);
    hipGraphNode_t first = add_digit(graph, NULL, number, 1), empty = add_empty(graph, first);
    add_digit(graph, empty, number, 2);
    hipGraphExec_t executable = instantiate(graph);
    unsigned int enabled = 1;
    OK(hipGraphNodeSetEnabled, executable, first, 0);
    OK(hipGraphNodeGetEnabled, executable, first, &enabled);
    EXPECT_EQ(enabled, 0);
    run_executable(executable);
    OK(hipGraphNodeSetEnabled, executable, first, 1);
    run_executable(executable);
    EXPECT_EQ(read_int(number), 212);
    INVALID(hipGraphNodeSetEnabled, executable, empty, 0);
    INVALID(hipGraphNodeGetEnabled, executable, add_digit(graph, NULL, number, 3), &enabled);
}

static void
expect_no_update(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t culprit,
                 hipGraphExecUpdateResult expected)
{
    hipGraphNode_t node = NULL;
    hipGraphExecUpdateResult result = hipGraphExecUpdateSuccess;
    GIVES(hipErrorGraphExecUpdateFailure, hipGraphExecUpdate, executable, graph, &node, &result);
    EXPECT_EQ(result, expected);
    EXPECT(node == culprit);
}

CASE(graph, an_update_takes_all_of_a_like_graph_or_nothing, FROM_MANUAL)
{
    hipGraph_t graph = new_graph(), like = new_graph(), unlike = new_graph();
    int *number = device_ints(1);
    add_digit(graph, add_digit(graph, NULL, number, 1), number, 2);
    add_digit(like, add_digit(like, NULL, number, 3), number, 4);
    hipGraphExec_t executable = instantiate(graph);

    hipGraphNode_t node = add_digit(unlike, NULL, number, 9);
    expect_no_update(executable, unlike, NULL, hipGraphExecUpdateErrorTopologyChanged);
    node = add_empty(unlike, node);
    expect_no_update(executable, unlike, node, hipGraphExecUpdateErrorNodeTypeChanged);
    run_executable(executable);

    hipGraphExecUpdateResult result;
    OK(hipGraphExecUpdate, executable, like, &node, &result);
    EXPECT_EQ(result, hipGraphExecUpdateSuccess);
    run_executable(executable);
    EXPECT_EQ(read_int(number), 1234);
}

CASE(graph, is_drawn_in_the_dot_language, FROM_VENDOR_CODE)
{
    hipGraph_t graph = new_graph();
    add_empty(graph, add_digit(graph, NULL, device_ints(1), 1));
    char path[] = "/tmp/lockstep-graph-XXXXXX", text[4096] = "";
    int file = mkstemp(path);
    REQUIRE(file >= 0);
    GIVES(hipSuccess, hipGraphDebugDotPrint, graph, path, hipGraphDebugDotFlagsVerbose);
    EXPECT(read(file, text, sizeof text - 1) > 0);
    close(file);
    unlink(path);
    EXPECT(strstr(text, "digraph") && strstr(text, "append_digit") && strstr(text, "->"));
    GIVES(hipErrorOperatingSystem, hipGraphDebugDotPrint, graph, "", 0);
}

enum { THREADS = 4, ROUNDS = 50 };

struct shared_work {
    hipGraph_t graph;
    hipGraphExec_t executable;
};

/* Returns non-NULL if a call fails. */
static void *
clone_update_and_launch(void *argument)
{
    const struct shared_work *shared = argument;
    bool failed = false;
    for (int round = 0; round < ROUNDS && !failed; round++) {
        hipGraph_t clone;
        hipGraphNode_t node;
        hipGraphExecUpdateResult result;
        failed = API(hipGraphClone)(&clone, shared->graph) ||
                 API(hipGraphExecUpdate)(shared->executable, clone, &node, &result) ||
                 API(hipGraphLaunch)(shared->executable, hipStreamPerThread) ||
                 API(hipGraphDestroy)(clone);
    }
    return failed ? argument : NULL;
}

CASE(graph, may_be_used_by_several_threads, OUR_CHOICE)
{
    struct shared_work shared = {.graph = new_graph()};
    int calls = 0;
    hipGraphNode_t node;
    OK(hipGraphAddHostNode, &node, shared.graph, NULL, 0, &(hipHostNodeParams){count_call, &calls});
    shared.executable = instantiate(shared.graph);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, clone_update_and_launch, &shared) == 0);
    for (int i = 0; i < THREADS; i++) {
        void *failure;
        EXPECT(pthread_join(threads[i], &failure) == 0 && !failure);
    }
    OK(hipDeviceSynchronize);
    EXPECT_EQ(calls, THREADS * ROUNDS);
}

static hipUserObject_t
new_user_object(int *destroyed, unsigned int count)
{
    hipUserObject_t object = NULL;
    OK(hipUserObjectCreate, &object, destroyed, count_call, count, hipUserObjectNoDestructorSync);
    return object;
}

CASE(user_object, ends_with_its_last_reference, FROM_VENDOR_CODE)
{
    int destroyed = 0;
    hipUserObject_t object = new_user_object(&destroyed, 2);
    hipGraph_t graph = new_graph();
    OK(hipUserObjectRetain, object, 1);
    OK(hipGraphRetainUserObject, graph, object, 2, 0);
    OK(hipUserObjectRelease, object, 3);
    OK(hipGraphReleaseUserObject, graph, object, 1);
    EXPECT_EQ(destroyed, 0);

    INVALID(hipUserObjectRetain, object, 0);
    INVALID(hipUserObjectRelease, NULL, 1);
    INVALID(hipGraphRetainUserObject, graph, object, 1, 2);
    INVALID(hipGraphReleaseUserObject, NULL, object, 1);
    INVALID(hipUserObjectCreate, &object, NULL, NULL, 1, hipUserObjectNoDestructorSync);
    OK(hipGraphDestroy, graph);
    EXPECT_EQ(destroyed, 1);
}

CASE(user_object, outlives_the_launches_that_use_it, FROM_MANUAL)
{
    int destroyed = 0;
    hipGraph_t graph = new_graph();
    add_digit(graph, NULL, device_ints(1), 1);
    OK(hipGraphRetainUserObject, graph, new_user_object(&destroyed, 1), 1, hipGraphUserObjectMove);
    hipGraphExec_t executable = instantiate(graph);
    sem_t gate;
    close_gate(&gate, NULL);
    OK(hipGraphLaunch, executable, NULL);
    OK(hipGraphDestroy, graph);
    OK(hipGraphExecDestroy, executable);
    EXPECT_EQ(destroyed, 0);
    open_gate(&gate);
    OK(hipDeviceSynchronize);
    EXPECT_EQ(destroyed, 1);
}
