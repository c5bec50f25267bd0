/* graph_condition.c: conditional nodes. */
#include "conformance/driver/graphs.h"

static CUgraphConditionalHandle
new_condition(CUgraph graph, unsigned first_value)
{
    CUgraphConditionalHandle condition;
    OK(cuGraphConditionalHandleCreate, &condition, graph, primary_context(), first_value,
       CU_GRAPH_COND_ASSIGN_DEFAULT);
    return condition;
}

static CUgraphNodeParams
choice_of(CUgraphConditionalHandle condition, CUgraphConditionalNodeType type, unsigned bodies)
{
    return (CUgraphNodeParams){CU_GRAPH_NODE_TYPE_CONDITIONAL,
                               .conditional = {condition, type, bodies, .ctx = primary_context()}};
}

static CUgraphNode
add_setter(CUgraph graph, CUgraphNode after, const char *name, CUgraphConditionalHandle condition,
           CUdeviceptr value)
{
    CUfunction function = kernel_of("driver/graphs", name);
    CUgraphNodeParams launch = {
        CU_GRAPH_NODE_TYPE_KERNEL,
        .kernel = {function, 1, 1, 1, 1, 1, 1, .kernelParams = ARGUMENTS(&condition, &value)}};
    return add_any(graph, after, &launch);
}

/* Body N appends the digit N + 1, and a last node appends 9. */
static const struct {
    const char *name;
    CUgraphConditionalNodeType type;
    unsigned bodies, value;
    int digits;
} choices[] = {
    {"if_true", CU_GRAPH_COND_TYPE_IF, 1, 7, 19},
    {"if_false", CU_GRAPH_COND_TYPE_IF, 1, 0, 9},
    {"not_else", CU_GRAPH_COND_TYPE_IF, 2, 1, 19},
    {"else", CU_GRAPH_COND_TYPE_IF, 2, 0, 29},
    {"first_case", CU_GRAPH_COND_TYPE_SWITCH, 3, 0, 19},
    {"last_case", CU_GRAPH_COND_TYPE_SWITCH, 3, 2, 39},
    {"no_case", CU_GRAPH_COND_TYPE_SWITCH, 3, 3, 9},
    {"no_turn", CU_GRAPH_COND_TYPE_WHILE, 1, 0, 9},
    {"three_turns", CU_GRAPH_COND_TYPE_WHILE, 1, 3, 1119},
};

TABLE(conditional, runs_the_body_that_a_kernel_chooses, FROM_HARDWARE, choices)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1), value = new_numbers(1);
    CUgraphConditionalHandle condition = new_condition(graph, 0);
    CUgraphNodeParams choice = choice_of(condition, row->type, row->bodies);
    CUgraphNode setter = add_setter(graph, NULL, "set_condition", condition, value);
    CUgraphNode node = add_any(graph, setter, &choice);
    EXPECT_EQ(type_of_node(node), CU_GRAPH_NODE_TYPE_CONDITIONAL);
    add_digit(graph, node, number, 9);
    for (unsigned i = 0; i < row->bodies; i++) {
        CUgraph body = choice.conditional.phGraph_out[i];
        CUgraphNode digit = add_digit(body, NULL, number, (int)i + 1);
        if (row->type == CU_GRAPH_COND_TYPE_WHILE)
            add_setter(body, digit, "count_down", condition, value);
    }
    OK(cuMemsetD32_v2, value, row->value, 1);
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(number), row->digits);
}

CASE(conditional, nests_and_starts_each_launch_afresh, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1), turns = new_numbers(1);
    CUgraphConditionalHandle again = new_condition(graph, 1);
    CUgraphNodeParams loop = choice_of(again, CU_GRAPH_COND_TYPE_WHILE, 1);
    add_any(graph, NULL, &loop);
    CUgraph body = loop.conditional.phGraph_out[0];
    CUgraphConditionalHandle which = new_condition(graph, 0);
    CUgraphNodeParams choice = choice_of(which, CU_GRAPH_COND_TYPE_SWITCH, 3);
    CUgraphNode node =
        add_any(body, add_setter(body, NULL, "set_condition", which, turns), &choice);
    add_setter(body, node, "count_down", again, turns);
    add_digit(choice.conditional.phGraph_out[1], NULL, number, 1);

    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    OK(cuStreamBeginCaptureToGraph, stream, choice.conditional.phGraph_out[2], NULL, NULL, 0,
       CU_STREAM_CAPTURE_MODE_GLOBAL);
    append_digit(number, 2, stream);
    end_capture(stream);

    CUgraphExec executable = instantiate(graph);
    OK(cuGraphDestroy, graph);
    for (int launch = 0; launch < 2; launch++) {
        OK(cuMemsetD32_v2, turns, 3, 1);
        run_graph(executable);
    }
    EXPECT_EQ(read_int(number), 2121);
}

static void
do_nothing(void *unused)
{
    (void)unused;
}

CASE(conditional, is_bound_to_its_graph_and_handle, FROM_HARDWARE)
{
    CUgraph graph = new_graph(), clone;
    CUgraphConditionalHandle condition = new_condition(graph, 1), none;
    CUgraphNode node, other;
    CUgraphExec executable;
    CUDA_GRAPH_INSTANTIATE_PARAMS outcome = {0};
    INVALID(cuGraphConditionalHandleCreate, &none, graph, primary_context(), 0, 2);
    INVALID(cuGraphInstantiateWithParams, &executable, graph, &outcome);
    EXPECT_EQ(outcome.result_out, CUDA_GRAPH_INSTANTIATE_CONDITIONAL_HANDLE_UNUSED);

    CUgraphNodeParams wrong[] = {choice_of(condition, CU_GRAPH_COND_TYPE_IF, 0),
                                 choice_of(condition, CU_GRAPH_COND_TYPE_IF, 3),
                                 choice_of(condition, CU_GRAPH_COND_TYPE_WHILE, 2),
                                 choice_of(condition, 3, 1)};
    for (int i = 0; i < 4; i++)
        INVALID(cuGraphAddNode, &node, graph, NULL, 0, &wrong[i]);
    CUgraphNodeParams choice = choice_of(condition, CU_GRAPH_COND_TYPE_IF, 1), twin = choice;
    node = add_any(graph, NULL, &choice);
    CUgraph body = choice.conditional.phGraph_out[0];
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphClone, &clone, graph);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphAddChildGraphNode, &other, new_graph(), NULL, 0, graph);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphNodeSetParams, node, &twin);
    executable = instantiate(graph);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphInstantiateWithFlags, &(CUgraphExec){0}, graph, 0);
    OK(cuGraphExecDestroy, executable);

    OK(cuGraphAddHostNode, &other, body, NULL, 0, &(CUDA_HOST_NODE_PARAMS){do_nothing, NULL});
    INVALID(cuGraphInstantiateWithParams, &executable, graph, &outcome);
    EXPECT_EQ(outcome.result_out, CUDA_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED);
    EXPECT(outcome.hErrNode_out == other);
    INVALID(cuGraphAddNode, &other, graph, NULL, 0, &twin);
    INVALID(cuGraphAddNode, &other, new_graph(), NULL, 0, &twin);
    INVALID(cuGraphDestroy, body);
}
