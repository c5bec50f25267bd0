/* ipc.c: memory and events shared between processes. */
#include "runtime/core/ipc.h"
#include "runtime/core/event.h"
#include "runtime/hip/hip.h"

_Static_assert(HIP_IPC_HANDLE_SIZE == LS_TICKET_BYTES, "a handle is a ticket");

ls_status
ls_hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer)
{
    return ls_ipc_export(pointer, handle);
}

ls_status
ls_hipIpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned int flags)
{
    if (flags != hipIpcMemLazyEnablePeerAccess)
        return ls_fail(LS_INVALID_VALUE, "the flags must be hipIpcMemLazyEnablePeerAccess");
    return ls_ipc_open(&handle, pointer);
}

ls_status
ls_hipIpcCloseMemHandle(void *pointer)
{
    return ls_ipc_close(pointer);
}

ls_status
ls_hipIpcGetEventHandle(hipIpcEventHandle_t *handle, hipEvent_t event)
{
    LS_REQUIRE(event);
    return ls_recode(ls_event_export(ls_handle_of(event), handle), LS_ILLEGAL_STATE,
                     LS_INVALID_CONFIGURATION);
}

ls_status
ls_hipIpcOpenEventHandle(hipEvent_t *event, hipIpcEventHandle_t ticket)
{
    LS_RETURN_HANDLE(
        event, handle,
        ls_recode(ls_event_import(&ticket, &handle), LS_INVALID_POINTER, LS_INVALID_VALUE));
}
