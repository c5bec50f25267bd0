/* graph_node.c: each type of node is added, changed, and changed in an executable graph. */
#include "conformance/driver/graphs.h"

CASE(graph_node, launches_a_kernel, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUgraphNode node = add_digit(graph, NULL, number, 1), empty = add_empty(graph, node);
    CUDA_KERNEL_NODE_PARAMS launch;
    OK(cuGraphKernelNodeGetParams_v2, node, &launch);
    EXPECT(launch.func == digit_kernel() && launch.ctx == primary_context());
    EXPECT_EQ(*(int *)launch.kernelParams[1], 1);
    launch.kernelParams = ARGUMENTS(&number, &(int){2});
    OK(cuGraphKernelNodeSetParams_v2, node, &launch);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    struct {
        CUdeviceptr number;
        int digit;
    } packed = {number, 3};
    launch.kernelParams = NULL;
    launch.extra = ARGUMENTS(CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE,
                             &(size_t){12}, CU_LAUNCH_PARAM_END);
    OK(cuGraphExecKernelNodeSetParams_v2, executable, node, &launch);
    run_graph(executable);
    EXPECT_EQ(read_int(number), 23);

    INVALID(cuGraphKernelNodeSetParams_v2, empty, &launch);
    INVALID(cuGraphExecKernelNodeSetParams_v2, executable, empty, &launch);
    launch.blockDimX = 2048;
    INVALID(cuGraphAddKernelNode_v2, &node, graph, NULL, 0, &launch);
    launch = one_thread(NULL, NULL);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuGraphAddKernelNode_v2, &node, graph, NULL, 0, &launch);
    INVALID(cuGraphKernelNodeGetParams_v2, empty, &launch);
}

static const struct {
    const char *name;
    CUkernelNodeAttrID id;
    int value;
    CUresult result;
} attributes[] = {
    {"cooperative", CU_LAUNCH_ATTRIBUTE_COOPERATIVE, 1, CUDA_SUCCESS},
    {"priority", CU_LAUNCH_ATTRIBUTE_PRIORITY, -1, CUDA_SUCCESS},
    {"domain", CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN, 1, CUDA_SUCCESS},
    {"domain_map", CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP, 0x0100, CUDA_SUCCESS},
    {"carveout", CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 50, CUDA_SUCCESS},
    {"cluster_policy", CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE, 1, CUDA_SUCCESS},
    {"way_to_wait", CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY, 1, CUDA_ERROR_INVALID_VALUE},
    {"unknown", 99, 1, CUDA_ERROR_INVALID_VALUE},
};

TABLE(graph_node, of_a_kernel_has_attributes, FROM_HARDWARE, attributes)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUgraphNode from = add_digit(graph, NULL, number, 1), to = add_digit(graph, NULL, number, 1);
    CUkernelNodeAttrValue value = {.priority = row->value}, found = {0};
    GIVES(row->result, cuGraphKernelNodeSetAttribute, from, row->id, &value);
    OK(cuGraphKernelNodeCopyAttributes, to, from);
    GIVES(row->result, cuGraphKernelNodeGetAttribute, to, row->id, &found);
    EXPECT_EQ(found.priority, row->result ? 0 : row->value);
    INVALID(cuGraphKernelNodeCopyAttributes, add_empty(graph, NULL), from);
}

CASE(graph_node, copies_and_fills, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUcontext context = primary_context();
    CUdeviceptr numbers = new_numbers(4);
    CUDA_MEMSET_NODE_PARAMS fill = {numbers, 0, 1, 4, 1, 1}, found_fill;
    CUDA_MEMCPY3D copy = range_copy(numbers + 4, numbers, 4), found_copy;
    CUgraphNode filler, copier, none;
    OK(cuGraphAddMemsetNode, &filler, graph, NULL, 0, &fill, context);
    OK(cuGraphAddMemcpyNode, &copier, graph, &filler, 1, &copy, context);
    fill.value = 2, copy.dstDevice += 4;
    OK(cuGraphMemsetNodeSetParams, filler, &fill);
    OK(cuGraphMemcpyNodeSetParams, copier, &copy);
    OK(cuGraphMemsetNodeGetParams, filler, &found_fill);
    OK(cuGraphMemcpyNodeGetParams, copier, &found_copy);
    EXPECT(found_fill.value == 2 && found_fill.elementSize == 4 && found_fill.width == 1);
    EXPECT(found_copy.dstDevice == numbers + 8 && found_copy.WidthInBytes == 4);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    fill.value = 3, copy.dstDevice += 4;
    OK(cuGraphExecMemsetNodeSetParams, executable, filler, &fill, context);
    OK(cuGraphExecMemcpyNodeSetParams, executable, copier, &copy, context);
    run_graph(executable);
    EXPECT_EQ(read_int(numbers + 4) * 100 + read_int(numbers + 8) * 10 + read_int(numbers + 12),
              23);

    INVALID(cuGraphMemsetNodeGetParams, copier, &found_fill);
    INVALID(cuGraphMemsetNodeSetParams, copier, &fill);
    INVALID(cuGraphMemcpyNodeGetParams, filler, &found_copy);
    INVALID(cuGraphMemcpyNodeSetParams, filler, &copy);
    copy.dstMemoryType = CU_MEMORYTYPE_HOST;
    copy.dstHost = pinned_number();
    INVALID(cuGraphExecMemcpyNodeSetParams, executable, copier, &copy, context);
    copy = range_copy(numbers + 4, numbers, 0);
    INVALID(cuGraphAddMemcpyNode, &none, graph, NULL, 0, &copy, context);
    fill.width = 0;
    INVALID(cuGraphAddMemsetNode, &none, graph, NULL, 0, &fill, context);
    fill.width = 5;
    INVALID(cuGraphExecMemsetNodeSetParams, executable, filler, &fill, context);
}

