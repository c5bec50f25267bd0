/* graph_node.c: each type of node is added, read, changed, and changed in an executable graph. */
#include "conformance/graphs.h"

CASE(graph_node, a_kernel_owns_copies_of_its_arguments, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *number = device_ints(1);
    hipGraphNode_t node = add_digit(graph, NULL, number, 1), empty = add_empty(graph, NULL);
    hipKernelNodeParams params, bad = *digit_params(number, 9);
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphKernelNodeGetParams, node, &params);
    EXPECT(params.func == bad.func && *(int *)params.kernelParams[1] == 1);
    *(int *)params.kernelParams[1] = 2;
    OK(hipGraphKernelNodeSetParams, node, &params);
    run_executable(executable);
    run_graph(graph);
    EXPECT_EQ(read_int(number), 12);

    INVALID(hipGraphKernelNodeGetParams, empty, &params);
    INVALID(hipGraphKernelNodeSetParams, empty, &bad);
    INVALID(hipGraphExecKernelNodeSetParams, executable, node, NULL);
    bad.func = &bad;
    GIVES(hipErrorInvalidDeviceFunction, hipGraphAddKernelNode, &node, graph, NULL, 0, &bad);
}

CASE(graph_node, a_kernel_has_attributes, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *number = device_ints(1);
    hipGraphNode_t from = add_digit(graph, NULL, number, 1), to = add_digit(graph, from, number, 2);
    hipKernelNodeAttrValue value = {.cooperative = 1};
    OK(hipGraphKernelNodeSetAttribute, from, hipKernelNodeAttributeCooperative, &value);
    OK(hipGraphKernelNodeCopyAttributes, from, to);
    value.cooperative = 0;
    OK(hipGraphKernelNodeGetAttribute, to, hipKernelNodeAttributeCooperative, &value);
    EXPECT_EQ(value.cooperative, 1);
    run_graph(graph);
    EXPECT_EQ(read_int(number), 12);

    value.accessPolicyWindow = (hipAccessPolicyWindow){.hitRatio = 2};
    INVALID(hipGraphKernelNodeSetAttribute, to, hipKernelNodeAttributeAccessPolicyWindow, &value);
    INVALID(hipGraphKernelNodeGetAttribute, to, (hipKernelNodeAttrID)1000, &value);
    INVALID(hipGraphKernelNodeCopyAttributes, from, NULL);
}

/* Copies. Each moves one of these to or from the device. */

static int sources[] = {10, 11, 12};

/* After the node was made for source 0, it became 1 in the graph and 2 in the executable. */
static void
expect_changes(hipGraph_t graph, hipGraphExec_t executable, const int *result)
{
    run_graph(graph);
    EXPECT_EQ(read_int(result), sources[1]);
    run_executable(executable);
    EXPECT_EQ(read_int(result), sources[2]);
}

CASE(graph_node, copies_linear_memory, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *to = device_ints(1);
    hipMemcpyKind kind = hipMemcpyHostToDevice;
    hipGraphNode_t node;
    OK(hipGraphAddMemcpyNode1D, &node, graph, NULL, 0, to, &sources[0], sizeof *to, kind);
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphMemcpyNodeSetParams1D, node, to, &sources[1], sizeof *to, kind);
    OK(hipGraphExecMemcpyNodeSetParams1D, executable, node, to, &sources[2], sizeof *to, kind);
    expect_changes(graph, executable, to);

    INVALID(hipGraphExecMemcpyNodeSetParams1D, executable, node, sources, to, sizeof *to,
            hipMemcpyDeviceToHost);
    INVALID(hipGraphMemcpyNodeSetParams1D, node, to, sources, 0, kind);
    INVALID(hipGraphAddMemcpyNode1D, &node, graph, NULL, 0, to, sources, sizeof sources, kind);
}

