/* capture_rules.c: the calls that a capture forbids, and spoils itself for. */
#include "conformance/driver/graphs.h"

#include <pthread.h>

/* All is made before the capture, but for the record of `captured`. */
static struct {
    CUcontext context;
    CUstream stream, idle;
    CUevent captured, done;
    CUdeviceptr number, spare;
    CUfunction function;
    CUgraph graph;
    CUgraphExec executable;
    int *pinned;
} the;

static void
ignore(CUstream stream, CUresult status, void *data)
{
    (void)stream, (void)status, (void)data;
}

static CUresult
launch_on(CUstream stream)
{
    return API(cuLaunchKernel)(the.function, 1, 1, 1, 1, 1, 1, 0, stream,
                               ARGUMENTS(&the.number, &(int){1}), NULL);
}

#define CALL(name, function, ...)                                                                  \
    static CUresult name(void)                                                                     \
    {                                                                                              \
        return function(__VA_ARGS__);                                                              \
    }

CALL(wait_for_it, API(cuStreamSynchronize), the.stream)
CALL(query_it, API(cuStreamQuery), the.stream)
CALL(call_back, API(cuStreamAddCallback), the.stream, ignore, NULL, 0)
CALL(launch_graph, API(cuGraphLaunch), the.executable, the.stream)
CALL(query_captured, API(cuEventQuery), the.captured)
CALL(wait_for_captured, API(cuEventSynchronize), the.captured)
CALL(wait_for_context, API(cuCtxSynchronize))
CALL(wait_for_idle, API(cuStreamSynchronize), the.idle)
CALL(query_idle, API(cuStreamQuery), the.idle)
CALL(query_done, API(cuEventQuery), the.done)
CALL(wait_for_done, API(cuEventSynchronize), the.done)
CALL(allocate, API(cuMemAlloc_v2), &(CUdeviceptr){0}, 4)
CALL(release, API(cuMemFree_v2), the.spare)
CALL(allocate_pinned, API(cuMemHostAlloc), &(void *){0}, 4, 0)
CALL(allocate_on_idle, API(cuMemAllocAsync), &(CUdeviceptr){0}, 4, the.idle)
CALL(instantiate_other, API(cuGraphInstantiateWithFlags), &(CUgraphExec){0}, the.graph, 0)
CALL(create_stream, API(cuStreamCreate), &(CUstream){0}, 0)
CALL(launch_on_idle, launch_on, the.idle)
CALL(launch_on_null, launch_on, CU_STREAM_LEGACY)
CALL(record_on_null, API(cuEventRecord), the.done, CU_STREAM_LEGACY)
CALL(null_waits, API(cuStreamWaitEvent), CU_STREAM_LEGACY, the.done, 0)
CALL(query_null, API(cuStreamQuery), CU_STREAM_LEGACY)
CALL(wait_for_null, API(cuStreamSynchronize), CU_STREAM_LEGACY)
CALL(copy_on_null, API(cuMemcpyDtoHAsync_v2), the.pinned, the.number, 4, CU_STREAM_LEGACY)

enum {
    UNSUPPORTED = CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED,
    IMPLICIT = CUDA_ERROR_STREAM_CAPTURE_IMPLICIT,
    CAPTURED = CUDA_ERROR_CAPTURED_EVENT,
};

