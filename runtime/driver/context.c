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
ls_cuCtxDestroy_v2(CUcontext handle)
{
    LS_REQUIRE(handle);
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_context_acquire(ls_handle_of(handle), &context));
    if (context->kind != LS_CONTEXT_ORDINARY)
        return ls_fail(LS_INVALID_CONTEXT, "a primary or green context is not destroyed this way");
    LS_TRY(ls_context_end(context));
    return ls_context_top() == context ? ls_context_pop(NULL) : LS_OK;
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
    context->flags = flags;
    return LS_OK;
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
