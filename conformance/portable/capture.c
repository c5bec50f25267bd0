/* capture.c: the calls that a capture forbids, in each mode; and graphs that are updated. */
#include "conformance/portable/work.h"

/* Each gives the code of one call, made while `stream` captures. */

static int
synchronize_stream(CUstream stream, CUevent captured)
{
    (void)captured;
    return API(cuStreamSynchronize)(stream);
}

static int
query_stream(CUstream stream, CUevent captured)
{
    (void)captured;
    return API(cuStreamQuery)(stream);
}

static int
query_event(CUstream stream, CUevent captured)
{
    (void)stream;
    return API(cuEventQuery)(captured);
}

static int
synchronize_event(CUstream stream, CUevent captured)
{
    (void)stream;
    return API(cuEventSynchronize)(captured);
}

static int
allocate(CUstream stream, CUevent captured)
{
    (void)stream, (void)captured;
    return API(cuMemAlloc)(&(CUdeviceptr){0}, 4);
}

static int
use_legacy_stream(CUstream stream, CUevent captured)
{
    (void)stream, (void)captured;
    static uint32_t *word;
    word = word ? word : gpu_device_memory(sizeof *word);
    return API(cuMemsetD32Async)(DEV(word), 1, 1, CU_STREAM_LEGACY);
}

static const struct intrusion {
    const char *name;
    int (*call)(CUstream stream, CUevent captured);
    int code;
    bool is_fine_if_relaxed;
} intrusions[] = {
    {"synchronizing_it", synchronize_stream, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, false},
    {"querying_it", query_stream, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, false},
    {"querying_its_event", query_event, CUDA_ERROR_CAPTURED_EVENT, false},
    {"synchronizing_its_event", synchronize_event, CUDA_ERROR_CAPTURED_EVENT, false},
    {"allocating", allocate, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, true},
    {"using_the_legacy_stream", use_legacy_stream, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, false},
};

PRODUCT(capture, is_spoiled_by, FROM_HARDWARE, intrusions, intrusion, capture_modes, mode)
{
    struct mailbox *box = new_mailbox();
    CUstream stream = gpu_stream(CU_STREAM_DEFAULT);
    CUevent event = gpu_event(CU_EVENT_DISABLE_TIMING);
    EXPECT_EQ(intrusion->call(stream, event), CUDA_SUCCESS);
    OK(cuStreamBeginCapture, stream, mode->value);
    writers[0].submit(box, stream);
    OK(cuEventRecord, event, stream);

    bool is_fine = intrusion->is_fine_if_relaxed && mode->value == CU_STREAM_CAPTURE_MODE_RELAXED;
    /* AMD's runtime refuses only the legacy stream's blocking calls. */
    is_fine |= intrusion->call == use_legacy_stream && ls_case_vendor() == LS_CASE_HIP;
    EXPECT_EQ(intrusion->call(stream, event), is_fine ? CUDA_SUCCESS : intrusion->code);
    CUgraph graph = NULL;
    GIVES(is_fine ? CUDA_SUCCESS : CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture,
          stream, &graph);
    EXPECT_EQ(graph != NULL, is_fine);
    EXPECT_EQ(*box->slot, 0);
    writers[0].submit(box, stream);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(*box->slot, MESSAGE);
    OK(cuStreamDestroy, stream);
}

static CUgraph
capture(const struct work *work, struct mailbox *box, CUstream stream)
{
    CUgraph graph = NULL;
    OK(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    work->submit(box, stream);
    OK(cuStreamEndCapture, stream, &graph);
    return graph;
}

static const struct kind {
    const char *name;
    const struct work *work;
} kinds[] = {{"kernel", &writers[0]},
             {"copy", &writers[1]},
             {"fill", &writers[3]},
             {"host_function", &writers[4]}};

/* An update that is refused leaves the instance as it was. */
PRODUCT(capture, updates_only_work_of_the_same_kind, FROM_MANUAL, kinds, old, kinds, new)
{
    struct mailbox *box = new_mailbox(), moved = *box;
    moved.slot = box->flag;
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING);
    CUgraphExec executable = gpu_instantiate(capture(old->work, box, stream));
    EXPECT_EQ(gpu_update(executable, capture(new->work, &moved, stream)),
              old == new ? CUDA_SUCCESS : CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
    OK(cuGraphLaunch, executable, stream);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(*box->slot, old == new ? 0 : MESSAGE);
    EXPECT_EQ(*moved.slot, old == new ? MESSAGE : 0);
    OK(cuStreamDestroy, stream);
}
