/* context.c: making and ending contexts, and the thread's stack of them. */
#include "runtime/driver/driver.h"

static CUcontext
handle_of(const struct ls_context *context)
{
    return context ? (CUcontext)context->object.handle : NULL;
}

ls_status
ls_cu_context(CUcontext handle, struct ls_context **context)
{
    LS_SCOPED struct ls_context *found = NULL;
    if (handle) {
        LS_TRY(ls_context_acquire(ls_handle_of(handle), &found));
        LS_TRY(ls_context_check(found));
    } else {
        struct ls_context *current;
        LS_TRY(ls_context_current(&current));
        found = ls_retain(current);
    }
    *context = ls_retain(found);
    return LS_OK;
}

ls_status
ls_cu_named_context(const void *handle, struct ls_context **context)
{
    if (!handle)
        return ls_fail(LS_INVALID_CONTEXT, "the context is NULL");
    LS_SCOPED struct ls_context *found = NULL;
    LS_TRY(ls_cu_context((CUcontext)handle, &found));
    LS_TRY(ls_device_check(found->device));
    *context = ls_retain(found);
    return LS_OK;
}

static ls_status
check_flags(unsigned int flags)
{
    unsigned int policy = flags & CU_CTX_SCHED_MASK;
    if (policy & (policy - 1))
        return ls_fail(LS_INVALID_VALUE, "the flags %#x name several ways to wait", flags);
    return ls_check_flags(flags, CU_CTX_FLAGS_MASK);
}

ls_status
ls_cuCtxCreate_v2(CUcontext *handle, unsigned int flags, CUdevice ordinal)
{
    LS_REQUIRE(handle);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_TRY(check_flags(flags));
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_context_create(device, &context));
    context->flags = flags;
    ls_status status = ls_context_push(context);
    if (status == LS_OK)
        *handle = handle_of(context);
    else
        ls_context_end(context);
    return status;
}

ls_status
ls_cuCtxCreate_v3(CUcontext *handle, CUexecAffinityParam *affinities, int count, unsigned int flags,
                  CUdevice ordinal)
{
    if (count < 0 || (count > 0 && !affinities))
        return ls_fail(LS_INVALID_VALUE, "there is no list of %d affinities", count);
    if (count > 0)
        return ls_fail(LS_UNSUPPORTED_AFFINITY, "an affinity needs MPS; use a green context");
    return ls_cuCtxCreate_v2(handle, flags, ordinal);
}

ls_status
ls_cuCtxCreate_v4(CUcontext *handle, CUctxCreateParams *parameters, unsigned int flags,
                  CUdevice ordinal)
{
    if (!parameters)
        return ls_cuCtxCreate_v2(handle, flags, ordinal);
    if (parameters->cigParams)
        return ls_fail(LS_NOT_SUPPORTED, "a context cannot share a queue with a graphics API");
    return ls_cuCtxCreate_v3(handle, parameters->execAffinityParams,
                             parameters->numExecAffinityParams, flags, ordinal);
}

ls_status
ls_cuCtxDestroy_v2(CUcontext handle)
{
    LS_REQUIRE(handle);
    LS_SCOPED struct ls_context *context = NULL;
    if (ls_context_acquire(ls_handle_of(handle), &context) != LS_OK)
        return LS_INVALID_CONTEXT;
    if (context->kind != LS_CONTEXT_ORDINARY)
        return ls_fail(LS_INVALID_CONTEXT, "a primary or green context is not destroyed this way");
    LS_TRY(ls_context_end(context));
    return ls_context_top() == context ? ls_context_pop(NULL) : LS_OK;
}

/* Attaching and detaching mean nothing to a primary or green context. */
ls_status
ls_cuCtxAttach(CUcontext *handle, unsigned int flags)
{
    LS_REQUIRE(handle);
    LS_TRY(ls_check_flags(flags, 0));
    if (ls_context_top()->kind == LS_CONTEXT_ORDINARY)
        ls_context_add_user(ls_context_top());
    *handle = handle_of(ls_context_top());
    return LS_OK;
}

ls_status
ls_cuCtxDetach(CUcontext handle)
{
    struct ls_context *context;
    LS_TRY(ls_context_current(&context));
    if (handle != handle_of(context))
        return ls_fail(LS_INVALID_CONTEXT, "only the current context can be detached");
    if (context->kind == LS_CONTEXT_ORDINARY)
        LS_TRY(ls_context_remove_user(context));
    return context->alive ? LS_OK : ls_context_pop(NULL);
}

/* The stack. */

ls_status
ls_cuCtxPushCurrent_v2(CUcontext handle)
{
    LS_REQUIRE(handle);
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_context_acquire(ls_handle_of(handle), &context));
    return ls_context_push(context);
}

ls_status
ls_cuCtxPopCurrent_v2(CUcontext *handle)
{
    ls_handle popped = 0;
    ls_status status = ls_context_pop(&popped);
    if (handle)
        *handle = (CUcontext)popped;
    return status;
}

