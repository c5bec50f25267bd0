/* error.c: each thread's last error, and the words for errors. */
#include "runtime/core/log.h"
#include "runtime/rt/rt.h"

const char *cudaGetErrorString(cudaError_t error) LS_RT_EXPORT(, GetErrorString);

/* Programs and their tests compare these strings, so they are part of the interface. The other
 * errors read as the driver's do. */
static const struct {
    cudaError_t error;
    const char *text;
} texts[] = {
    {cudaErrorInvalidConfiguration, "invalid configuration argument"},
    {cudaErrorInvalidPitchValue, "invalid pitch argument"},
    {cudaErrorInvalidSymbol, "invalid device symbol"},
    {cudaErrorInvalidHostPointer, "invalid host pointer"},
    {cudaErrorInvalidDevicePointer, "invalid device pointer"},
    {cudaErrorInvalidTexture, "invalid texture reference"},
    {cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"},
    {cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"},
    {cudaErrorInvalidFilterSetting, "linear filtering not supported for non-float type"},
    {cudaErrorInvalidNormSetting, "read as normalized float not supported for data type"},
    {cudaErrorInvalidSurface, "invalid surface reference"},
    {cudaErrorMissingConfiguration, "__global__ function call is not configured"},
    {cudaErrorInvalidDeviceFunction, "invalid device function"},
};

static _Thread_local cudaError_t last_error;

static bool
is_failure(cudaError_t error)
{
    return error != cudaSuccess && error != cudaErrorNotReady;
}

cudaError_t
ls_rt_result(cudaError_t error)
{
    if (is_failure(error))
        last_error = error;
    return error;
}

cudaError_t
ls_cudaPeekAtLastError(void)
{
    return last_error;
}

cudaError_t
ls_cudaGetLastError(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

const char *
cudaGetErrorName(cudaError_t error)
{
    const char *name = ls_rt_error_name(error);
    return name ? name : "unrecognized error code";
}

const char *
cudaGetErrorString(cudaError_t error)
{
    for (size_t i = 0; i < LS_COUNT_OF(texts); i++)
        if (texts[i].error == error)
            return texts[i].text;
    const char *text = NULL;
    ls_log_enter();
    cuGetErrorString((CUresult)error, &text);
    ls_log_leave();
    return text ? text : cudaGetErrorName(error);
}

ls_status
ls_rt_status_for_log(cudaError_t error)
{
    return is_failure(error) ? LS_UNKNOWN : LS_OK;
}
