/* stream.c: streams, the order between them, their attributes, and host functions. */
#include "conformance/driver/support.h"

CASE(stream, is_made_with_flags_and_destroyed, FROM_HARDWARE)
{
    CUstream stream;
    unsigned int flags = 9;
    begin();
    INVALID(cuStreamCreate, &stream, 2);
    INVALID(cuStreamCreate, NULL, 0);
    INVALID(cuStreamCreateWithPriority, &stream, 2, 0);
    stream = new_stream(CU_STREAM_NON_BLOCKING);
    OK(cuStreamGetFlags, stream, &flags);
    EXPECT_EQ(flags, CU_STREAM_NON_BLOCKING);
    INVALID(cuStreamGetFlags, stream, NULL);
    INVALID(cuStreamGetPriority, stream, NULL);
    INVALID(cuStreamGetId, stream, NULL);
    INVALID(cuStreamGetDevice, stream, NULL);
    INVALID(cuStreamGetCtx, stream, NULL);
    INVALID(cuStreamGetCtx_v2, stream, NULL, NULL);
    OK(cuStreamDestroy_v2, stream);
}

static const struct {
    const char *name;
    CUstream handle;
} default_streams[] = {
    {"null", NULL}, {"legacy", CU_STREAM_LEGACY}, {"per_thread", CU_STREAM_PER_THREAD}};

TABLE(stream, a_default_one_describes_itself, FROM_HARDWARE, default_streams)
{
    unsigned int flags = 9;
    int priority = 9;
    unsigned long long id = 0, other = 0;
    CUdevice device = -1;
    CUcontext context = NULL;
    begin();
    OK(cuStreamGetFlags, row->handle, &flags);
    OK(cuStreamGetPriority, row->handle, &priority);
    OK(cuStreamGetDevice, row->handle, &device);
    EXPECT(flags == 0 && priority == 0 && device == 0);
    OK(cuStreamGetCtx, row->handle, &context);
    EXPECT(context == current_context());
    OK(cuStreamGetId, row->handle, &id);
    OK(cuStreamGetId, new_stream(0), &other);
    EXPECT(id != other);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuStreamDestroy_v2, row->handle);
}

CASE(stream, has_a_priority_within_the_range, FROM_HARDWARE)
{
    int least = 9, greatest = 9, priority;
    CUstream stream;
    begin();
    OK(cuCtxGetStreamPriorityRange, NULL, NULL);
    OK(cuCtxGetStreamPriorityRange, &least, &greatest);
    EXPECT(least == 0 && greatest < 0);
    OK(cuStreamCreateWithPriority, &stream, 0, -99);
    OK(cuStreamGetPriority, stream, &priority);
    EXPECT(priority == greatest);
    OK(cuStreamCreateWithPriority, &stream, 0, 99);
    OK(cuStreamGetPriority, stream, &priority);
    EXPECT_EQ(priority, least);
}

CASE(stream, finishes_its_work_after_it_is_destroyed, FROM_HARDWARE)
{
    sem_t gate;
    begin();
    CUdeviceptr number = zeroed_ints(1);
    CUstream stream = new_stream(0);
    append_digit(number, 1, stream);
    close_gate(&gate, stream);
    append_digit(number, 2, stream);
    OK(cuStreamDestroy_v2, stream);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, CU_STREAM_LEGACY);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);
}

CASE(stream, a_destroyed_one_is_refused, OUR_CHOICE)
{
    begin();
    CUstream stream = new_stream(0);
    OK(cuStreamDestroy_v2, stream);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuStreamDestroy_v2, stream);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuStreamQuery, stream);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuStreamSynchronize, (CUstream)new_event(0));
}

static const struct {
    const char *name;
    enum { FLAGS, ID, DEVICE, PRIORITY } question;
    CUresult result;
} questions[] = {
    {"flags", FLAGS, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED},
    {"id", ID, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED},
    {"device", DEVICE, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED},
    {"priority", PRIORITY, CUDA_SUCCESS},
};

TABLE(stream, under_capture_is_asked_for_its, FROM_HARDWARE, questions)
{
    CUgraph graph = NULL;
    begin();
    CUstream stream = new_stream(0);
    OK(cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_RELAXED);
    if (row->question == FLAGS)
        GIVES(row->result, cuStreamGetFlags, stream, &(unsigned int){0});
    else if (row->question == ID)
        GIVES(row->result, cuStreamGetId, stream, &(unsigned long long){0});
    else if (row->question == DEVICE)
        GIVES(row->result, cuStreamGetDevice, stream, &(CUdevice){0});
    else
        GIVES(row->result, cuStreamGetPriority, stream, &(int){0});
    GIVES(row->result ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS, cuStreamEndCapture,
          stream, &graph);
}

/* The order between streams. */

enum kind { LEGACY, PER_THREAD, BLOCKING, NON_BLOCKING };

static const struct {
    const char *name;
    enum kind kind;
} kinds[] = {{"legacy", LEGACY},
             {"per_thread", PER_THREAD},
             {"blocking", BLOCKING},
             {"non_blocking", NON_BLOCKING}};

static CUstream
stream_of(enum kind kind)
{
    if (kind == LEGACY || kind == PER_THREAD)
        return kind == LEGACY ? CU_STREAM_LEGACY : CU_STREAM_PER_THREAD;
    return new_stream(kind == NON_BLOCKING ? CU_STREAM_NON_BLOCKING : CU_STREAM_DEFAULT);
}

