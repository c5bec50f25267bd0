/* error.c: HIP's codes for the core's statuses, their names, and each thread's last error. */
#include "runtime/hip/hip.h"

static const hipError_t code_of[LS_STATUS_COUNT] = {
    [LS_OK] = hipSuccess,
    [LS_NOT_READY] = hipErrorNotReady,
    [LS_NOT_SUPPORTED] = hipErrorNotSupported,
    [LS_INVALID_VALUE] = hipErrorInvalidValue,
    [LS_NO_MEMORY] = hipErrorOutOfMemory,
    [LS_SYSTEM_ERROR] = hipErrorOperatingSystem,
    [LS_ILLEGAL_STATE] = hipErrorIllegalState,
    [LS_UNKNOWN] = hipErrorUnknown,
    [LS_INVALID_HANDLE] = hipErrorInvalidHandle,
    [LS_STALE_HANDLE] = hipErrorContextIsDestroyed,
    [LS_NOT_INITIALIZED] = hipErrorNotInitialized,
    [LS_NO_DEVICE] = hipErrorNoDevice,
    [LS_INVALID_DEVICE] = hipErrorInvalidDevice,
    [LS_INVALID_CONTEXT] = hipErrorInvalidContext,
    [LS_CONTEXT_IN_USE] = hipErrorContextAlreadyInUse,
    [LS_UNSUPPORTED_LIMIT] = hipErrorUnsupportedLimit,
    [LS_PEER_ALREADY_ENABLED] = hipErrorPeerAccessAlreadyEnabled,
    [LS_PEER_NOT_ENABLED] = hipErrorPeerAccessNotEnabled,
    [LS_INVALID_POINTER] = hipErrorInvalidDevicePointer,
    [LS_INVALID_PITCH] = hipErrorInvalidPitchValue,
    [LS_INVALID_DIRECTION] = hipErrorInvalidMemcpyDirection,
    [LS_NO_ACCESS] = hipErrorUnknown,
    [LS_ALREADY_REGISTERED] = hipErrorHostMemoryAlreadyRegistered,
    [LS_NOT_REGISTERED] = hipErrorHostMemoryNotRegistered,
    [LS_FILE_NOT_FOUND] = hipErrorFileNotFound,
    [LS_INVALID_IMAGE] = hipErrorInvalidImage,
    [LS_INVALID_PTX] = hipErrorInvalidKernelFile,
    [LS_NO_BINARY] = hipErrorNoBinaryForGpu,
    [LS_UNRESOLVED_SYMBOL] = hipErrorSharedObjectSymbolNotFound,
    [LS_NO_COMPILER] = hipErrorSharedObjectInitFailed,
    [LS_COMPILATION_FAILED] = hipErrorInvalidSource,
    [LS_LINK_FAILED] = hipErrorInvalidSource,
    [LS_NOT_FOUND] = hipErrorNotFound,
    [LS_INVALID_SYMBOL] = hipErrorInvalidSymbol,
    [LS_INVALID_FUNCTION] = hipErrorInvalidDeviceFunction,
    [LS_MISSING_CONFIGURATION] = hipErrorMissingConfiguration,
    [LS_INVALID_CONFIGURATION] = hipErrorInvalidConfiguration,
    [LS_GRID_TOO_LARGE] = hipErrorInvalidConfiguration,
    [LS_BLOCK_TOO_LARGE] = hipErrorInvalidConfiguration,
    [LS_SHARED_TOO_LARGE] = hipErrorInvalidValue,
    [LS_BEYOND_LAUNCH_BOUNDS] = hipErrorLaunchFailure,
    [LS_COOPERATIVE_TOO_LARGE] = hipErrorCooperativeLaunchTooLarge,
    [LS_NO_GRAPHICS_CONTEXT] = hipErrorInvalidGraphicsContext,
    [LS_MAP_FAILED] = hipErrorMapFailed,
    [LS_ALREADY_MAPPED] = hipErrorAlreadyMapped,
    [LS_NOT_MAPPED] = hipErrorNotMapped,
    [LS_NOT_MAPPED_AS_ARRAY] = hipErrorNotMappedAsArray,
    [LS_NOT_MAPPED_AS_POINTER] = hipErrorNotMappedAsPointer,
    [LS_CAPTURE_UNSUPPORTED] = hipErrorStreamCaptureUnsupported,
    [LS_CAPTURE_INVALIDATED] = hipErrorStreamCaptureInvalidated,
    [LS_CAPTURE_MERGE] = hipErrorStreamCaptureMerge,
    [LS_CAPTURE_UNMATCHED] = hipErrorStreamCaptureUnmatched,
    [LS_CAPTURE_UNJOINED] = hipErrorStreamCaptureUnjoined,
    [LS_CAPTURE_IMPLICIT] = hipErrorStreamCaptureImplicit,
    [LS_CAPTURE_WRONG_THREAD] = hipErrorStreamCaptureWrongThread,
    [LS_CAPTURED_EVENT] = hipErrorCapturedEvent,
    [LS_CAPTURE_ISOLATION] = hipErrorStreamCaptureIsolation,
    [LS_LOSSY_QUERY] = hipErrorInvalidValue,
    [LS_UPDATE_FAILED] = hipErrorGraphExecUpdateFailure,
    [LS_ILLEGAL_ADDRESS] = hipErrorIllegalAddress,
    [LS_LAUNCH_TIMED_OUT] = hipErrorLaunchTimeOut,
    [LS_ASSERTION_FAILED] = hipErrorAssert,
    [LS_LAUNCH_FAILED] = hipErrorLaunchFailure,
    [LS_LAUNCH_OUT_OF_RESOURCES] = hipErrorLaunchOutOfResources,
};