CASE(graph_node, reads_pageable_memory_at_each_launch, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    int source = 1, result = 0;
    CUDA_MEMCPY3D in = range_copy(number, 0, 4), out = range_copy(0, number, 4);
    in.srcMemoryType = out.dstMemoryType = CU_MEMORYTYPE_HOST;
    in.srcHost = &source, out.dstHost = &result;
    CUgraphNode first, second;
    OK(cuGraphAddMemcpyNode, &first, graph, NULL, 0, &in, primary_context());
    OK(cuGraphAddMemcpyNode, &second, graph, &first, 1, &out, primary_context());
    CUgraphExec executable = instantiate(graph);
    source = 2;
    OK(cuGraphLaunch, executable, stream);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(result, 2);
}

static void
increment(void *number)
{
    ++*(int *)number;
}

CASE(graph_node, calls_the_host, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    int calls[3] = {0};
    CUDA_HOST_NODE_PARAMS call = {increment, &calls[0]}, found;
    CUgraphNode node, empty = add_empty(graph, NULL);
    OK(cuGraphAddHostNode, &node, graph, NULL, 0, &call);
    call.userData = &calls[1];
    OK(cuGraphHostNodeSetParams, node, &call);
    OK(cuGraphHostNodeGetParams, node, &found);
    EXPECT(found.fn == increment && found.userData == &calls[1]);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    call.userData = &calls[2];
    OK(cuGraphExecHostNodeSetParams, executable, node, &call);
    run_graph(executable);
    EXPECT(calls[0] == 0 && calls[1] == 1 && calls[2] == 1);

    INVALID(cuGraphNodeSetEnabled, executable, node, 0);
    INVALID(cuGraphHostNodeGetParams, empty, &found);
    INVALID(cuGraphHostNodeSetParams, empty, &call);
    INVALID(cuGraphExecHostNodeSetParams, executable, empty, &call);
    INVALID(cuGraphAddHostNode, &node, graph, NULL, 0, &(CUDA_HOST_NODE_PARAMS){0});
}

static CUgraph
graph_of_digit(CUdeviceptr number, int digit)
{
    CUgraph graph = new_graph();
    add_digit(graph, NULL, number, digit);
    return graph;
}

CASE(graph_node, runs_its_own_copy_of_a_child, FROM_HARDWARE)
{
    CUgraph graph = new_graph(), own;
    CUdeviceptr number = new_numbers(1);
    CUgraph child = graph_of_digit(number, 1);
    CUgraphNode node, last;
    OK(cuGraphAddChildGraphNode, &node, graph, NULL, 0, child);
    last = add_digit(graph, node, number, 2);
    add_digit(child, first_node(child), number, 9);
    OK(cuGraphChildGraphNodeGetGraph, node, &own);
    EXPECT_EQ(count_nodes(own), 1);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    OK(cuGraphExecChildGraphNodeSetParams, executable, node, graph_of_digit(number, 3));
    run_graph(executable);
    EXPECT_EQ(read_int(number), 1232);

    GIVES(CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE, cuGraphExecChildGraphNodeSetParams, executable,
          node, child);
    INVALID(cuGraphChildGraphNodeGetGraph, last, &child);
    INVALID(cuGraphAddChildGraphNode, &node, graph, NULL, 0, NULL);
    INVALID(cuGraphDestroy, own);
}

CASE(graph_node, can_take_its_child, FROM_HARDWARE)
{
    CUgraph graph = new_graph(), own, clone;
    CUdeviceptr number = new_numbers(1);
    CUgraph child = graph_of_digit(number, 1);
    CUgraphNodeParams take = {CU_GRAPH_NODE_TYPE_GRAPH,
                              .graph = {child, CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE}};
    CUgraphNode node = add_any(graph, NULL, &take);
    OK(cuGraphChildGraphNodeGetGraph, node, &own);
    EXPECT(own == child);
    add_digit(child, first_node(child), number, 2);
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(number), 12);
    GIVES(CUDA_SUCCESS, cuGraphClone, &clone, graph);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphAddNode, &node, new_graph(), NULL, 0, &take);
    INVALID(cuGraphDestroy, child);
}

