/* context.c: in HIP a context is another name for a device. Each thread has a stack of them, and
 * the top is its current device. */
#include "runtime/hip/hip.h"

enum { MAX_DEPTH = 256 };

static _Thread_local unsigned char stack[MAX_DEPTH];
static _Thread_local size_t depth;

static hipCtx_t
context_of(const struct ls_device *device)
{
    return (hipCtx_t)device->object.handle;
}

static ls_status
push(const struct ls_device *device)
{
    if (depth == MAX_DEPTH)
        return ls_fail(LS_NO_MEMORY, "a thread can stack at most %d contexts", MAX_DEPTH);
    stack[depth++] = (unsigned char)device->ordinal;
    return ls_device_select(device->ordinal);
}

static ls_status
pop(void)
{
    return --depth ? ls_device_select(stack[depth - 1]) : LS_OK;
}

ls_status
ls_hipCtxCreate(hipCtx_t *context, unsigned int flags, hipDevice_t ordinal)
{
    LS_REQUIRE(context);
    struct ls_device *device;
    LS_TRY(ls_hip_device_argument(ordinal, &device));
    LS_TRY(ls_hip_set_device_flags(device, flags));
    LS_TRY(push(device));
    *context = context_of(device);
    return LS_OK;
}

ls_status
ls_hipCtxDestroy(hipCtx_t context)
{
    struct ls_device *device;
    if (ls_device_of_context(ls_handle_of(context), &device) != LS_OK)
        return LS_INVALID_VALUE;
    return depth && stack[depth - 1] == device->ordinal ? pop() : LS_OK;
}

ls_status
ls_hipCtxPushCurrent(hipCtx_t context)
{
    struct ls_device *device;
    LS_TRY(ls_device_of_context(ls_handle_of(context), &device));
    return push(device);
}

ls_status
ls_hipCtxPopCurrent(hipCtx_t *context)
{
    if (depth == 0)
        return ls_fail(LS_INVALID_CONTEXT, "the thread has no context to pop");
    struct ls_device *device;
    LS_TRY(ls_device_get(stack[depth - 1], &device));
    if (context)
        *context = context_of(device);
    return pop();
}

ls_status
ls_hipCtxSetCurrent(hipCtx_t context)
{
    if (!context)
        return depth ? pop() : LS_OK;
    struct ls_device *device;
    LS_TRY(ls_device_of_context(ls_handle_of(context), &device));
    if (depth)
        depth--;
    return push(device);
}

ls_status
ls_hipCtxGetCurrent(hipCtx_t *context)
{
    LS_REQUIRE(context);
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    *context = context_of(device);
    return LS_OK;
}

ls_status
ls_hipCtxGetApiVersion(hipCtx_t context, int *version)
{
    struct ls_device *device;
    if (context)
        LS_TRY(ls_device_of_context(ls_handle_of(context), &device));
    return ls_hipRuntimeGetVersion(version);
}

ls_status
ls_hipCtxEnablePeerAccess(hipCtx_t peer, unsigned int flags)
{
    struct ls_device *device;
    LS_TRY(ls_device_of_context(ls_handle_of(peer), &device));
    return ls_hipDeviceEnablePeerAccess(device->ordinal, flags);
}

ls_status
ls_hipCtxDisablePeerAccess(hipCtx_t peer)
{
    struct ls_device *device;
    LS_TRY(ls_device_of_context(ls_handle_of(peer), &device));
    return ls_hipDeviceDisablePeerAccess(device->ordinal);
}

ls_status
ls_hipCtxGetDevice(hipDevice_t *device)
{
    return ls_hipGetDevice(device);
}

ls_status
ls_hipCtxGetFlags(unsigned int *flags)
{
    return ls_hipGetDeviceFlags(flags);
}

ls_status
ls_hipCtxSynchronize(void)
{
    return ls_hipDeviceSynchronize();
}

ls_status
ls_hipCtxGetCacheConfig(hipFuncCache_t *config)
{
    return ls_hipDeviceGetCacheConfig(config);
}

ls_status
ls_hipCtxSetCacheConfig(hipFuncCache_t config)
{
    return ls_hipDeviceSetCacheConfig(config);
}

ls_status
ls_hipCtxGetSharedMemConfig(hipSharedMemConfig *config)
{
    return ls_hipDeviceGetSharedMemConfig(config);
}

ls_status
ls_hipCtxSetSharedMemConfig(hipSharedMemConfig config)
{
    return ls_hipDeviceSetSharedMemConfig(config);
}

/* The primary context is the only one, and lasts as long as the device. */

ls_status
ls_hipDevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_REQUIRE(context);
    device->active = true;
    *context = context_of(device);
    return LS_OK;
}

ls_status
ls_hipDevicePrimaryCtxRelease(hipDevice_t ordinal)
{
    struct ls_device *device;
    return ls_device_get(ordinal, &device);
}

ls_status
ls_hipDevicePrimaryCtxGetState(hipDevice_t ordinal, unsigned int *flags, int *active)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    if (flags)
        *flags = device->flags;
    if (active)
        *active = device->active;
    return LS_OK;
}

ls_status
ls_hipDevicePrimaryCtxSetFlags(hipDevice_t ordinal, unsigned int flags)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    if (device->active)
        return ls_fail(LS_CONTEXT_IN_USE, "device %d is in use; reset it first", ordinal);
    return ls_hip_set_device_flags(device, flags);
}
