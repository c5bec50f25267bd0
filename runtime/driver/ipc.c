/* ipc.c: memory and events shared between processes. */
#include "runtime/core/ipc.h"
#include "runtime/core/event.h"
#include "runtime/driver/location.h"

_Static_assert(CU_IPC_HANDLE_SIZE == LS_TICKET_BYTES, "a handle is a ticket");

ls_status
ls_cuIpcGetMemHandle(CUipcMemHandle *ticket, CUdeviceptr address)
{
    struct ls_allocation allocation;
    LS_TRY(ls_allocation_require(ls_cu_pointer(address), &allocation));
    if (allocation.source == LS_FROM_POOL)
        return ls_fail(LS_INVALID_VALUE, "memory from a pool is shared through its pool");
    return ls_ipc_export(ls_cu_pointer(address), ticket);
}

ls_status
ls_cuIpcOpenMemHandle_v2(CUdeviceptr *address, CUipcMemHandle ticket, unsigned int flags)
{
    unsigned int last =
        ls_cu_is_musa() ? CU_IPC_MEM_LAZY_POLICY_MAX : CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS;
    if (flags == 0 || flags > last)
        return ls_fail(LS_INVALID_VALUE, "the flags must be IPC_MEM_LAZY_ENABLE_PEER_ACCESS");
    LS_RETURN_ADDRESS(address, pointer, ls_ipc_open(&ticket, &pointer));
}

ls_status
ls_cuIpcCloseMemHandle(CUdeviceptr address)
{
    return ls_ipc_close(ls_cu_pointer(address));
}

ls_status
ls_cuIpcGetEventHandle(CUipcEventHandle *ticket, CUevent event)
{
    LS_REQUIRE(event);
    return ls_recode(ls_event_export(ls_handle_of(event), ticket), LS_ILLEGAL_STATE,
                     LS_INVALID_HANDLE);
}

ls_status
ls_cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle ticket)
{
    LS_REQUIRE(event);
    ls_handle handle;
    ls_status status = ls_event_import(&ticket, &handle);
    if (status != LS_OK)
        return status == LS_INVALID_CONTEXT ? status : LS_MAP_FAILED;
    ls_context_adopt(handle, ls_event_destroy);
    *event = (CUevent)handle;
    return LS_OK;
}
