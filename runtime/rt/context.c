/* context.c: the runtime has devices where the driver has contexts. A thread's device is that of
 * its current context, and a thread that has none gets a primary one when it first needs it. */
#include "runtime/core/context.h"
#include "runtime/rt/rt.h"

_Thread_local cudaStream_t ls_rt_default_stream;

static _Thread_local int first_choice;

static atomic_bool driver_started;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(CUcontext) primaries[LS_MAX_DEVICES]; /* each retained once, for good */

cudaError_t
ls_rt_start_driver(void)
{
    if (!atomic_load_explicit(&driver_started, memory_order_acquire)) {
        LS_RT_TRY(cuInit(0));
        atomic_store_explicit(&driver_started, true, memory_order_release);
    }
    return cudaSuccess;
}

cudaError_t
ls_rt_primary(int device, CUcontext *context)
{
    unsigned flags;
    int active;
    LS_RT_TRY(cuDevicePrimaryCtxGetState(device, &flags, &active));
    *context = primaries[device];
    if (*context && active)
        return cudaSuccess;

    LS_LOCK(&lock);
    LS_RT_TRY(cuDevicePrimaryCtxRetain(context, device));
    /* A reset leaves the earlier reference, so this one only revives the context. */
    if (atomic_exchange(&primaries[device], *context))
        LS_RT_TRY(cuDevicePrimaryCtxRelease_v2(device));
    return cudaSuccess;
}

CUcontext
ls_rt_context(void)
{
    CUcontext current = NULL;
    cuCtxGetCurrent(&current);
    return current;
}

/* A primary context that was reset stays current, and the driver no longer says whose it is. */
static int
device_of_primary(CUcontext context)
{
    for (int device = 0; device < LS_MAX_DEVICES; device++)
        if (primaries[device] == context)
            return device;
    return cudaInvalidDeviceId;
}

/* Every call asks this, so it goes straight to the core. */
static bool
has_live_context(void)
{
    enum ls_vendor outer = ls_context_enter(LS_RT_VENDOR);
    const struct ls_context *context = ls_context_top();
    ls_context_enter(outer);
    return context && context->alive;
}

cudaError_t
ls_rt_start_context(void)
{
    if (has_live_context())
        return cudaSuccess;
    LS_RT_TRY(ls_rt_start_driver());
    CUcontext current = ls_rt_context();
    if (!current)
        return ls_cudaSetDevice(first_choice);
    int device = device_of_primary(current);
    return device == cudaInvalidDeviceId ? cudaSuccess : ls_rt_primary(device, &current);
}

cudaError_t
ls_cudaGetDevice(int *device)
{
    LS_RT_REQUIRE(device);
    CUcontext current = ls_rt_context();
    *device = current ? device_of_primary(current) : first_choice;
    return *device == cudaInvalidDeviceId ? ls_rt_from(cuCtxGetDevice(device)) : cudaSuccess;
}

cudaError_t
ls_cudaSetDevice(int device)
{
    CUcontext context;
    LS_RT_TRY(ls_rt_primary(device, &context));
    return ls_rt_from(cuCtxSetCurrent(context));
}

/* Every device can be used, so the first of the list always is. */
cudaError_t
ls_cudaSetValidDevices(int *devices, int count)
{
    if (count < 0)
        return ls_rt_fail(cudaErrorInvalidValue, "the list has %d devices", count);
    if (count > 0)
        LS_RT_REQUIRE(devices);
    CUdevice device;
    for (int i = 0; i < count; i++)
        LS_RT_TRY(cuDeviceGet(&device, devices[i]));
    first_choice = count > 0 ? devices[0] : 0;
    return cudaSuccess;
}

/* Host memory can always be mapped, so that flag is always reported and never passed on. */
static cudaError_t
set_flags(int device, unsigned flags)
{
    return ls_rt_from(cuDevicePrimaryCtxSetFlags_v2(device, flags & ~(unsigned)cudaDeviceMapHost));
}

cudaError_t
ls_cudaSetDeviceFlags(unsigned int flags)
{
    int device;
    LS_RT_TRY(ls_cudaGetDevice(&device));
    return set_flags(device, flags);
}

cudaError_t
ls_cudaGetDeviceFlags(unsigned int *flags)
{
    LS_RT_REQUIRE(flags);
    int device, active;
    LS_RT_TRY(ls_cudaGetDevice(&device));
    if (cuCtxGetFlags(flags) != CUDA_SUCCESS)
        LS_RT_TRY(cuDevicePrimaryCtxGetState(device, flags, &active));
    *flags |= cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t
ls_cudaInitDevice(int device, unsigned int device_flags, unsigned int flags)
{
    CUcontext context;
    LS_RT_TRY(ls_rt_primary(device, &context));
    return flags & cudaInitDeviceFlagsAreValid ? set_flags(device, device_flags) : cudaSuccess;
}

cudaError_t
ls_cudaDeviceReset(void)
{
    int device;
    LS_RT_TRY(ls_cudaGetDevice(&device));
    return ls_rt_from(cuDevicePrimaryCtxReset_v2(device));
}

cudaError_t
ls_cudaDeviceEnablePeerAccess(int peer, unsigned int flags)
{
    CUcontext context;
    LS_RT_TRY(ls_rt_primary(peer, &context));
    return ls_rt_from(cuCtxEnablePeerAccess(context, flags));
}

cudaError_t
ls_cudaDeviceDisablePeerAccess(int peer)
{
    CUcontext context;
    LS_RT_TRY(ls_rt_primary(peer, &context));
    return ls_rt_from(cuCtxDisablePeerAccess(context));
}
