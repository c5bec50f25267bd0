/* stream.c: streams, their attributes, and the host functions that can be put in them. */
#include "runtime/core/capture.h"
#include "runtime/driver/launch.h"

ls_status
ls_cu_stream_acquire(CUstream handle, struct ls_stream **stream)
{
    LS_SCOPED struct ls_stream *found = NULL;
    LS_TRY(ls_stream_acquire(ls_cu_stream(handle), &found));
    LS_TRY(ls_device_check(found->device));
    *stream = ls_retain(found);
    return LS_OK;
}

static int
clamp_priority(int priority)
{
    return ls_clamp(priority, LS_CU_PRIORITY_HIGH, LS_CU_PRIORITY_LOW);
}

/* The streams of a green context never block. */
ls_status
ls_cu_stream_create(struct ls_stream *null, unsigned int flags, int priority, CUstream *stream)
{
    LS_TRY(ls_check_flags(flags, CU_STREAM_NON_BLOCKING));
    struct ls_stream_options options = {.non_blocking = flags || null->parent,
                                        .priority = clamp_priority(priority)};
    LS_RETURN_HANDLE(stream, handle, ls_stream_create_in(null, &options, &handle));
}

ls_status
ls_cuStreamCreateWithPriority(CUstream *stream, unsigned int flags, int priority)
{
    LS_REQUIRE(stream);
    struct ls_context *context;
    LS_TRY(ls_context_current(&context));
    return ls_cu_stream_create(context->null_stream, flags, priority, stream);
}

ls_status
ls_cuStreamCreate(CUstream *stream, unsigned int flags)
{
    return ls_cuStreamCreateWithPriority(stream, flags, 0);
}

ls_status
ls_cuStreamDestroy_v2(CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    if (ls_handle_of(stream) > LS_STREAM_PER_THREAD)
        LS_TRY(ls_cu_stream_acquire(stream, &self));
    return ls_stream_abandon(ls_handle_of(stream));
}

ls_status
ls_cuStreamQuery(CUstream stream)
{
    return ls_stream_query(ls_cu_stream(stream));
}

ls_status
ls_cuStreamSynchronize(CUstream stream)
{
    return ls_stream_synchronize(ls_cu_stream(stream));
}

/* What a stream says about itself. */

static ls_status
forbid_in_capture(struct ls_stream *stream)
{
    return ls_is_capturing(stream) ? ls_capture_check_stream_wait(stream) : LS_OK;
}

ls_status
ls_cuStreamGetFlags(CUstream stream, unsigned int *flags)
{
    LS_REQUIRE(flags);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(forbid_in_capture(self));
    *flags = self->options.non_blocking ? CU_STREAM_NON_BLOCKING : CU_STREAM_DEFAULT;
    return LS_OK;
}

ls_status
ls_cuStreamGetPriority(CUstream stream, int *priority)
{
    LS_REQUIRE(priority);
    CUstreamAttrValue value;
    LS_TRY(ls_cuStreamGetAttribute(stream, CU_STREAM_ATTRIBUTE_PRIORITY, &value));
    *priority = value.priority;
    return LS_OK;
}

ls_status
ls_cuStreamGetId(CUstream stream, unsigned long long *id)
{
    LS_REQUIRE(id);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(forbid_in_capture(self));
    *id = ls_queue_id(self->queue);
    return LS_OK;
}

ls_status
ls_cuStreamGetDevice(CUstream stream, CUdevice *ordinal)
{
    LS_REQUIRE(ordinal);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(forbid_in_capture(self));
    *ordinal = self->device->ordinal;
    return LS_OK;
}

ls_status
ls_cuStreamGetCtx(CUstream stream, CUcontext *context)
{
    LS_REQUIRE(context);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    *context = (CUcontext)self->context;
    return LS_OK;
}

ls_status
ls_cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green)
{
    if (!context && !green)
        return ls_fail(LS_INVALID_VALUE, "both result pointers are NULL");
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    if (context)
        *context = (CUcontext)ls_stream_owner(self);
    if (green)
        *green = self->null->parent ? (CUgreenCtx)self->context : NULL;
    return LS_OK;
}

ls_status
ls_cuStreamGetGreenCtx(CUstream stream, CUgreenCtx *green)
{
    return ls_cuStreamGetCtx_v2(stream, NULL, green);
}

/* Attributes. They are kept to be reported. */