ls_status
ls_cuCtxSetCurrent(CUcontext handle)
{
    LS_SCOPED struct ls_context *context = NULL;
    if (handle)
        LS_TRY(ls_context_acquire(ls_handle_of(handle), &context));
    if (ls_context_top())
        LS_TRY(ls_context_pop(NULL));
    return context ? ls_context_push(context) : LS_OK;
}

ls_status
ls_cuCtxGetCurrent(CUcontext *handle)
{
    LS_REQUIRE(handle);
    *handle = handle_of(ls_context_top());
    return LS_OK;
}

/* What a context says about itself. These two answer even for one that has ended. */

static ls_status
top_context(struct ls_context **context)
{
    return ls_recode(ls_context_current(context), LS_CONTEXT_DESTROYED, LS_OK);
}

ls_status
ls_cuCtxGetDevice(CUdevice *ordinal)
{
    LS_REQUIRE(ordinal);
    struct ls_context *context;
    LS_TRY(top_context(&context));
    *ordinal = context->device->ordinal;
    return LS_OK;
}

ls_status
ls_cuCtxGetFlags(unsigned int *flags)
{
    LS_REQUIRE(flags);
    struct ls_context *context;
    LS_TRY(top_context(&context));
    bool maps_host = context->kind != LS_CONTEXT_ORDINARY && context->alive;
    *flags = context->flags | (maps_host ? CU_CTX_MAP_HOST : 0);
    return LS_OK;
}

ls_status
ls_cuCtxSetFlags(unsigned int flags)
{
    LS_TRY(check_flags(flags));
    ls_context_top()->flags = flags;
    return LS_OK;
}

ls_status
ls_cuCtxGetDevice_v2(CUdevice *ordinal, CUcontext handle)
{
    if (!handle)
        return ls_cuCtxGetDevice(ordinal);
    LS_REQUIRE(ordinal);
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_cu_context(handle, &context));
    *ordinal = context->device->ordinal;
    return LS_OK;
}

ls_status
ls_cuCtxGetId(CUcontext handle, unsigned long long *id)
{
    LS_REQUIRE(id);
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_cu_context(handle, &context));
    LS_TRY(ls_device_check(context->device));
    *id = context->id;
    return LS_OK;
}

ls_status
ls_cuCtxGetApiVersion(CUcontext handle, unsigned int *version)
{
    enum { VERSION_OF_64_BIT_SIZES = 3020 };
    LS_REQUIRE(version);
    unsigned long long id;
    LS_TRY(ls_recode(ls_cuCtxGetId(handle, &id), LS_CONTEXT_DESTROYED, LS_INVALID_CONTEXT));
    *version = VERSION_OF_64_BIT_SIZES;
    return LS_OK;
}

/* Primary contexts. */

static ls_status
primary_of(CUdevice ordinal, struct ls_context **context)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return ls_context_primary(device, context);
}

ls_status
ls_cuDevicePrimaryCtxRetain(CUcontext *handle, CUdevice ordinal)
{
    LS_REQUIRE(handle);
    struct ls_context *context;
    LS_TRY(primary_of(ordinal, &context));
    if (!context->alive)
        LS_TRY(ls_device_check(context->device));
    ls_context_add_user(context);
    *handle = handle_of(context);
    return LS_OK;
}

ls_status
ls_cuDevicePrimaryCtxRelease_v2(CUdevice ordinal)
{
    struct ls_context *context;
    LS_TRY(primary_of(ordinal, &context));
    return ls_context_remove_user(context);
}

ls_status
ls_cuDevicePrimaryCtxRelease(CUdevice ordinal)
{
    return ls_recode(ls_cuDevicePrimaryCtxRelease_v2(ordinal), LS_INVALID_CONTEXT, LS_OK);
}

ls_status
ls_cuDevicePrimaryCtxReset_v2(CUdevice ordinal)
{
    struct ls_context *context;
    LS_TRY(primary_of(ordinal, &context));
    return ls_context_end(context);
}

ls_status
ls_cuDevicePrimaryCtxSetFlags_v2(CUdevice ordinal, unsigned int flags)
{
    struct ls_context *context;
    LS_TRY(primary_of(ordinal, &context));
    LS_TRY(check_flags(flags));
    if (flags & CU_CTX_MAP_HOST)
        return ls_fail(LS_INVALID_VALUE, "a primary context always maps the host's memory");
    context->flags = flags;
    return LS_OK;
}

ls_status
ls_cuDevicePrimaryCtxSetFlags(CUdevice ordinal, unsigned int flags)
{
    struct ls_context *context;
    LS_TRY(primary_of(ordinal, &context));
    if (context->alive)
        return ls_fail(LS_CONTEXT_IN_USE, "the primary context of device %d is active", ordinal);
    return ls_cuDevicePrimaryCtxSetFlags_v2(ordinal, flags);
}

ls_status
ls_cuDevicePrimaryCtxGetState(CUdevice ordinal, unsigned int *flags, int *active)
{
    struct ls_context *context;
    LS_TRY(primary_of(ordinal, &context));
    LS_REQUIRE(flags);
    LS_REQUIRE(active);
    *flags = context->flags;
    *active = context->alive;
    return LS_OK;
}