#define ROW(function, ...)                                                                         \
    {                                                                                              \
        #function, function,                                                                       \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* The result in each of the settings below, in their order. */
static const struct call {
    const char *name;
    CUresult (*make)(void);
    int results[3];
} calls[] = {
    ROW(wait_for_it, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED),
    ROW(query_it, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED),
    ROW(call_back, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED),
    ROW(launch_graph, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED),
    ROW(query_captured, CAPTURED, CAPTURED, CAPTURED),
    ROW(wait_for_captured, CAPTURED, CAPTURED, CAPTURED),
    ROW(wait_for_context, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED),
    ROW(wait_for_idle, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(query_idle, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(query_done, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(wait_for_done, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(allocate, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(release, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(allocate_pinned, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(allocate_on_idle, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(instantiate_other, UNSUPPORTED, UNSUPPORTED, 0),
    ROW(create_stream, 0, 0, 0),
    ROW(launch_on_idle, 0, 0, 0),
    ROW(launch_on_null, IMPLICIT, 0, IMPLICIT),
    ROW(record_on_null, IMPLICIT, 0, IMPLICIT),
    ROW(null_waits, IMPLICIT, 0, IMPLICIT),
    ROW(query_null, IMPLICIT, UNSUPPORTED, IMPLICIT),
    ROW(wait_for_null, IMPLICIT, UNSUPPORTED, IMPLICIT),
    ROW(copy_on_null, IMPLICIT, 0, IMPLICIT),
};

static const struct setting {
    const char *name;
    CUstreamCaptureMode mode;
    unsigned stream_flags;
} settings[] = {
    {"global", CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_DEFAULT},
    {"thread_local_non_blocking", CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, CU_STREAM_NON_BLOCKING},
    {"relaxed", CU_STREAM_CAPTURE_MODE_RELAXED, CU_STREAM_DEFAULT},
};

static void
prepare(CUstreamCaptureMode mode, unsigned stream_flags)
{
    the.context = primary_context();
    the.stream = new_stream(stream_flags);
    the.idle = new_stream(CU_STREAM_NON_BLOCKING);
    the.captured = timed_event();
    the.done = timed_event();
    the.number = new_numbers(1);
    the.spare = new_numbers(1);
    the.pinned = pinned_number();
    the.function = digit_kernel();
    the.graph = new_graph();
    add_digit(the.graph, NULL, the.number, 1);
    the.executable = instantiate(the.graph);
    OK(cuEventRecord, the.done, the.idle);
    OK(cuCtxSynchronize);
    OK(cuStreamBeginCapture_v2, the.stream, mode);
    OK(cuEventRecord, the.captured, the.stream);
}

/* A capture that is spoiled takes no more work and gives no graph. Its stream is as good as new. */
static void
finish(bool spoiled)
{
    CUresult result = spoiled ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS;
    EXPECT_EQ(launch_on(the.stream), result);
    GIVES(result, cuStreamEndCapture, the.stream, &(CUgraph){0});
    EXPECT_EQ(launch_on(the.stream), CUDA_SUCCESS);
    OK(cuCtxSynchronize);
}

PRODUCT(capture, is_spoiled_by_what_it_forbids, FROM_HARDWARE, calls, call, settings, setting)
{
    int expected = call->results[setting - settings];
    prepare(setting->mode, setting->stream_flags);
    EXPECT_EQ(call->make(), expected);
    finish(expected != 0);
}

static const struct bystander {
    const char *name;
    CUstreamCaptureMode of_capture, of_thread;
    bool same_thread, forbidden;
} bystanders[] = {
    {"both_global", CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_GLOBAL, false, true},
    {"local_capture", CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, CU_STREAM_CAPTURE_MODE_GLOBAL, false,
     false},
    {"local_thread", CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, false,
     false},
    {"own_local", CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, true, true},
    {"own_relaxed", CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_RELAXED, true, false},
};

static void *
allocate_as(void *argument)
{
    const struct bystander *bystander = argument;
    CUstreamCaptureMode mode = bystander->of_thread;
    GIVES(CUDA_SUCCESS, cuCtxSetCurrent, the.context);
    GIVES(CUDA_SUCCESS, cuThreadExchangeStreamCaptureMode, &mode);
    EXPECT_EQ(mode, CU_STREAM_CAPTURE_MODE_GLOBAL);
    EXPECT_EQ(allocate(), bystander->forbidden ? UNSUPPORTED : 0);
    GIVES(CUDA_SUCCESS, cuThreadExchangeStreamCaptureMode, &mode);
    return NULL;
}

TABLE(capture, forbids_by_its_mode_and_the_threads, FROM_HARDWARE, bystanders)
{
    pthread_t thread;
    prepare(row->of_capture, CU_STREAM_DEFAULT);
    if (row->same_thread)
        allocate_as((void *)row);
    else
        REQUIRE(pthread_create(&thread, NULL, allocate_as, (void *)row) == 0 &&
                pthread_join(thread, NULL) == 0);
    finish(row->forbidden);
}

/* NVIDIA's driver takes any number for a mode, and crashes on NULL. */
CASE(capture, has_three_modes, OUR_CHOICE | ONLY_MUSA)
{
    begin();
    INVALID(cuThreadExchangeStreamCaptureMode, &(CUstreamCaptureMode){9});
    INVALID(cuThreadExchangeStreamCaptureMode, NULL);
}