struct attributes {
    bool is_filled;
    CUaccessPolicyWindow window;
    CUsynchronizationPolicy policy;
    CUlaunchMemSyncDomainMap domain_map;
    CUlaunchMemSyncDomain domain;
    int priority;
};

/* For a caller that holds ls_cu_settings_lock. */
static ls_status
attributes_of(struct ls_stream *stream, struct attributes **attributes)
{
    struct attributes *self = *attributes = ls_attachment(stream, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    if (!self->is_filled)
        *self = (struct attributes){.is_filled = true,
                                    .policy = CU_SYNC_POLICY_AUTO,
                                    .domain_map.remote = CU_LAUNCH_MEM_SYNC_DOMAIN_REMOTE,
                                    .priority = stream->options.priority};
    return LS_OK;
}

/* Each member of the union of values starts at its first byte. */
static ls_status
find_attribute(struct ls_stream *stream, CUstreamAttrID id, void **place, size_t *size)
{
#define MEMBER(name)                                                                               \
    {                                                                                              \
        offsetof(struct attributes, name), sizeof((struct attributes){0}.name)                     \
    }
    static const struct {
        size_t offset, size;
    } members[] = {
        [CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW] = MEMBER(window),
        [CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY] = MEMBER(policy),
        [CU_STREAM_ATTRIBUTE_PRIORITY] = MEMBER(priority),
        [CU_STREAM_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP] = MEMBER(domain_map),
        [CU_STREAM_ATTRIBUTE_MEM_SYNC_DOMAIN] = MEMBER(domain),
    };
    if ((unsigned)id >= LS_COUNT_OF(members) || !members[id].size)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a stream", (int)id);
    struct attributes *attributes;
    LS_TRY(attributes_of(stream, &attributes));
    *place = (char *)attributes + members[id].offset;
    *size = members[id].size;
    return LS_OK;
}

ls_status
ls_cuStreamGetAttribute(CUstream stream, CUstreamAttrID id, CUstreamAttrValue *value)
{
    LS_REQUIRE(value);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_LOCK(&ls_cu_settings_lock);
    void *place;
    size_t size;
    LS_TRY(find_attribute(self, id, &place, &size));
    memcpy(value, place, size);
    return LS_OK;
}

ls_status
ls_cuStreamSetAttribute(CUstream stream, CUstreamAttrID id, const CUstreamAttrValue *value)
{
    LS_REQUIRE(value);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_LOCK(&ls_cu_settings_lock);
    void *place;
    size_t size;
    LS_TRY(find_attribute(self, id, &place, &size));
    LS_TRY(ls_cu_valid_launch_attribute(id, value));
    memcpy(place, value, size);
    if (id == CU_STREAM_ATTRIBUTE_PRIORITY)
        *(int *)place = clamp_priority(value->priority);
    return LS_OK;
}

ls_status
ls_cuStreamCopyAttributes(CUstream to, CUstream from)
{
    LS_SCOPED struct ls_stream *target = NULL;
    LS_SCOPED struct ls_stream *source = NULL;
    LS_TRY(ls_cu_stream_acquire(to, &target));
    LS_TRY(ls_cu_stream_acquire(from, &source));
    if (ls_stream_owner(target) != ls_stream_owner(source))
        return ls_fail(LS_INVALID_VALUE, "the streams are of different contexts");
    LS_LOCK(&ls_cu_settings_lock);
    struct attributes *copy, *original;
    LS_TRY(attributes_of(target, &copy));
    LS_TRY(attributes_of(source, &original));
    *copy = *original;
    return LS_OK;
}

/* Host functions. After a fault a callback hears of it, and a plain function is not called. */

struct callback {
    CUstreamCallback function;
    CUstream stream;
    void *data;
};

static void
run_callback(const struct ls_command *command, struct ls_device *device)
{
    const struct callback *callback = ls_command_payload(command);
    callback->function(callback->stream, ls_cu_result(ls_device_check(device)), callback->data);
}

ls_status
ls_cuStreamAddCallback(CUstream stream, CUstreamCallback function, void *data, unsigned int flags)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_REQUIRE(function);
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(forbid_in_capture(self));
    struct callback callback = {function, stream, data};
    struct ls_action action = {.run = run_callback, .calls_program = true};
    struct ls_command command;
    LS_TRY(ls_command_init_action(&command, action, &callback, sizeof callback, NULL));
    return ls_stream_submit(self, &command, LS_SUBMIT_LATER, NULL);
}

ls_status
ls_cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data)
{
    return ls_stream_call_host(ls_cu_stream(stream), (struct ls_host_call){function, data});
}
