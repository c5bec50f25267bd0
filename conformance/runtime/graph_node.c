/* graph_node.c: each type of node is added, changed, and changed in an executable graph. */
#include "conformance/runtime/support.h"

CASE(graph_node, launches_a_kernel, FROM_HARDWARE)
{
    int *number = device_ints(1), digit = 1;
    struct cudaKernelNodeParams launch = {(void *)kernel("append_digit"), ONE, ONE, 0,
                                          ARGUMENTS(&number, &digit),     NULL},
                                found;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t first, second;
    unsigned enabled;
    OK(cudaGraphAddKernelNode, &first, graph, NULL, 0, &launch);
    OK(cudaGraphAddKernelNode, &second, graph, &first, 1, &launch);
    digit = 2;
    OK(cudaGraphKernelNodeSetParams, second, &launch);
    OK(cudaGraphKernelNodeGetParams, second, &found);
    EXPECT(found.func == launch.func && found.gridDim.z == 1);
    EXPECT_EQ(*(int *)found.kernelParams[1], 2);
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    digit = 3;
    OK(cudaGraphExecKernelNodeSetParams, executable, second, &launch);
    OK(cudaGraphNodeSetEnabled, executable, first, 0);
    OK(cudaGraphNodeGetEnabled, executable, first, &enabled);
    EXPECT_EQ(enabled, 0);
    run(executable);
    EXPECT_EQ(read_int(number), 123);

    cudaKernelNodeAttrValue value = {.priority = -1}, copied = {0};
    OK(cudaGraphKernelNodeSetAttribute, first, cudaKernelNodeAttributePriority, &value);
    OK(cudaGraphKernelNodeCopyAttributes, second, first);
    OK(cudaGraphKernelNodeGetAttribute, second, cudaKernelNodeAttributePriority, &copied);
    EXPECT_EQ(copied.priority, -1);

    INVALID(cudaGraphKernelNodeSetAttribute, first, NO_SUCH_VALUE, &value);
    INVALID(cudaGraphKernelNodeGetAttribute, first, NO_SUCH_VALUE, &value);
    INVALID(cudaGraphKernelNodeCopyAttributes, NULL, first);
    INVALID(cudaGraphKernelNodeGetParams, NULL, &found);
    INVALID(cudaGraphNodeSetEnabled, executable, NULL, 0);
    INVALID(cudaGraphNodeGetEnabled, executable, NULL, &enabled);
    launch.blockDim.x = 2048;
    INVALID(cudaGraphKernelNodeSetParams, first, &launch);
    INVALID(cudaGraphExecKernelNodeSetParams, executable, first, &launch);
    launch.func = NULL;
    GIVES(cudaErrorInvalidDeviceFunction, cudaGraphAddKernelNode, &first, graph, NULL, 0, &launch);
}

CASE(graph_node, copies_a_range_or_a_box, FROM_HARDWARE)
{
    int *from = counted_ints(9), *to = device_ints(2);
    const enum cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
    struct cudaMemcpy3DParms box = {.srcPtr = {from, 36, 36, 1},
                                    .dstPtr = {to + 1, 4, 4, 1},
                                    .extent = {4, 1, 1},
                                    .kind = kind},
                             found;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t range, node;
    OK(cudaGraphAddMemcpyNode1D, &range, graph, NULL, 0, to, from + 1, 4, kind);
    OK(cudaGraphAddMemcpyNode, &node, graph, NULL, 0, &box);
    OK(cudaGraphMemcpyNodeSetParams1D, range, to, from + 2, 4, kind);
    box.srcPos.x = 12;
    OK(cudaGraphMemcpyNodeSetParams, node, &box);
    OK(cudaGraphMemcpyNodeGetParams, node, &found);
    EXPECT(found.srcPtr.ptr == from && found.srcPos.x == 12 && found.extent.width == 4);
    EXPECT_EQ(found.kind, kind);
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    EXPECT_EQ(read_int(to) * 10 + read_int(to + 1), 23);
    OK(cudaGraphExecMemcpyNodeSetParams1D, executable, range, to, from + 4, 4, kind);
    box.srcPos.x = 20;
    OK(cudaGraphExecMemcpyNodeSetParams, executable, node, &box);
    run(executable);
    EXPECT_EQ(read_int(to) * 10 + read_int(to + 1), 45);

    box.extent.width = 400;
    INVALID(cudaGraphAddMemcpyNode, &range, graph, NULL, 0, &box);
    INVALID(cudaGraphMemcpyNodeSetParams, node, &box);
    INVALID(cudaGraphExecMemcpyNodeSetParams, executable, node, &box);
    INVALID(cudaGraphMemcpyNodeGetParams, NULL, &found);
    INVALID(cudaGraphAddMemcpyNode1D, &range, graph, NULL, 0, to, from, 0, kind);
    INVALID(cudaGraphMemcpyNodeSetParams1D, node, NULL, from, 4, kind);
    INVALID(cudaGraphExecMemcpyNodeSetParams1D, executable, node, to, from, 12, kind);
}

