/* musa_graph.c: MUSA's own nodes. Their meaning is inferred from the programs that use them. */
#define LS_WITH_MUSA
#include "conformance/driver/graphs.h"

#define INFERRED (OUR_CHOICE | ONLY_MUSA)

/* word[1] += 1; word[2] += word[1]; word[3] = word[2]; word[0] = 1. Each is then changed. */
CASE(graph_node, adds_transfers_and_writes, INFERRED)
{
    CUgraph graph = new_graph();
    CUcontext context = primary_context();
    CUdeviceptr words = new_numbers(12);
    CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS bump = {words + 8, 1, CU_ATOMIC_VALUE_TYPE_ATOMIC_ADD64};
    CUDA_MEM_ATOMIC_NODE_PARAMS add = {words + 16, words, 1, CU_ATOMIC_TYPE_ATOMIC_ADD64};
    CUDA_MEM_TRANSFER_NODE_PARAMS move = {words + 24, words + 24, 8};
    CUDA_MEM_WAIT_WRITE_NODE_PARAMS write = {words, 1, 0, CU_STREAM_MEM_OP_WRITE_VALUE_64};
    CUgraphNode bumper, adder, mover, writer;
    OK(cuGraphAddMemAtomicValueNode, &bumper, graph, NULL, 0, &bump, context);
    OK(cuGraphAddMemAtomicNode, &adder, graph, &bumper, 1, &add, context);
    OK(cuGraphAddMemTransferNode, &mover, graph, &adder, 1, &move, context);
    OK(cuGraphAddMemWaitWriteNode, &writer, graph, &mover, 1, &write, context);
    EXPECT_EQ(type_of_node(bumper), CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE);
    EXPECT_EQ(type_of_node(adder), CU_GRAPH_NODE_TYPE_MEM_ATOMIC);
    EXPECT_EQ(type_of_node(mover), CU_GRAPH_NODE_TYPE_MEM_TRANSFER);
    EXPECT_EQ(type_of_node(writer), CU_GRAPH_NODE_TYPE_MEM_WAIT_WRITE);

    bump.value = 2, add.src = words + 8, move.src = words + 16, write.value = 7;
    OK(cuGraphMemAtomicValueNodeSetParams, bumper, &bump);
    OK(cuGraphMemAtomicNodeSetParams, adder, &add);
    OK(cuGraphMemTransferNodeSetParams, mover, &move);
    OK(cuGraphMemWaitWriteNodeSetParams, writer, &write);
    bump.value = add.src = move.src = write.value = 0;
    OK(cuGraphMemAtomicValueNodeGetParams, bumper, &bump);
    OK(cuGraphMemAtomicNodeGetParams, adder, &add);
    OK(cuGraphMemTransferNodeGetParams, mover, &move);
    OK(cuGraphMemWaitWriteNodeGetParams, writer, &write);
    EXPECT(bump.value == 2 && add.src == words + 8 && move.src == words + 16 && write.value == 7);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    EXPECT(read_int(words) == 7 && read_int(words + 24) == 2);

    bump.value = 3, add.dst = words + 32, move.src = words + 32, write.value = 8;
    OK(cuGraphExecMemAtomicValueNodeSetParams, executable, bumper, &bump, context);
    OK(cuGraphExecMemAtomicNodeSetParams, executable, adder, &add, context);
    OK(cuGraphExecMemTransferNodeSetParams, executable, mover, &move, context);
    OK(cuGraphExecMemWaitWriteNodeSetParams, executable, writer, &write, context);
    run_graph(executable);
    OK(cuGraphNodeSetEnabled, executable, mover, 0);
    run_graph(executable);
    EXPECT(read_int(words) == 8 && read_int(words + 24) == 5 && read_int(words + 32) == 13);

    INVALID(cuGraphMemAtomicValueNodeGetParams, adder, &bump);
    INVALID(cuGraphMemAtomicValueNodeSetParams, adder, &bump);
    INVALID(cuGraphExecMemAtomicValueNodeSetParams, executable, writer, &bump, context);
    INVALID(cuGraphMemAtomicNodeGetParams, bumper, &add);
    INVALID(cuGraphMemAtomicNodeSetParams, bumper, &add);
    INVALID(cuGraphExecMemAtomicNodeSetParams, executable, mover, &add, context);
    INVALID(cuGraphMemTransferNodeGetParams, adder, &move);
    INVALID(cuGraphMemTransferNodeSetParams, adder, &move);
    INVALID(cuGraphExecMemTransferNodeSetParams, executable, adder, &move, context);
    INVALID(cuGraphMemWaitWriteNodeGetParams, adder, &write);
    INVALID(cuGraphMemWaitWriteNodeSetParams, adder, &write);
    INVALID(cuGraphExecMemWaitWriteNodeSetParams, executable, adder, &write, context);
    bump.dst = 0, add.elementCount = 99, move.ByteCount = 99,
    write.operation = CU_STREAM_MEM_OP_BARRIER;
    INVALID(cuGraphAddMemAtomicValueNode, &bumper, graph, NULL, 0, &bump, context);
    INVALID(cuGraphAddMemAtomicNode, &adder, graph, NULL, 0, &add, context);
    INVALID(cuGraphAddMemTransferNode, &mover, graph, NULL, 0, &move, context);
    INVALID(cuGraphAddMemWaitWriteNode, &writer, graph, NULL, 0, &write, context);
}

CASE(graph_node, waits_for_what_a_captured_sibling_adds, INFERRED)
{
    begin();
    CUdeviceptr word = new_numbers(2);
    CUstream stream = capturing_stream(CU_STREAM_CAPTURE_MODE_GLOBAL);
    OK(cuMemoryAtomicValueAsync, word, 4, CU_ATOMIC_VALUE_TYPE_ATOMIC_ADD64, stream);
    CUgraph graph = end_capture(stream);
    CUgraphNode bumper = first_node(graph), delay = add_empty(graph, NULL);
    EXPECT_EQ(type_of_node(bumper), CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE);
    OK(cuGraphAddDependencies, graph, &delay, &bumper, 1);
    CUgraphNodeParams wait = {
        CU_GRAPH_NODE_TYPE_MEM_WAIT_WRITE,
        .memWaitWrite = {word, 4, CU_STREAM_WAIT_VALUE_EQ, CU_STREAM_MEM_OP_WAIT_VALUE_64}};
    add_digit(graph, add_any(graph, NULL, &wait), word, 2);
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(word), 42);
}