CASE(graph_node, records_and_waits_for_events, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUevent first = timed_event(), second = timed_event(), third = timed_event(), found[2];
    CUstream held = new_stream(CU_STREAM_NON_BLOCKING), stream = new_stream(CU_STREAM_NON_BLOCKING);
    CUgraphNode record, wait, none;
    OK(cuGraphAddEventWaitNode, &wait, graph, NULL, 0, second);
    OK(cuGraphAddEventRecordNode, &record, graph, &wait, 1, first);
    OK(cuGraphEventWaitNodeSetEvent, wait, first);
    OK(cuGraphEventRecordNodeSetEvent, record, second);
    OK(cuGraphEventWaitNodeGetEvent, wait, &found[0]);
    OK(cuGraphEventRecordNodeGetEvent, record, &found[1]);
    EXPECT(found[0] == first && found[1] == second);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    OK(cuGraphExecEventWaitNodeSetEvent, executable, wait, third);
    OK(cuGraphExecEventRecordNodeSetEvent, executable, record, first);
    sem_t gate;
    close_gate(&gate, held);
    OK(cuEventRecord, third, held);
    OK(cuGraphLaunch, executable, stream);
    GIVES(CUDA_ERROR_NOT_READY, cuEventQuery, first);
    sem_post(&gate);
    OK(cuEventSynchronize, first);

    INVALID(cuGraphEventWaitNodeSetEvent, record, first);
    INVALID(cuGraphEventRecordNodeSetEvent, wait, first);
    INVALID(cuGraphEventWaitNodeGetEvent, record, found);
    INVALID(cuGraphEventRecordNodeGetEvent, wait, found);
    INVALID(cuGraphExecEventWaitNodeSetEvent, executable, record, first);
    INVALID(cuGraphExecEventRecordNodeSetEvent, executable, wait, first);
    INVALID(cuGraphAddEventWaitNode, &none, graph, NULL, 0, NULL);
    INVALID(cuGraphAddEventRecordNode, &none, graph, NULL, 0, NULL);
}

static CUstreamBatchMemOpParams
operation_on(CUstreamBatchMemOpType type, CUdeviceptr word, unsigned value)
{
    return (CUstreamBatchMemOpParams){.writeValue = {type, word, .value = value}};
}

CASE(graph_node, writes_words, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr word = new_numbers(1);
    CUstreamBatchMemOpParams write = operation_on(CU_STREAM_MEM_OP_WRITE_VALUE_32, word, 1);
    CUDA_BATCH_MEM_OP_NODE_PARAMS batch = {primary_context(), 1, &write, 0}, found;
    CUgraphNode node, empty = add_empty(graph, NULL);
    OK(cuGraphAddBatchMemOpNode, &node, graph, NULL, 0, &batch);
    write.writeValue.value = 2;
    OK(cuGraphBatchMemOpNodeSetParams, node, &batch);
    write.writeValue.value = 3;
    OK(cuGraphBatchMemOpNodeGetParams, node, &found);
    EXPECT(found.count == 1 && found.ctx == batch.ctx && found.paramArray->writeValue.value == 2);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    EXPECT_EQ(read_int(word), 2);
    INVALID(cuGraphBatchMemOpNodeGetParams, empty, &found);
    INVALID(cuGraphBatchMemOpNodeSetParams, empty, &batch);
    if (ls_case_vendor() == LS_CASE_CUDA) {
        OK(cuGraphExecBatchMemOpNodeSetParams, executable, node, &batch);
        run_graph(executable);
        EXPECT_EQ(read_int(word), 3);
        INVALID(cuGraphExecBatchMemOpNodeSetParams, executable, empty, &batch);
    }
    batch.flags = 1;
    INVALID(cuGraphAddBatchMemOpNode, &node, graph, NULL, 0, &batch);
}

/* NVIDIA's manual warns that this may deadlock. MUSA's programs rely on it. */
CASE(graph_node, that_waits_does_not_hold_up_another_branch, OUR_CHOICE)
{
    CUgraph graph = new_graph(), parent = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUstreamBatchMemOpParams wait = operation_on(CU_STREAM_MEM_OP_WAIT_VALUE_32, number, 123);
    CUgraphNode first = add_digit(graph, NULL, number, 1), child;
    CUgraphNodeParams batch = {CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
                               .memOp = {primary_context(), 1, &wait, 0}};
    add_digit(graph, add_any(graph, first, &batch), number, 4);
    add_digit(graph, add_digit(graph, first, number, 2), number, 3);
    OK(cuGraphAddChildGraphNode, &child, parent, NULL, 0, graph);
    add_digit(parent, child, number, 5);
    run_graph(instantiate(parent));
    EXPECT_EQ(read_int(number), 12345);
}

