/* error.c: the API's codes for the core's statuses, and their names and texts. */
#include "runtime/driver/call.h"

static const CUresult code_of[LS_STATUS_COUNT] = {
    [LS_OK] = CUDA_SUCCESS,
    [LS_NOT_READY] = CUDA_ERROR_NOT_READY,
    [LS_NOT_SUPPORTED] = CUDA_ERROR_NOT_SUPPORTED,
    [LS_INVALID_VALUE] = CUDA_ERROR_INVALID_VALUE,
    [LS_NO_MEMORY] = CUDA_ERROR_OUT_OF_MEMORY,
    [LS_SYSTEM_ERROR] = CUDA_ERROR_OPERATING_SYSTEM,
    [LS_ILLEGAL_STATE] = CUDA_ERROR_ILLEGAL_STATE,
    [LS_NOT_INITIALIZED] = CUDA_ERROR_NOT_INITIALIZED,
    [LS_NOT_PERMITTED] = CUDA_ERROR_NOT_PERMITTED,
    [LS_UNKNOWN] = CUDA_ERROR_UNKNOWN,
    [LS_INVALID_HANDLE] = CUDA_ERROR_INVALID_HANDLE,
    [LS_STALE_HANDLE] = CUDA_ERROR_INVALID_HANDLE,
    [LS_NO_DEVICE] = CUDA_ERROR_NO_DEVICE,
    [LS_INVALID_DEVICE] = CUDA_ERROR_INVALID_DEVICE,
    [LS_INVALID_CONTEXT] = CUDA_ERROR_INVALID_CONTEXT,
    [LS_CONTEXT_DESTROYED] = CUDA_ERROR_CONTEXT_IS_DESTROYED,
    [LS_CONTEXT_IN_USE] = CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE,
    [LS_UNSUPPORTED_LIMIT] = CUDA_ERROR_UNSUPPORTED_LIMIT,
    [LS_UNSUPPORTED_AFFINITY] = CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY,
    [LS_INVALID_RESOURCE_TYPE] = CUDA_ERROR_INVALID_RESOURCE_TYPE,
    [LS_INVALID_RESOURCE_SPLIT] = CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION,
    [LS_PEER_UNSUPPORTED] = CUDA_ERROR_PEER_ACCESS_UNSUPPORTED,
    [LS_PEER_ALREADY_ENABLED] = CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED,
    [LS_PEER_NOT_ENABLED] = CUDA_ERROR_PEER_ACCESS_NOT_ENABLED,
    [LS_INVALID_POINTER] = CUDA_ERROR_INVALID_VALUE,
    [LS_INVALID_PITCH] = CUDA_ERROR_INVALID_VALUE,
    [LS_INVALID_DIRECTION] = CUDA_ERROR_INVALID_VALUE,
    [LS_NO_ACCESS] = CUDA_ERROR_INVALID_VALUE,
    [LS_ALREADY_REGISTERED] = CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED,
    [LS_NOT_REGISTERED] = CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED,
    [LS_FILE_NOT_FOUND] = CUDA_ERROR_FILE_NOT_FOUND,
    [LS_INVALID_IMAGE] = CUDA_ERROR_INVALID_IMAGE,
    [LS_INVALID_PTX] = CUDA_ERROR_INVALID_PTX,
    [LS_NO_BINARY] = CUDA_ERROR_NO_BINARY_FOR_GPU,
    [LS_UNRESOLVED_SYMBOL] = CUDA_ERROR_INVALID_PTX,
    [LS_NO_COMPILER] = CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
    [LS_COMPILATION_FAILED] = CUDA_ERROR_INVALID_PTX,
    [LS_LINK_FAILED] = CUDA_ERROR_UNKNOWN,
    [LS_NOT_FOUND] = CUDA_ERROR_NOT_FOUND,
    [LS_INVALID_SYMBOL] = CUDA_ERROR_NOT_FOUND,
    [LS_INVALID_FUNCTION] = CUDA_ERROR_INVALID_HANDLE,
    [LS_MISSING_CONFIGURATION] = CUDA_ERROR_INVALID_VALUE,
    [LS_INVALID_CONFIGURATION] = CUDA_ERROR_INVALID_VALUE,
    [LS_GRID_TOO_LARGE] = CUDA_ERROR_INVALID_VALUE,
    [LS_BLOCK_TOO_LARGE] = CUDA_ERROR_INVALID_VALUE,
    [LS_SHARED_TOO_LARGE] = CUDA_ERROR_INVALID_VALUE,
    [LS_BEYOND_LAUNCH_BOUNDS] = CUDA_ERROR_INVALID_VALUE,
    [LS_COOPERATIVE_TOO_LARGE] = CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE,
    [LS_INVALID_CLUSTER] = CUDA_ERROR_INVALID_CLUSTER_SIZE,
    [LS_NO_GRAPHICS_CONTEXT] = CUDA_ERROR_INVALID_GRAPHICS_CONTEXT,
    [LS_MAP_FAILED] = CUDA_ERROR_MAP_FAILED,
    [LS_ALREADY_MAPPED] = CUDA_ERROR_ALREADY_MAPPED,
    [LS_NOT_MAPPED] = CUDA_ERROR_NOT_MAPPED,
    [LS_NOT_MAPPED_AS_ARRAY] = CUDA_ERROR_NOT_MAPPED_AS_ARRAY,
    [LS_NOT_MAPPED_AS_POINTER] = CUDA_ERROR_NOT_MAPPED_AS_POINTER,
    [LS_CAPTURE_UNSUPPORTED] = CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED,
    [LS_CAPTURE_INVALIDATED] = CUDA_ERROR_STREAM_CAPTURE_INVALIDATED,
    [LS_CAPTURE_MERGE] = CUDA_ERROR_STREAM_CAPTURE_MERGE,
    [LS_CAPTURE_UNMATCHED] = CUDA_ERROR_STREAM_CAPTURE_UNMATCHED,
    [LS_CAPTURE_UNJOINED] = CUDA_ERROR_STREAM_CAPTURE_UNJOINED,
    [LS_CAPTURE_IMPLICIT] = CUDA_ERROR_STREAM_CAPTURE_IMPLICIT,
    [LS_CAPTURE_WRONG_THREAD] = CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD,
    [LS_CAPTURED_EVENT] = CUDA_ERROR_CAPTURED_EVENT,
    [LS_CAPTURE_ISOLATION] = CUDA_ERROR_STREAM_CAPTURE_ISOLATION,
    [LS_LOSSY_QUERY] = CUDA_ERROR_LOSSY_QUERY,
    [LS_UPDATE_FAILED] = CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE,
    [LS_ILLEGAL_ADDRESS] = CUDA_ERROR_ILLEGAL_ADDRESS,
    [LS_LAUNCH_TIMED_OUT] = CUDA_ERROR_LAUNCH_TIMEOUT,
    [LS_ASSERTION_FAILED] = CUDA_ERROR_ASSERT,
    [LS_LAUNCH_FAILED] = CUDA_ERROR_LAUNCH_FAILED,
    [LS_LAUNCH_OUT_OF_RESOURCES] = CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES,
};