CASE(graph_node, copies_a_box, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *to = device_ints(1);
    hipMemcpy3DParms read, params = {.srcPtr = {sources, sizeof *to, sizeof *to, 3},
                                     .dstPtr = {to, sizeof *to, sizeof *to, 1},
                                     .extent = {sizeof *to, 1, 1},
                                     .kind = hipMemcpyHostToDevice};
    hipGraphNode_t node;
    OK(hipGraphAddMemcpyNode, &node, graph, NULL, 0, &params);
    hipGraphExec_t executable = instantiate(graph);
    params.srcPos.y = 1;
    OK(hipGraphMemcpyNodeSetParams, node, &params);
    params.srcPos.y = 2;
    OK(hipGraphExecMemcpyNodeSetParams, executable, node, &params);
    OK(hipGraphMemcpyNodeGetParams, node, &read);
    EXPECT_EQ(read.srcPos.y, 1);
    expect_changes(graph, executable, to);

    params.dstPtr.ptr = NULL;
    INVALID(hipGraphMemcpyNodeSetParams, node, &params);
    INVALID(hipGraphExecMemcpyNodeSetParams, executable, node, &params);
    INVALID(hipGraphMemcpyNodeGetParams, node, NULL);
    INVALID(hipGraphAddMemcpyNode, &node, graph, NULL, 0, &params);
}

static hipCtx_t
primary_context(void)
{
    hipCtx_t context = NULL;
    OK(hipDevicePrimaryCtxRetain, &context, 0);
    return context;
}

CASE(graph_node, copies_a_box_in_the_driver_style, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    hipCtx_t context = primary_context();
    int *to = device_ints(1);
    HIP_MEMCPY3D read, params = {.srcMemoryType = hipMemoryTypeHost,
                                 .srcHost = sources,
                                 .dstMemoryType = hipMemoryTypeDevice,
                                 .dstDevice = to,
                                 .WidthInBytes = sizeof *to,
                                 .Height = 1,
                                 .Depth = 1};
    hipGraphNode_t node;
    OK(hipDrvGraphAddMemcpyNode, &node, graph, NULL, 0, &params, context);
    hipGraphExec_t executable = instantiate(graph);
    params.srcHost = &sources[1];
    OK(hipDrvGraphMemcpyNodeSetParams, node, &params);
    params.srcHost = &sources[2];
    OK(hipDrvGraphExecMemcpyNodeSetParams, executable, node, &params, context);
    OK(hipDrvGraphMemcpyNodeGetParams, node, &read);
    EXPECT(read.srcHost == &sources[1]);
    expect_changes(graph, executable, to);

    params.dstDevice = NULL;
    INVALID(hipDrvGraphMemcpyNodeSetParams, node, &params);
    INVALID(hipDrvGraphExecMemcpyNodeSetParams, executable, node, &params, context);
    INVALID(hipDrvGraphMemcpyNodeGetParams, NULL, &read);
    INVALID(hipDrvGraphAddMemcpyNode, &node, graph, NULL, 0, &params, context);
}

CASE(graph_node, copies_to_a_variable, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    const void *counter = host_variable("counter", sizeof(int));
    hipMemcpyKind kind = hipMemcpyHostToDevice;
    hipGraphNode_t node;
    void *address = NULL;
    OK(hipGetSymbolAddress, &address, counter);
    OK(hipGraphAddMemcpyNodeToSymbol, &node, graph, NULL, 0, counter, sources, 4, 0, kind);
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphMemcpyNodeSetParamsToSymbol, node, counter, &sources[1], 4, 0, kind);
    OK(hipGraphExecMemcpyNodeSetParamsToSymbol, executable, node, counter, &sources[2], 4, 0, kind);
    expect_changes(graph, executable, address);

    GIVES(hipErrorInvalidSymbol, hipGraphMemcpyNodeSetParamsToSymbol, node, NULL, sources, 4, 0,
          kind);
    INVALID(hipGraphExecMemcpyNodeSetParamsToSymbol, executable, node, counter, NULL, 4, 0, kind);
    INVALID(hipGraphAddMemcpyNodeToSymbol, &node, graph, NULL, 0, counter, sources, 4, 4, kind);
}