PRODUCT(stream, waits_for_a_busy_one_by_the_legacy_rules, FROM_HARDWARE, kinds, busy, kinds, later)
{
    sem_t gate;
    begin();
    CUdeviceptr number = zeroed_ints(1);
    CUstream first = stream_of(busy->kind), second = stream_of(later->kind);
    bool has_legacy = busy->kind == LEGACY || later->kind == LEGACY;
    bool waits = first == second ||
                 (has_legacy && busy->kind != NON_BLOCKING && later->kind != NON_BLOCKING);
    append_digit(number, 0, second);
    OK(cuCtxSynchronize);
    OK(cuStreamQuery, first);

    close_gate(&gate, first);
    append_digit(number, 1, first);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, first);
    if (later->kind == LEGACY)
        GIVES(waits ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS, cuStreamQuery, second);
    append_digit(number, 2, second);
    if (!waits)
        OK(cuStreamSynchronize, second);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), waits ? 12 : 21);
}

CASE(stream, null_is_the_legacy_one_or_the_threads_own, FROM_MANUAL)
{
    unsigned long long null = 0, meant = 1;
    begin();
    bool is_legacy = ls_case_subject()->backend->null_is_legacy_stream;
    OK(cuStreamGetId, NULL, &null);
    OK(cuStreamGetId, is_legacy ? CU_STREAM_LEGACY : CU_STREAM_PER_THREAD, &meant);
    EXPECT(null == meant);
}

/* Attributes. */

#define WINDOW(bytes, ratio, miss)                                                                 \
    CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW,                                                      \
        .value.accessPolicyWindow = {NULL, bytes, ratio, CU_ACCESS_PROPERTY_PERSISTING, miss}

static const struct {
    const char *name;
    bool is_good;
    CUstreamAttrID id;
    CUstreamAttrValue value;
} attributes[] = {
    {"policy", true, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, .value.syncPolicy = 2},
    {"policy_zero", false, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, .value.syncPolicy = 0},
    {"policy_unknown", false, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, .value.syncPolicy = 5},
    {"priority", true, CU_STREAM_ATTRIBUTE_PRIORITY, .value.priority = -1},
    {"domain", true, CU_STREAM_ATTRIBUTE_MEM_SYNC_DOMAIN, .value.memSyncDomain = 1},
    {"domain_unknown", false, CU_STREAM_ATTRIBUTE_MEM_SYNC_DOMAIN, .value.memSyncDomain = 2},
    {"domain_map", true, CU_STREAM_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP, .value.memSyncDomainMap = {1, 0}},
    {"domain_map_unknown", false, CU_STREAM_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP,
     .value.memSyncDomainMap = {9, 0}},
    {"window", true, WINDOW(0, 0.5F, CU_ACCESS_PROPERTY_STREAMING)},
    {"window_with_too_many_hits", false, WINDOW(64, 1.5F, CU_ACCESS_PROPERTY_STREAMING)},
    {"window_whose_misses_persist", false, WINDOW(64, 0.5F, CU_ACCESS_PROPERTY_PERSISTING)},
    {"window_too_large", false, WINDOW(1ULL << 40, 0.5F, CU_ACCESS_PROPERTY_STREAMING)},
    {"of_launches", false, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = 1},
};

TABLE(stream, keeps_and_copies_an_attribute, FROM_HARDWARE, attributes)
{
    CUstreamAttrValue value = {0};
    begin();
    CUstream stream = new_stream(0), copy = new_stream(0);
    if (!row->is_good) {
        INVALID(cuStreamSetAttribute, stream, row->id, &row->value);
        INVALID(cuStreamGetAttribute, stream, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value);
        return;
    }
    OK(cuStreamSetAttribute, stream, row->id, &row->value);
    OK(cuStreamCopyAttributes, copy, stream);
    OK(cuStreamGetAttribute, copy, row->id, &value);
    EXPECT_EQ(value.priority, row->value.priority); /* the first word of any member */
    EXPECT(value.accessPolicyWindow.hitRatio == row->value.accessPolicyWindow.hitRatio);
}

/* Host functions. */

struct visit {
    CUstream stream;
    CUresult status, allocation, query, count;
};

static void
call_the_api(void *data)
{
    struct visit *visit = data;
    visit->allocation = API(cuMemAlloc_v2)(&(CUdeviceptr){0}, 8);
    visit->count = API(cuDeviceGetCount)(&(int){0});
    visit->query = API(cuStreamQuery)(visit->stream);
}

CASE(stream, a_host_function_may_only_ask_about_handles, FROM_HARDWARE)
{
    sem_t gate;
    begin();
    struct visit visit = {.stream = new_stream(0)};
    close_gate(&gate, visit.stream);
    OK(cuLaunchHostFunc, visit.stream, call_the_api, &visit);
    open_gate(&gate);
    OK(cuStreamSynchronize, visit.stream);
    EXPECT_EQ(visit.allocation, CUDA_ERROR_NOT_PERMITTED);
    EXPECT_EQ(visit.count, CUDA_ERROR_NOT_PERMITTED);
    EXPECT_EQ(visit.query, CUDA_ERROR_NOT_READY);
    INVALID(cuLaunchHostFunc, visit.stream, NULL, NULL);
}

static void
note_visit(CUstream stream, CUresult status, void *data)
{
    *(struct visit *)data = (struct visit){.stream = stream, .status = status};
}

CASE(stream, a_callback_gets_its_stream_and_a_status, FROM_HARDWARE)
{
    struct visit visit = {.status = CUDA_ERROR_UNKNOWN};
    begin();
    CUstream stream = new_stream(0);
    OK(cuStreamAddCallback, stream, note_visit, &visit, 0);
    OK(cuStreamSynchronize, stream);
    EXPECT(visit.stream == stream);
    EXPECT_EQ(visit.status, CUDA_SUCCESS);
    INVALID(cuStreamAddCallback, stream, NULL, NULL, 0);
    INVALID(cuStreamAddCallback, stream, note_visit, &visit, 1);
}