#define ERROR(code, text) {code, #code, text}

/* Programs and their tests compare these strings, so they are part of the interface. */
static const struct error {
    hipError_t code;
    const char *name, *text;
} errors[] = {
    ERROR(hipSuccess, "no error"),
    ERROR(hipErrorInvalidValue, "invalid argument"),
    ERROR(hipErrorOutOfMemory, "out of memory"),
    ERROR(hipErrorNotInitialized, "initialization error"),
    ERROR(hipErrorDeinitialized, "driver shutting down"),
    ERROR(hipErrorProfilerDisabled, "profiler disabled while using external profiling tool"),
    ERROR(hipErrorProfilerNotInitialized, "profiler is not initialized"),
    ERROR(hipErrorProfilerAlreadyStarted, "profiler already started"),
    ERROR(hipErrorProfilerAlreadyStopped, "profiler already stopped"),
    ERROR(hipErrorInvalidConfiguration, "invalid configuration argument"),
    ERROR(hipErrorInvalidPitchValue, "invalid pitch argument"),
    ERROR(hipErrorInvalidSymbol, "invalid device symbol"),
    ERROR(hipErrorInvalidDevicePointer, "invalid device pointer"),
    ERROR(hipErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    ERROR(hipErrorInsufficientDriver, "driver version is insufficient for runtime version"),
    ERROR(hipErrorMissingConfiguration, "__global__ function call is not configured"),
    ERROR(hipErrorPriorLaunchFailure, "unspecified launch failure in prior launch"),
    ERROR(hipErrorInvalidDeviceFunction, "invalid device function"),
    ERROR(hipErrorNoDevice, "no ROCm-capable device is detected"),
    ERROR(hipErrorInvalidDevice, "invalid device ordinal"),
    ERROR(hipErrorInvalidImage, "device kernel image is invalid"),
    ERROR(hipErrorInvalidContext, "invalid device context"),
    ERROR(hipErrorContextAlreadyCurrent, "context is already current context"),
    ERROR(hipErrorMapFailed, "mapping of buffer object failed"),
    ERROR(hipErrorUnmapFailed, "unmapping of buffer object failed"),
    ERROR(hipErrorArrayIsMapped, "array is mapped"),
    ERROR(hipErrorAlreadyMapped, "resource already mapped"),
    ERROR(hipErrorNoBinaryForGpu, "no kernel image is available for execution on the device"),
    ERROR(hipErrorAlreadyAcquired, "resource already acquired"),
    ERROR(hipErrorNotMapped, "resource not mapped"),
    ERROR(hipErrorNotMappedAsArray, "resource not mapped as array"),
    ERROR(hipErrorNotMappedAsPointer, "resource not mapped as pointer"),
    ERROR(hipErrorECCNotCorrectable, "uncorrectable ECC error encountered"),
    ERROR(hipErrorUnsupportedLimit, "limit is not supported on this architecture"),
    ERROR(hipErrorContextAlreadyInUse,
          "exclusive-thread device already in use by a different thread"),
    ERROR(hipErrorPeerAccessUnsupported, "peer access is not supported between these two devices"),
    ERROR(hipErrorInvalidKernelFile, "invalid kernel file"),
    ERROR(hipErrorInvalidGraphicsContext, "invalid OpenGL or DirectX context"),
    ERROR(hipErrorInvalidSource, "device kernel image is invalid"),
    ERROR(hipErrorFileNotFound, "file not found"),
    ERROR(hipErrorSharedObjectSymbolNotFound, "shared object symbol not found"),
    ERROR(hipErrorSharedObjectInitFailed, "shared object initialization failed"),
    ERROR(hipErrorOperatingSystem, "OS call failed or operation not supported on this OS"),
    ERROR(hipErrorInvalidHandle, "invalid resource handle"),
    ERROR(hipErrorIllegalState, "the operation cannot be performed in the present state"),
    ERROR(hipErrorNotFound, "named symbol not found"),
    ERROR(hipErrorNotReady, "device not ready"),
    ERROR(hipErrorIllegalAddress, "an illegal memory access was encountered"),
    ERROR(hipErrorLaunchOutOfResources, "too many resources requested for launch"),
    ERROR(hipErrorLaunchTimeOut, "the launch timed out and was terminated"),
    ERROR(hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    ERROR(hipErrorPeerAccessNotEnabled, "peer access has not been enabled"),
    ERROR(hipErrorSetOnActiveProcess, "cannot set while device is active in this process"),
    ERROR(hipErrorContextIsDestroyed, "context is destroyed"),
    ERROR(hipErrorAssert, "device-side assert triggered"),
    ERROR(hipErrorHostMemoryAlreadyRegistered,
          "part or all of the requested memory range is already mapped"),
    ERROR(hipErrorHostMemoryNotRegistered,
          "pointer does not correspond to a registered memory region"),
    ERROR(hipErrorLaunchFailure, "unspecified launch failure"),
    ERROR(hipErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    ERROR(hipErrorNotSupported, "operation not supported"),
    ERROR(hipErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
    ERROR(hipErrorStreamCaptureInvalidated,
          "operation failed due to a previous error during capture"),
    ERROR(hipErrorStreamCaptureMerge,
          "operation would result in a merge of separate capture sequences"),
    ERROR(hipErrorStreamCaptureUnmatched, "capture was not ended in the same stream as it began"),
    ERROR(hipErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
    ERROR(hipErrorStreamCaptureIsolation,
          "dependency created on uncaptured work in another stream"),
    ERROR(hipErrorStreamCaptureImplicit,
          "operation would make the legacy stream depend on a capturing blocking stream"),
    ERROR(hipErrorCapturedEvent,
          "operation not permitted on an event last recorded in a capturing stream"),
    ERROR(hipErrorStreamCaptureWrongThread,
          "attempt to terminate a thread-local capture sequence from another thread"),
    ERROR(hipErrorGraphExecUpdateFailure,
          "the graph update was not performed because it included changes which violated "
          "constraints specific to instantiated graph update"),
    ERROR(hipErrorUnknown, "unknown error"),
    ERROR(hipErrorRuntimeMemory, "runtime memory call returned error"),
    ERROR(hipErrorRuntimeOther, "runtime call other than memory returned error"),
    ERROR(hipErrorTbd, "unknown error"),
};

static _Thread_local ls_status last_status;

hipError_t
ls_hip_error(ls_status status)
{
    /* A status that the table lacks must not pass for a success. */
    return status == LS_OK || code_of[status] != hipSuccess ? code_of[status] : hipErrorUnknown;
}

hipError_t
ls_hip_result(ls_status status)
{
    last_status = status;
    return ls_hip_error(status);
}

ls_status
ls_hipPeekAtLastError(void)
{
    return last_status;
}

ls_status
ls_hipGetLastError(void)
{
    ls_status status = last_status;
    last_status = LS_OK;
    return status;
}

ls_status
ls_hipExtGetLastError(void)
{
    return ls_hipGetLastError();
}

static const struct error *
find_error(hipError_t code)
{
    const struct error *unknown = NULL;
    for (size_t i = 0; i < LS_COUNT_OF(errors); i++) {
        if (errors[i].code == code)
            return &errors[i];
        if (errors[i].code == hipErrorUnknown)
            unknown = &errors[i];
    }
    return unknown;
}

const char *
hipGetErrorName(hipError_t error)
{
    return find_error(error)->name;
}

const char *
hipGetErrorString(hipError_t error)
{
    return find_error(error)->text;
}

static ls_status
check_known(hipError_t error)
{
    if (find_error(error)->code != error)
        return ls_fail(LS_INVALID_VALUE, "%d is no error code", (int)error);
    return LS_OK;
}

ls_status
ls_hipDrvGetErrorName(hipError_t error, const char **text)
{
    LS_REQUIRE(text);
    *text = hipGetErrorName(error);
    return check_known(error);
}

ls_status
ls_hipDrvGetErrorString(hipError_t error, const char **text)
{
    LS_REQUIRE(text);
    *text = hipGetErrorString(error);
    return check_known(error);
}