CASE(graph_node, copies_from_a_variable, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    const void *weights = host_variable("weights", 4 * sizeof(int));
    hipMemcpyKind kind = hipMemcpyDeviceToDevice;
    int *to = device_ints(1);
    hipGraphNode_t node;
    OK(hipMemcpyToSymbol, weights, sources, sizeof sources, 0, hipMemcpyHostToDevice);
    OK(hipGraphAddMemcpyNodeFromSymbol, &node, graph, NULL, 0, to, weights, 4, 0, kind);
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphMemcpyNodeSetParamsFromSymbol, node, to, weights, 4, 4, kind);
    OK(hipGraphExecMemcpyNodeSetParamsFromSymbol, executable, node, to, weights, 4, 8, kind);
    expect_changes(graph, executable, to);

    INVALID(hipGraphMemcpyNodeSetParamsFromSymbol, node, to, weights, 0, 0, kind);
    INVALID(hipGraphExecMemcpyNodeSetParamsFromSymbol, executable, node, to, weights, 4, 16, kind);
    INVALID(hipGraphAddMemcpyNodeFromSymbol, &node, graph, NULL, 0, NULL, weights, 4, 0, kind);
}

/* The other types. */

CASE(graph_node, fills_memory, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int *to = device_ints(4);
    hipMemsetParams read, params = {to, 4, .height = 2, .pitch = 8, .value = 10, .width = 1};
    hipGraphNode_t node;
    OK(hipGraphAddMemsetNode, &node, graph, NULL, 0, &params);
    hipGraphExec_t executable = instantiate(graph);
    params.value = 11;
    OK(hipGraphMemsetNodeSetParams, node, &params);
    params.value = 12;
    OK(hipGraphExecMemsetNodeSetParams, executable, node, &params);
    OK(hipGraphMemsetNodeGetParams, node, &read);
    EXPECT(read.value == 11 && read.width == 1 && read.height == 2 && read.pitch == 8);
    expect_changes(graph, executable, to + 2);
    EXPECT_EQ(read_int(to + 1), 0);

    params.width = 2;
    INVALID(hipGraphExecMemsetNodeSetParams, executable, node, &params);
    params.elementSize = 3;
    INVALID(hipGraphMemsetNodeSetParams, node, &params);
    INVALID(hipGraphMemsetNodeGetParams, NULL, &read);
    INVALID(hipGraphAddMemsetNode, &node, graph, NULL, 0, &params);
}

CASE(graph_node, fills_memory_in_the_driver_style, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    hipCtx_t context = primary_context();
    HIP_MEMSET_NODE_PARAMS params = {device_ints(1), 0, 11, 4, 1, 1};
    hipGraphNode_t node;
    OK(hipDrvGraphAddMemsetNode, &node, graph, NULL, 0, &params, context);
    hipGraphExec_t executable = instantiate(graph);
    params.value = 12;
    OK(hipDrvGraphExecMemsetNodeSetParams, executable, node, &params, context);
    expect_changes(graph, executable, params.dst);
    params.dst = NULL;
    INVALID(hipDrvGraphExecMemsetNodeSetParams, executable, node, &params, context);
    INVALID(hipDrvGraphAddMemsetNode, &node, graph, NULL, 0, &params, context);
}

CASE(graph_node, calls_the_host, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    int calls[3] = {0};
    hipHostNodeParams read, none = {0};
    hipGraphNode_t node;
    OK(hipGraphAddHostNode, &node, graph, NULL, 0, &(hipHostNodeParams){count_call, &calls[0]});
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphHostNodeSetParams, node, &(hipHostNodeParams){count_call, &calls[1]});
    OK(hipGraphExecHostNodeSetParams, executable, node,
       &(hipHostNodeParams){count_call, &calls[2]});
    OK(hipGraphHostNodeGetParams, node, &read);
    run_graph(graph);
    run_executable(executable);
    EXPECT(read.userData == &calls[1] && !calls[0] && calls[1] == 1 && calls[2] == 1);

    INVALID(hipGraphHostNodeSetParams, node, &none);
    INVALID(hipGraphExecHostNodeSetParams, executable, node, &none);
    INVALID(hipGraphHostNodeGetParams, node, NULL);
    INVALID(hipGraphAddHostNode, &node, graph, NULL, 0, &none);
}

