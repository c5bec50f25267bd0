/* green_context.c: contexts that have some of a device's compute units. A green context and the
 * context that stands for it have one handle. The share bounds cooperative launches and is
 * reported; the host's scheduler decides where blocks run. */
#include "runtime/driver/driver.h"

struct description {
    struct ls_object object;
    uint32_t unit_count;
};

static const struct ls_class description_class = {"description of resources", NULL};

/* Resources. */

/* A resource's private bytes hold whether it came out of a split. */
enum { IS_PART };

static CUdevResource
units(uint32_t count, bool is_part)
{
    if (count == 0)
        return (CUdevResource){.type = CU_DEV_RESOURCE_TYPE_INVALID};
    return (CUdevResource){
        .type = CU_DEV_RESOURCE_TYPE_SM,
        ._internal_padding[IS_PART] = is_part,
        .sm = {.smCount = count, .minSmPartitionSize = 1, .smCoscheduledAlignment = 1}};
}

static ls_status
check_type(CUdevResourceType type)
{
    if (type != CU_DEV_RESOURCE_TYPE_SM)
        return ls_fail(LS_INVALID_RESOURCE_TYPE, "%d is no type of resource", (int)type);
    return LS_OK;
}

static ls_status
give_units(uint32_t count, CUdevResource *resource, CUdevResourceType type)
{
    LS_REQUIRE(resource);
    LS_TRY(check_type(type));
    *resource = units(count, false);
    return LS_OK;
}

ls_status
ls_cuDeviceGetDevResource(CUdevice ordinal, CUdevResource *resource, CUdevResourceType type)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return give_units(device->unit_count, resource, type);
}

ls_status
ls_cuCtxGetDevResource(CUcontext handle, CUdevResource *resource, CUdevResourceType type)
{
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_cu_named_context(handle, &context));
    return give_units(context->unit_count, resource, type);
}

ls_status
ls_cuDevSmResourceSplitByCount(CUdevResource *groups, unsigned int *group_count,
                               const CUdevResource *input, CUdevResource *remaining,
                               unsigned int flags, unsigned int least)
{
    LS_REQUIRE(group_count);
    LS_REQUIRE(input);
    unsigned int exclusive = CU_DEV_SM_RESOURCE_SPLIT_IGNORE_SM_COSCHEDULING |
                             CU_DEV_SM_RESOURCE_SPLIT_MAX_POTENTIAL_CLUSTER_SIZE;
    if ((flags & exclusive) == exclusive)
        return ls_fail(LS_INVALID_VALUE, "the two flags exclude each other");
    if (groups && *group_count == 0)
        return ls_fail(LS_INVALID_VALUE, "there is room for no group");
    LS_TRY(check_type(input->type));
    uint32_t total = input->sm.smCount, each = least ? least : 1;
    if (input->_internal_padding[IS_PART])
        return ls_fail(LS_INVALID_RESOURCE_SPLIT,
                       "a part is split again only through a green context");
    if (each > total)
        return ls_fail(LS_INVALID_RESOURCE_SPLIT, "the resource has %u units, not %u", total, each);

    *group_count = groups ? (unsigned int)ls_min(*group_count, total / each) : total / each;
    for (unsigned int i = 0; groups && i < *group_count; i++)
        groups[i] = units(each, true);
    if (remaining)
        *remaining = units(total - *group_count * each, true);
    return LS_OK;
}

/* The API has no call that destroys a description. */
ls_status
ls_cuDevResourceGenerateDesc(CUdevResourceDesc *description, CUdevResource *resources,
                             unsigned int count)
{
    LS_REQUIRE(resources);
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "there are no resources");
    LS_SCOPED struct description *self = ls_object_create(&description_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    for (unsigned int i = 0; i < count; i++) {
        LS_TRY(check_type(resources[i].type));
        if (count > 1 && !resources[i]._internal_padding[IS_PART])
            return ls_fail(LS_INVALID_RESOURCE_SPLIT, "only parts of a split can be combined");
        self->unit_count += resources[i].sm.smCount;
    }
    LS_RETURN_HANDLE(description, handle, ls_handle_publish(self, &handle));
}

/* Green contexts. */

static ls_status
acquire_green(CUgreenCtx handle, struct ls_context **context)
{
    LS_SCOPED struct ls_context *found = NULL;
    LS_TRY(ls_context_acquire(ls_handle_of(handle), &found));
    if (found->kind != LS_CONTEXT_GREEN)
        return ls_fail(LS_INVALID_CONTEXT, "%p is not a green context", (void *)handle);
    *context = ls_retain(found);
    return LS_OK;
}

static ls_status
check_green(CUgreenCtx handle)
{
    LS_SCOPED struct ls_context *context = NULL;
    return acquire_green(handle, &context);
}

/* With no description, it has the whole device. */
ls_status
ls_cuGreenCtxCreate(CUgreenCtx *handle, CUdevResourceDesc description, CUdevice ordinal,
                    unsigned int flags)
{
    LS_REQUIRE(handle);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    if (flags != CU_GREEN_CTX_DEFAULT_STREAM)
        return ls_fail(LS_INVALID_VALUE, "the flags must ask for a default stream, and no more");
    LS_SCOPED struct description *share = NULL;
    if (description)
        LS_TRY(ls_handle_acquire(ls_handle_of(description), &description_class, &share));
    uint32_t count = share ? share->unit_count : device->unit_count;
    if (count == 0 || count > device->unit_count)
        return ls_fail(LS_INVALID_RESOURCE_SPLIT, "the device has %u units, not %u",
                       device->unit_count, count);

    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_context_create_green(device, count, &context));
    *handle = (CUgreenCtx)context->object.handle;
    return LS_OK;
}

ls_status
ls_cuGreenCtxDestroy(CUgreenCtx handle)
{
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(acquire_green(handle, &context));
    return ls_context_end(context);
}

ls_status
ls_cuCtxFromGreenCtx(CUcontext *context, CUgreenCtx green)
{
    LS_REQUIRE(context);
    LS_TRY(check_green(green));
    *context = (CUcontext)green;
    return LS_OK;
}

ls_status
ls_cuGreenCtxGetId(CUgreenCtx green, unsigned long long *id)
{
    if (!green && ls_context_top())
        green = (CUgreenCtx)ls_context_top()->object.handle;
    LS_TRY(check_green(green));
    return ls_cuCtxGetId((CUcontext)green, id);
}

ls_status
ls_cuGreenCtxGetDevResource(CUgreenCtx green, CUdevResource *resource, CUdevResourceType type)
{
    LS_TRY(check_green(green));
    return ls_cuCtxGetDevResource((CUcontext)green, resource, type);
}

ls_status
ls_cuGreenCtxRecordEvent(CUgreenCtx green, CUevent event)
{
    LS_TRY(check_green(green));
    return ls_cuCtxRecordEvent((CUcontext)green, event);
}

ls_status
ls_cuGreenCtxWaitEvent(CUgreenCtx green, CUevent event)
{
    LS_TRY(check_green(green));
    return ls_cuCtxWaitEvent((CUcontext)green, event);
}

ls_status
ls_cuGreenCtxStreamCreate(CUstream *stream, CUgreenCtx green, unsigned int flags, int priority)
{
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(acquire_green(green, &context));
    LS_TRY(ls_context_check(context));
    if (flags != CU_STREAM_NON_BLOCKING)
        return ls_fail(LS_INVALID_VALUE, "the stream of a green context must be non-blocking");
    return ls_cu_stream_create(context->null_stream, flags, priority, stream);
}