CASE(graph_node, of_any_type_is_added_and_changed, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr numbers = new_numbers(2);
    CUgraphNodeParams fill = {CU_GRAPH_NODE_TYPE_MEMSET,
                              .memset = {numbers, 0, 1, 4, 1, 1, primary_context()}};
    CUgraphNodeParams copy = {
        CU_GRAPH_NODE_TYPE_MEMCPY,
        .memcpy = {.copyCtx = primary_context(), range_copy(numbers + 4, numbers, 4)}};
    CUgraphNode filler, none;
    OK(cuGraphAddNode, &filler, graph, NULL, 0, &fill);
    EXPECT_EQ(type_of_node(add_any(graph, filler, &copy)), CU_GRAPH_NODE_TYPE_MEMCPY);
    fill.memset.value = 2;
    OK(cuGraphNodeSetParams, filler, &fill);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    EXPECT_EQ(read_int(numbers + 4), 2);
    fill.memset.value = 3;
    OK(cuGraphExecNodeSetParams, executable, filler, &fill);
    run_graph(executable);
    EXPECT_EQ(read_int(numbers + 4), 3);

    INVALID(cuGraphNodeSetParams, filler, &copy);
    INVALID(cuGraphExecNodeSetParams, executable, filler, &copy);
    fill.reserved2 = 1;
    INVALID(cuGraphAddNode, &none, graph, NULL, 0, &fill);
    copy.type = 99;
    INVALID(cuGraphAddNode_v2, &none, graph, NULL, NULL, 0, &copy);
}

CASE(graph_node, that_is_captured_has_the_attributes_of_its_launch, FROM_HARDWARE)
{
    begin();
    CUdeviceptr number = new_numbers(1);
    CUfunction function = digit_kernel();
    CUstream stream;
    CUgraphNode nodes[2];
    CUkernelNodeAttrValue value = {0};
    OK(cuStreamCreateWithPriority, &stream, CU_STREAM_DEFAULT, -1);
    OK(cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    append_digit(number, 1, stream);
    OK(cuLaunchCooperativeKernel, function, 1, 1, 1, 1, 1, 1, 0, stream,
       ARGUMENTS(&number, &(int){2}));
    OK(cuGraphGetNodes, end_capture(stream), nodes, &(size_t){2});
    OK(cuGraphKernelNodeGetAttribute, nodes[0], CU_LAUNCH_ATTRIBUTE_PRIORITY, &value);
    EXPECT_EQ(value.priority, -1);
    OK(cuGraphKernelNodeGetAttribute, nodes[1], CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value);
    EXPECT_EQ(value.cooperative, 1);
}

CASE(graph_node, of_an_executable_changes_within_limits, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUcontext context = primary_context();
    CUdeviceptr numbers = new_numbers(16);
    CUDA_MEMSET_NODE_PARAMS line = {numbers, 16, 1, 4, 1, 1}, rows = {numbers, 16, 1, 4, 1, 2};
    CUDA_MEMCPY3D range = range_copy(numbers + 32, numbers, 4), box = range;
    box.Height = box.srcHeight = box.dstHeight = 2;
    CUgraphNode of_line, of_rows, of_range, of_box;
    OK(cuGraphAddMemsetNode, &of_line, graph, NULL, 0, &line, context);
    OK(cuGraphAddMemsetNode, &of_rows, graph, NULL, 0, &rows, context);
    OK(cuGraphAddMemcpyNode, &of_range, graph, NULL, 0, &range, context);
    OK(cuGraphAddMemcpyNode, &of_box, graph, NULL, 0, &box, context);
    CUgraphExec executable = instantiate(graph);
    GIVES(CUDA_SUCCESS, cuGraphExecMemsetNodeSetParams, executable, of_rows, &rows, context);
    INVALID(cuGraphExecMemsetNodeSetParams, executable, of_line, &rows, context);
    INVALID(cuGraphExecMemsetNodeSetParams, executable, of_rows, &line, context);
    line.width = 4;
    GIVES(CUDA_SUCCESS, cuGraphExecMemsetNodeSetParams, executable, of_line, &line, context);
    range = range_copy(numbers + 32, numbers, 16);
    GIVES(CUDA_SUCCESS, cuGraphExecMemcpyNodeSetParams, executable, of_range, &range, context);
    INVALID(cuGraphExecMemcpyNodeSetParams, executable, of_range, &box, context);
    OK(cuGraphExecMemcpyNodeSetParams, executable, of_box, &box, context);
    run_graph(executable);
    EXPECT_EQ(read_int(numbers + 12), 1);
}
