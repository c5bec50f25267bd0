/* ipc.c: memory, events and pools shared between two real processes. */
#include "conformance/outside.h"
#include "conformance/support.h"

struct handles {
    hipIpcMemHandle_t memory;
    hipIpcEventHandle_t event;
};

static hipEvent_t
interprocess_event(void)
{
    hipEvent_t event = NULL;
    OK(hipEventCreateWithFlags, &event, hipEventInterprocess | hipEventDisableTiming);
    return event;
}

static void
append_after_event(int socket)
{
    struct handles handles;
    void *number = NULL;
    hipEvent_t event = NULL;
    receive_message(socket, &handles, sizeof handles);
    OK(hipIpcOpenMemHandle, &number, handles.memory, hipIpcMemLazyEnablePeerAccess);
    OK(hipIpcOpenEventHandle, &event, handles.event);
    GIVES(hipErrorNotReady, hipEventQuery, event);
    OK(hipStreamWaitEvent, NULL, event, 0);
    append_digit(number, 3, NULL);
    send_message(socket, "", 1, -1);
    OK(hipEventSynchronize, event);
    OK(hipDeviceSynchronize);
    OK(hipIpcCloseMemHandle, number);
    INVALID(hipIpcCloseMemHandle, number);
}

CASE(ipc, an_event_orders_two_processes_on_one_allocation, FROM_MANUAL)
{
    struct ls_partner partner = ls_case_start_partner(append_after_event);
    int *number = device_ints(1);
    hipEvent_t event = interprocess_event();
    struct handles handles;
    append_digit(number, 1, NULL);
    OK(hipIpcGetMemHandle, &handles.memory, number);
    OK(hipIpcGetEventHandle, &handles.event, event);

    sem_t gate;
    close_gate(&gate, NULL);
    append_digit(number, 2, NULL);
    OK(hipEventRecord, event, NULL);
    send_message(partner.socket, &handles, sizeof handles, -1);
    receive_message(partner.socket, &(char){0}, 1);
    open_gate(&gate);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 123);
}

CASE(ipc, refuses_bad_requests, FROM_VENDOR_CODE)
{
    struct handles handles = {0};
    void *pointer = NULL;
    hipEvent_t event = NULL;
    INVALID(hipIpcOpenMemHandle, &pointer, handles.memory, hipIpcMemLazyEnablePeerAccess);
    INVALID(hipIpcOpenEventHandle, &event, handles.event);
    INVALID(hipIpcGetMemHandle, &handles.memory, &pointer);
    GIVES(hipErrorInvalidConfiguration, hipIpcGetEventHandle, &handles.event, new_event());

    OK(hipIpcGetMemHandle, &handles.memory, device_ints(1));
    OK(hipIpcGetEventHandle, &handles.event, interprocess_event());
    GIVES(hipErrorInvalidContext, hipIpcOpenMemHandle, &pointer, handles.memory,
          hipIpcMemLazyEnablePeerAccess);
    GIVES(hipErrorInvalidContext, hipIpcOpenEventHandle, &event, handles.event);
}

static void
open_freed_memory(int socket)
{
    hipIpcMemHandle_t handle;
    void *pointer = NULL;
    receive_message(socket, &handle, sizeof handle);
    GIVES(hipErrorInvalidDevicePointer, hipIpcOpenMemHandle, &pointer, handle,
          hipIpcMemLazyEnablePeerAccess);
}

CASE(ipc, a_handle_ends_with_its_allocation, OUR_CHOICE)
{
    struct ls_partner partner = ls_case_start_partner(open_freed_memory);
    hipIpcMemHandle_t stale, fresh;
    int *memory = device_ints(1);
    OK(hipIpcGetMemHandle, &stale, memory);
    OK(hipFree, memory);
    OK(hipIpcGetMemHandle, &fresh, device_ints(1));
    send_message(partner.socket, &stale, sizeof stale, -1);
    ls_case_await_partner(partner);
}

static void
append_through_pool(int socket)
{
    hipMemPoolPtrExportData data;
    hipMemPool_t pool = NULL;
    void *number = NULL;
    intptr_t file = receive_message(socket, &data, sizeof data);
    OK(hipMemPoolImportFromShareableHandle, &pool, (void *)file,
       hipMemHandleTypePosixFileDescriptor, 0);
    OK(hipMemPoolImportPointer, &number, pool, &data);
    append_digit(number, 2, NULL);
    OK(hipFreeAsync, number, NULL);
    OK(hipDeviceSynchronize);
}

static hipMemPool_t
shareable_pool(void)
{
    hipMemPoolProps properties = {hipMemAllocationTypePinned, hipMemHandleTypePosixFileDescriptor,
                                  .location = {hipMemLocationTypeDevice, 0}};
    hipMemPool_t pool = NULL;
    OK(hipMemPoolCreate, &pool, &properties);
    return pool;
}

CASE(ipc, a_pool_shares_its_allocations, FROM_MANUAL)
{
    struct ls_partner partner = ls_case_start_partner(append_through_pool);
    hipMemPool_t pool = shareable_pool();
    hipMemPoolPtrExportData data;
    void *number = NULL;
    int file = -1;
    OK(hipMallocFromPoolAsync, &number, 4, pool, NULL);
    OK(hipMemsetD32, number, 1, 1);
    OK(hipDeviceSynchronize);
    OK(hipMemPoolExportToShareableHandle, &file, pool, hipMemHandleTypePosixFileDescriptor, 0);
    OK(hipMemPoolExportPointer, &data, number);
    send_message(partner.socket, &data, sizeof data, file);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 12);

    INVALID(hipMemPoolExportPointer, &data, NULL);
    INVALID(hipMemPoolImportPointer, &number, NULL, &data);
    INVALID(hipMemPoolImportFromShareableHandle, &pool, NULL, hipMemHandleTypePosixFileDescriptor,
            0);
    OK(hipDeviceGetDefaultMemPool, &pool, 0);
    INVALID(hipMemPoolExportToShareableHandle, &file, pool, hipMemHandleTypePosixFileDescriptor, 0);
}

CASE(ipc, a_pool_takes_its_access_rights_along, FROM_VENDOR_CODE)
{
    need_two_devices();
    hipMemPool_t pool = shareable_pool(), imported = NULL;
    hipMemAccessDesc access = {{hipMemLocationTypeDevice, 1}, hipMemAccessFlagsProtReadWrite};
    hipMemAccessFlags flags = hipMemAccessFlagsProtNone;
    int file = -1;
    OK(hipMemPoolSetAccess, pool, &access, 1);
    OK(hipMemPoolExportToShareableHandle, &file, pool, hipMemHandleTypePosixFileDescriptor, 0);
    OK(hipMemPoolImportFromShareableHandle, &imported, (void *)(intptr_t)file,
       hipMemHandleTypePosixFileDescriptor, 0);
    OK(hipMemPoolGetAccess, &flags, imported, &access.location);
    EXPECT_EQ(flags, hipMemAccessFlagsProtReadWrite);
}
