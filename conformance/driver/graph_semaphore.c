/* graph_semaphore.c: nodes that signal and wait for external semaphores, which are event files. */
#include "conformance/driver/graphs.h"

#include <sys/eventfd.h>
#include <unistd.h>

static CUexternalSemaphore
semaphore_of(int file)
{
    CUexternalSemaphore semaphore;
    CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC description = {CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD,
                                                       .handle.fd = dup(file)};
    OK(cuImportExternalSemaphore, &semaphore, &description);
    return semaphore;
}

/* The wait is the older node, and only its sibling can end it. */
CASE(graph_node, signals_and_waits_for_semaphores, OUR_CHOICE)
{
    CUgraph graph = new_graph();
    CUdeviceptr number = new_numbers(1);
    CUexternalSemaphore first = semaphore_of(eventfd(0, 0)), second = semaphore_of(eventfd(0, 0));
    CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS signal = {0};
    CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS wait = {0};
    CUDA_EXT_SEM_SIGNAL_NODE_PARAMS signals = {&first, &signal, 1}, found_signals;
    CUDA_EXT_SEM_WAIT_NODE_PARAMS waits = {&second, &wait, 1}, found_waits;
    CUgraphNode waiter, signaller;
    OK(cuGraphAddExternalSemaphoresWaitNode, &waiter, graph, NULL, 0, &waits);
    add_digit(graph, waiter, number, 2);
    CUgraphNode digit = add_digit(graph, NULL, number, 1);
    OK(cuGraphAddExternalSemaphoresSignalNode, &signaller, graph, &digit, 1, &signals);
    signals.extSemArray = &second, waits.extSemArray = &first;
    CUgraphExec executable = instantiate(graph);
    OK(cuGraphExecExternalSemaphoresSignalNodeSetParams, executable, signaller, &signals);
    run_graph(executable);
    OK(cuGraphExternalSemaphoresSignalNodeSetParams, signaller, &signals);
    OK(cuGraphExternalSemaphoresWaitNodeSetParams, waiter, &waits);
    OK(cuGraphExternalSemaphoresSignalNodeGetParams, signaller, &found_signals);
    OK(cuGraphExternalSemaphoresWaitNodeGetParams, waiter, &found_waits);
    EXPECT(*found_signals.extSemArray == second && *found_waits.extSemArray == first);
    executable = instantiate(graph);
    OK(cuGraphExecExternalSemaphoresWaitNodeSetParams, executable, waiter,
       &(CUDA_EXT_SEM_WAIT_NODE_PARAMS){&second, &wait, 1});
    run_graph(executable);
    EXPECT_EQ(read_int(number), 1212);

    INVALID(cuGraphAddExternalSemaphoresWaitNode, &waiter, graph, NULL, 0, NULL);
    INVALID(cuGraphAddExternalSemaphoresSignalNode, &signaller, graph, NULL, 0, NULL);
    INVALID(cuGraphExternalSemaphoresWaitNodeSetParams, digit, &waits);
    INVALID(cuGraphExternalSemaphoresSignalNodeSetParams, digit, &signals);
    INVALID(cuGraphExternalSemaphoresWaitNodeGetParams, digit, &found_waits);
    INVALID(cuGraphExternalSemaphoresSignalNodeGetParams, digit, &found_signals);
    INVALID(cuGraphExecExternalSemaphoresWaitNodeSetParams, executable, digit, &waits);
    INVALID(cuGraphExecExternalSemaphoresSignalNodeSetParams, executable, digit, &signals);
}