CASE(graph_node, copies_to_and_from_a_variable, FROM_HARDWARE)
{
    int *from = counted_ints(9), *to = device_ints(1);
    const void *table = table_symbol();
    const enum cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t in, out, none;
    OK(cudaGraphAddMemcpyNodeToSymbol, &in, graph, NULL, 0, table, from, 4, 0, kind);
    OK(cudaGraphAddMemcpyNodeFromSymbol, &out, graph, &in, 1, to, table, 4, 0, kind);
    OK(cudaGraphMemcpyNodeSetParamsToSymbol, in, table, from + 7, 4, 4, kind);
    OK(cudaGraphMemcpyNodeSetParamsFromSymbol, out, to, table, 4, 4, kind);
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    EXPECT_EQ(read_int(to), 7);
    OK(cudaGraphExecMemcpyNodeSetParamsToSymbol, executable, in, table, from + 8, 4, 8, kind);
    OK(cudaGraphExecMemcpyNodeSetParamsFromSymbol, executable, out, to, table, 4, 8, kind);
    run(executable);
    EXPECT_EQ(read_int(to), 8);

    GIVES(cudaErrorInvalidSymbol, cudaGraphAddMemcpyNodeToSymbol, &none, graph, NULL, 0, to, from,
          4, 0, kind);
    INVALID(cudaGraphAddMemcpyNodeFromSymbol, &none, graph, NULL, 0, to, table, 4, 16, kind);
    INVALID(cudaGraphMemcpyNodeSetParamsToSymbol, in, table, from, 20, 0, kind);
    INVALID(cudaGraphMemcpyNodeSetParamsFromSymbol, out, to, table, 4, 16, kind);
    INVALID(cudaGraphExecMemcpyNodeSetParamsToSymbol, executable, in, table, from, 20, 0, kind);
    INVALID(cudaGraphExecMemcpyNodeSetParamsFromSymbol, executable, out, to, table, 4, 16, kind);
}

static void
increment(void *number)
{
    ++*(int *)number;
}

CASE(graph_node, fills_and_calls_the_host, FROM_HARDWARE)
{
    int *number = device_ints(1), calls[3] = {0};
    struct cudaMemsetParams fill = {number, 4, 1, 4, 1, 1}, found_fill;
    struct cudaHostNodeParams call = {increment, &calls[0]}, found_call;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t filler, caller, none;
    OK(cudaGraphAddMemsetNode, &filler, graph, NULL, 0, &fill);
    OK(cudaGraphAddHostNode, &caller, graph, NULL, 0, &call);
    fill.value = 2, call.userData = &calls[1];
    OK(cudaGraphMemsetNodeSetParams, filler, &fill);
    OK(cudaGraphHostNodeSetParams, caller, &call);
    OK(cudaGraphMemsetNodeGetParams, filler, &found_fill);
    OK(cudaGraphHostNodeGetParams, caller, &found_call);
    EXPECT(found_fill.value == 2 && found_call.userData == &calls[1]);
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    EXPECT_EQ(read_int(number), 2);
    fill.value = 3, call.userData = &calls[2];
    OK(cudaGraphExecMemsetNodeSetParams, executable, filler, &fill);
    OK(cudaGraphExecHostNodeSetParams, executable, caller, &call);
    run(executable);
    EXPECT_EQ(read_int(number), 3);
    EXPECT(calls[0] == 0 && calls[1] == 1 && calls[2] == 1);

    INVALID(cudaGraphMemsetNodeGetParams, caller, &found_fill);
    INVALID(cudaGraphMemsetNodeSetParams, caller, &fill);
    INVALID(cudaGraphExecMemsetNodeSetParams, executable, caller, &fill);
    INVALID(cudaGraphHostNodeGetParams, filler, &found_call);
    INVALID(cudaGraphHostNodeSetParams, filler, &call);
    INVALID(cudaGraphExecHostNodeSetParams, executable, filler, &call);
    fill.elementSize = 3, call.fn = NULL;
    INVALID(cudaGraphAddMemsetNode, &none, graph, NULL, 0, &fill);
    INVALID(cudaGraphAddHostNode, &none, graph, NULL, 0, &call);
}