/* The text of any other code is its name in plain words. */
static const struct {
    CUresult code;
    const char *text;
} texts[] = {
    {CUDA_SUCCESS, "no error"},
    {CUDA_ERROR_INVALID_VALUE, "invalid argument"},
    {CUDA_ERROR_NOT_INITIALIZED, "initialization error"},
    {CUDA_ERROR_NO_DEVICE, "no device is detected"},
    {CUDA_ERROR_INVALID_DEVICE, "invalid device ordinal"},
    {CUDA_ERROR_INVALID_IMAGE, "device kernel image is invalid"},
    {CUDA_ERROR_INVALID_CONTEXT, "invalid device context"},
    {CUDA_ERROR_NO_BINARY_FOR_GPU, "no kernel image is available for execution on the device"},
    {CUDA_ERROR_INVALID_PTX, "a PTX JIT compilation failed"},
    {CUDA_ERROR_OPERATING_SYSTEM, "a call of the operating system failed"},
    {CUDA_ERROR_INVALID_HANDLE, "invalid resource handle"},
    {CUDA_ERROR_NOT_FOUND, "named symbol not found"},
    {CUDA_ERROR_NOT_READY, "device not ready"},
    {CUDA_ERROR_ILLEGAL_ADDRESS, "an illegal memory access was encountered"},
    {CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, "too many resources requested for launch"},
    {CUDA_ERROR_ASSERT, "device-side assert triggered"},
    {CUDA_ERROR_LAUNCH_FAILED, "unspecified launch failure"},
    {CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, "too many blocks in cooperative launch"},
    {CUDA_ERROR_NOT_PERMITTED, "operation not permitted"},
    {CUDA_ERROR_NOT_SUPPORTED, "operation not supported"},
    {CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "operation not permitted when stream is capturing"},
    {CUDA_ERROR_UNKNOWN, "unknown error"},
};

CUresult
ls_cu_result(ls_status status)
{
    /* A status that the table lacks must not pass for a success. */
    return status == LS_OK || code_of[status] != CUDA_SUCCESS ? code_of[status]
                                                              : CUDA_ERROR_UNKNOWN;
}

static const struct ls_cu_result_name *
find(CUresult code)
{
    const struct ls_cu_result_name *each = ls_cu_result_names;
    while (each->words && each->code != code)
        each++;
    return each;
}

const char *
ls_cu_name_of(CUresult result)
{
    return ls_cu_is_musa() ? find(result)->musa : find(result)->cuda;
}

ls_status
ls_cuGetErrorName(CUresult error, const char **name)
{
    LS_REQUIRE(name);
    *name = ls_cu_name_of(error);
    return *name ? LS_OK : ls_fail(LS_INVALID_VALUE, "%d is no error code", (int)error);
}

ls_status
ls_cuGetErrorString(CUresult error, const char **text)
{
    LS_TRY(ls_cuGetErrorName(error, text));
    *text = find(error)->words;
    for (size_t i = 0; i < LS_COUNT_OF(texts); i++)
        if (texts[i].code == error)
            *text = texts[i].text;
    return LS_OK;
}
