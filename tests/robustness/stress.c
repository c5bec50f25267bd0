/* stress.c: stress SECONDS. 32 threads mix launches, streams, events, graphs and frees.
 *
 * They share a few handles, which any of them may destroy at any time, so a call may find its
 * handle gone. Every launch that was accepted must run exactly once. */
#include "tests/robustness/adder.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

enum { THREADS = 32, SHARED = 4, LEAST_STEPS = 100 };

static _Atomic(hipStream_t) streams[SHARED];
static _Atomic(hipEvent_t) events[SHARED];
static _Atomic(hipGraphExec_t) graphs[SHARED]; /* each adds 3 */
static hipFunction_t adder;
static unsigned long *total;
static atomic_ulong expected, calls_wanted, calls_made, steps_taken;
static time_t deadline;

static _Thread_local unsigned seed;
static _Thread_local hipStream_t own;

static unsigned
pick(unsigned count)
{
    return (unsigned)rand_r(&seed) % count;
}

/* Relaxed, or the sanitizer would take the test's own counting for order in the runtime. */
static void
count(atomic_ulong *counter, unsigned long more)
{
    atomic_fetch_add_explicit(counter, more, memory_order_relaxed);
}

#define ANY(handles) atomic_load_explicit(&(handles)[pick(SHARED)], memory_order_relaxed)
#define REPLACE(handles, fresh)                                                                    \
    atomic_exchange_explicit(&(handles)[pick(SHARED)], fresh, memory_order_relaxed)
#define MAY(call) is_accepted(call, #call, __LINE__)

static bool
is_accepted(hipError_t error, const char *text, int line)
{
    require(error == hipSuccess || error == hipErrorNotReady || error == hipErrorInvalidHandle ||
                error == hipErrorContextIsDestroyed || error == hipErrorInvalidValue,
            text, line);
    return error == hipSuccess;
}

static hipStream_t
any_stream(void)
{
    hipStream_t choices[] = {own, own, ANY(streams), ANY(streams), NULL, hipStreamPerThread};
    return choices[pick(sizeof choices / sizeof(hipStream_t))];
}

static void
launch(void)
{
    unsigned blocks = 1 + pick(8);
    if (MAY(launch_adder(adder, blocks, total, any_stream())))
        count(&expected, blocks);
}

static void
note_call(void *unused)
{
    (void)unused;
    count(&calls_made, 1);
}

static void
call_host(void)
{
    count(&calls_wanted, MAY(hipLaunchHostFunc(any_stream(), note_call, NULL)));
}

static hipStream_t
new_stream(void)
{
    hipStream_t stream;
    MUST(hipStreamCreateWithFlags(&stream, pick(2) ? hipStreamNonBlocking : hipStreamDefault));
    return stream;
}

static void
replace_stream(void)
{
    hipStream_t old = REPLACE(streams, new_stream());
    MUST(hipStreamDestroy(old));
}

static hipEvent_t
new_event(void)
{
    hipEvent_t event;
    MUST(hipEventCreate(&event));
    return event;
}

static void
use_events(void)
{
    MAY(hipEventRecord(ANY(events), any_stream()));
    MAY(hipStreamWaitEvent(any_stream(), ANY(events), 0));
    MAY((pick(2) ? hipEventQuery : hipEventSynchronize)(ANY(events)));
    if (pick(4) == 0)
        MUST(hipEventDestroy(REPLACE(events, new_event())));
}

/* With two branches. */
static hipGraphExec_t
capture_graph(void)
{
    hipStream_t side;
    hipEvent_t event = new_event();
    hipGraph_t graph;
    hipGraphExec_t executable;
    MUST(hipStreamCreateWithFlags(&side, hipStreamNonBlocking));
    MUST(hipStreamBeginCapture(own, hipStreamCaptureModeRelaxed));
    MUST(hipEventRecord(event, own));
    MUST(hipStreamWaitEvent(side, event, 0));
    MUST(launch_adder(adder, 1, total, own));
    MUST(launch_adder(adder, 2, total, side));
    MUST(hipEventRecord(event, side));
    MUST(hipStreamWaitEvent(own, event, 0));
    MUST(hipStreamEndCapture(own, &graph));
    MUST(hipGraphInstantiateWithFlags(&executable, graph, 0));
    MUST(hipGraphDestroy(graph));
    MUST(hipStreamDestroy(side));
    MUST(hipEventDestroy(event));
    return executable;
}

static void
use_graphs(void)
{
    if (MAY(hipGraphLaunch(ANY(graphs), any_stream())))
        count(&expected, 3);
    if (pick(4) == 0)
        MUST(hipGraphExecDestroy(REPLACE(graphs, capture_graph())));
}

static void
use_memory(void)
{
    void *word;
    unsigned long found = 0;
    bool is_pooled = pick(2);
    size_t size = sizeof found << pick(14);
    MUST(is_pooled ? hipMallocAsync(&word, size, own) : hipMalloc(&word, size));
    MUST(hipMemsetAsync(word, 0, size, own));
    MUST(launch_adder(adder, 5, word, own));
    MUST(hipMemcpyAsync(&found, word, sizeof found, hipMemcpyDefault, own));
    MUST(launch_adder(adder, 1, word, own));
    MUST(is_pooled ? hipFreeAsync(word, own) : hipFree(word));
    MUST(hipStreamSynchronize(own));
    REQUIRE(found == 5);
}

static void
wait_for_stream(void)
{
    MAY((pick(2) ? hipStreamQuery : hipStreamSynchronize)(any_stream()));
}

static void
use_own_module(void)
{
    hipModule_t module;
    if (pick(50))
        return;
    MUST(launch_adder(load_adder(&module), 1, total, own));
    count(&expected, 1);
    MUST(hipModuleUnload(module));
}

static void *
work(void *first_seed)
{
    static void (*const steps[])(void) = {
        launch,     launch,     launch,         call_host,       use_events,
        use_graphs, use_memory, replace_stream, wait_for_stream, use_own_module};
    seed = (unsigned)(size_t)first_seed;
    MUST(hipStreamCreateWithFlags(&own, hipStreamNonBlocking));
    for (int taken = 0; taken < LEAST_STEPS || time(NULL) < deadline; taken++) {
        steps[pick(sizeof steps / sizeof *steps)]();
        count(&steps_taken, 1);
    }
    MUST(hipStreamDestroy(own));
    return NULL;
}

int
main(int argc, char **argv)
{
    hipModule_t module;
    adder = load_adder(&module);
    MUST(hipMallocManaged((void **)&total, sizeof *total, hipMemAttachGlobal));
    MUST(hipMemset(total, 0, sizeof *total));
    MUST(hipStreamCreateWithFlags(&own, hipStreamNonBlocking));
    for (int i = 0; i < SHARED; i++) {
        streams[i] = new_stream();
        events[i] = new_event();
        graphs[i] = capture_graph();
    }
    deadline = time(NULL) + (argc > 1 ? strtol(argv[1], NULL, 10) : 0);
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, work, (void *)(i + 1)) == 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MUST(hipDeviceSynchronize());
    printf("%lu steps; %lu of %lu blocks ran, and %lu of %lu host functions\n", steps_taken + 0,
           *total, expected + 0, calls_made + 0, calls_wanted + 0);
    return *total != expected || calls_made != calls_wanted;
}