CASE(graph_node, events_order_one_graph_after_another, FROM_MANUAL)
{
    hipStream_t held = new_stream(hipStreamNonBlocking), other = new_stream(hipStreamNonBlocking);
    hipGraph_t first = new_graph(), second = new_graph();
    hipEvent_t unused = new_event(), replaced = new_event(), event = new_event(), read[2];
    int *number = device_ints(1);
    hipGraphNode_t digit = add_digit(first, NULL, number, 1), record, wait;
    OK(hipGraphAddEventRecordNode, &record, first, &digit, 1, unused);
    OK(hipGraphAddEventWaitNode, &wait, second, NULL, 0, unused);
    add_digit(second, wait, number, 2);
    OK(hipGraphEventRecordNodeSetEvent, record, replaced);
    OK(hipGraphEventWaitNodeSetEvent, wait, replaced);
    OK(hipGraphEventRecordNodeGetEvent, record, &read[0]);
    OK(hipGraphEventWaitNodeGetEvent, wait, &read[1]);
    EXPECT(read[0] == replaced && read[1] == replaced);
    hipGraphExec_t recorder = instantiate(first), waiter = instantiate(second);
    OK(hipGraphExecEventRecordNodeSetEvent, recorder, record, event);
    OK(hipGraphExecEventWaitNodeSetEvent, waiter, wait, event);

    sem_t gate;
    close_gate(&gate, held);
    OK(hipGraphLaunch, recorder, held);
    OK(hipGraphLaunch, waiter, other);
    GIVES(hipErrorNotReady, hipEventQuery, event);
    GIVES(hipErrorNotReady, hipStreamQuery, other);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);
}

CASE(graph_node, may_record_an_event_of_another_device, FROM_VENDOR_CODE)
{
    need_two_devices();
    OK(hipSetDevice, 1);
    hipEvent_t event = new_event();
    OK(hipSetDevice, 0);
    hipStream_t stream = new_stream(hipStreamNonBlocking);
    hipGraph_t graph = new_graph();
    OK(hipGraphAddEventRecordNode, &(hipGraphNode_t){0}, graph, NULL, 0, event);
    hipGraphExec_t executable = instantiate(graph);

    sem_t gate;
    close_gate(&gate, stream);
    OK(hipGraphLaunch, executable, stream);
    GIVES(hipErrorNotReady, hipEventQuery, event);
    sem_post(&gate);
    OK(hipEventSynchronize, event);
}

CASE(graph_node, events_refuse_nodes_of_another_type, FROM_VENDOR_CODE)
{
    hipGraph_t graph = new_graph();
    hipGraphNode_t node = add_empty(graph, NULL);
    hipGraphExec_t executable = instantiate(graph);
    hipEvent_t event = new_event();
    INVALID(hipGraphEventRecordNodeSetEvent, node, event);
    INVALID(hipGraphEventWaitNodeSetEvent, node, event);
    INVALID(hipGraphEventRecordNodeGetEvent, node, &event);
    INVALID(hipGraphEventWaitNodeGetEvent, node, &event);
    INVALID(hipGraphExecEventRecordNodeSetEvent, executable, node, event);
    INVALID(hipGraphExecEventWaitNodeSetEvent, executable, node, event);
    INVALID(hipGraphAddEventRecordNode, &node, graph, NULL, 0, NULL);
    INVALID(hipGraphAddEventWaitNode, &node, graph, NULL, 0, NULL);
}

CASE(graph_node, of_any_type_has_one_set_of_calls, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    hipGraphNodeParams params = {hipGraphNodeTypeMemset,
                                 .memset = {device_ints(1), 4, 1, 0, 10, 1}};
    hipGraphNode_t node;
    hipGraphNodeType type;
    OK(hipGraphAddNode, &node, graph, NULL, 0, &params);
    hipGraphExec_t executable = instantiate(graph);
    params.memset.value = 11;
    OK(hipGraphNodeSetParams, node, &params);
    params.memset.value = 12;
    OK(hipGraphExecNodeSetParams, executable, node, &params);
    OK(hipGraphNodeGetType, node, &type);
    EXPECT_EQ(type, hipGraphNodeTypeMemset);
    expect_changes(graph, executable, params.memset.dst);

    params.type = hipGraphNodeTypeCount;
    INVALID(hipGraphNodeSetParams, node, &params);
    INVALID(hipGraphExecNodeSetParams, executable, node, &params);
    INVALID(hipGraphNodeGetType, NULL, &type);
    INVALID(hipGraphAddNode, &node, graph, NULL, 0, &params);
}
