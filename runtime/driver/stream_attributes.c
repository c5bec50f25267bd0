/* stream_attributes.c: the attributes of streams, which are only kept to be reported. */
#include "runtime/driver/launch.h"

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
        *(int *)place = ls_cu_clamp_priority(value->priority);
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