CASE(graph_node, records_and_waits_for_events, FROM_HARDWARE)
{
    cudaEvent_t first = new_event(), second = new_event(), third = new_event(), found[2];
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t record, wait, none;
    float milliseconds;
    OK(cudaGraphAddEventWaitNode, &wait, graph, NULL, 0, second);
    OK(cudaGraphAddEventRecordNode, &record, graph, &wait, 1, first);
    OK(cudaGraphEventWaitNodeSetEvent, wait, first);
    OK(cudaGraphEventRecordNodeSetEvent, record, second);
    OK(cudaGraphEventWaitNodeGetEvent, wait, &found[0]);
    OK(cudaGraphEventRecordNodeGetEvent, record, &found[1]);
    EXPECT(found[0] == first && found[1] == second);
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    OK(cudaGraphExecEventWaitNodeSetEvent, executable, wait, second);
    OK(cudaGraphExecEventRecordNodeSetEvent, executable, record, third);
    run(executable);
    OK(cudaEventElapsedTime, &milliseconds, second, third);
    EXPECT(milliseconds >= 0);

    INVALID(cudaGraphAddEventWaitNode, &none, NULL, NULL, 0, first);
    INVALID(cudaGraphAddEventRecordNode, &none, NULL, NULL, 0, first);
    INVALID(cudaGraphEventWaitNodeSetEvent, record, first);
    INVALID(cudaGraphEventRecordNodeSetEvent, wait, first);
    INVALID(cudaGraphEventWaitNodeGetEvent, record, found);
    INVALID(cudaGraphEventRecordNodeGetEvent, wait, found);
    INVALID(cudaGraphExecEventWaitNodeSetEvent, executable, record, first);
    INVALID(cudaGraphExecEventRecordNodeSetEvent, executable, wait, first);
}

CASE(graph_node, of_any_type_is_converted, FROM_HARDWARE)
{
    int *number = device_ints(2), digit = 1;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node, launcher;
    struct cudaGraphNodeParams choice = {cudaGraphNodeTypeConditional, .conditional.size = 2};
    struct cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset, .memset = {number, 4, 4, 4, 1, 1}};
    struct cudaGraphNodeParams launch = {
        cudaGraphNodeTypeKernel,
        .kernel = {(void *)kernel("append_digit"), ONE, ONE, 0, ARGUMENTS(&number, &digit), NULL}};
    struct cudaGraphNodeParams copy = {cudaGraphNodeTypeMemcpy,
                                       .memcpy.copyParams = {.srcPtr = {number, 4, 4, 1},
                                                             .dstPtr = {number + 1, 4, 4, 1},
                                                             .extent = {4, 1, 1},
                                                             .kind = cudaMemcpyDefault}};
    OK(cudaGraphConditionalHandleCreate, &choice.conditional.handle, graph, 0,
       cudaGraphCondAssignDefault);
    NEWER_OK(cudaGraphAddNode, _v2, &node, graph, NULL, NULL, 0, &choice);
    NEWER_OK(cudaGraphAddNode, _v2, &launcher, graph, &node, NULL, 1, &launch);
    NEWER_OK(cudaGraphAddNode, _v2, &node, graph, &launcher, NULL, 1, &copy);
    NEWER_OK(cudaGraphAddNode, _v2, &node, choice.conditional.phGraph_out[1], NULL, NULL, 0, &fill);
    digit = 2;
    OK(cudaGraphNodeSetParams, launcher, &launch);
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    EXPECT_EQ(read_int(number + 1), 42);
    digit = 3;
    OK(cudaGraphExecNodeSetParams, executable, launcher, &launch);
    run(executable);
    EXPECT_EQ(read_int(number + 1), 43);

    INVALID(cudaGraphNodeSetParams, launcher, &fill);
    INVALID(cudaGraphExecNodeSetParams, executable, launcher, &fill);
    INVALID(cudaGraphConditionalHandleCreate, &choice.conditional.handle, NULL, 0, 0);
    fill.type = NO_SUCH_VALUE;
    NEWER_GIVES(cudaErrorInvalidValue, cudaGraphAddNode, _v2, &node, graph, NULL, NULL, 0, &fill);
}
