/* ipc.c: memory, events, pools and physical memory shared between two real processes. */
#include "conformance/driver/buffers.h"
#include "conformance/outside.h"

#define BY_FILE CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR

struct handles {
    CUipcMemHandle memory;
    CUipcEventHandle event;
};

static CUevent
interprocess_event(void)
{
    CUevent event = NULL;
    OK(cuEventCreate, &event, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING);
    return event;
}

static void
append_after_event(int socket)
{
    struct handles handles;
    CUdeviceptr number = 0;
    CUevent event = NULL;
    begin();
    receive_message(socket, &handles, sizeof handles);
    OK(cuIpcOpenMemHandle_v2, &number, handles.memory, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS);
    OK(cuIpcOpenEventHandle, &event, handles.event);
    GIVES(CUDA_ERROR_NOT_READY, cuEventQuery, event);
    send_message(socket, "", 1, -1);
    OK(cuStreamWaitEvent, NULL, event, 0);
    append_digit(number, 3, NULL);
    OK(cuCtxSynchronize);
    OK(cuIpcCloseMemHandle, number);
    INVALID(cuIpcCloseMemHandle, number);
}

CASE(ipc, an_event_orders_two_processes_on_one_allocation, FROM_HARDWARE)
{
    struct ls_partner partner = ls_case_start_partner(append_after_event);
    CUdeviceptr number = new_memory(DEVICE);
    CUevent event = interprocess_event();
    struct handles handles;
    OK(cuMemsetD32_v2, number, 0, 1);
    append_digit(number, 1, NULL);
    OK(cuIpcGetMemHandle, &handles.memory, number);
    OK(cuIpcGetEventHandle, &handles.event, event);

    sem_t gate;
    close_gate(&gate, NULL);
    append_digit(number, 2, NULL);
    OK(cuEventRecord, event, NULL);
    send_message(partner.socket, &handles, sizeof handles, -1);
    receive_message(partner.socket, &(char){0}, 1);
    open_gate(&gate);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 123);
}

TABLE(ipc, exports_only_plain_device_memory, FROM_HARDWARE, kinds)
{
    CUipcMemHandle handle;
    GIVES(row->kind == DEVICE ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuIpcGetMemHandle, &handle,
          buffer(row->kind, 0));
}

CASE(ipc, refuses_bad_handles_and_its_own, FROM_HARDWARE)
{
    struct handles handles = {0};
    CUdeviceptr memory = new_memory(DEVICE), address = 0;
    CUevent event = NULL;
    INVALID(cuIpcOpenMemHandle_v2, &address, handles.memory, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS);
    GIVES(CUDA_ERROR_MAP_FAILED, cuIpcOpenEventHandle, &event, handles.event);
    OK(cuEventCreate, &event, 0);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuIpcGetEventHandle, &handles.event, event);
    INVALID(cuIpcGetEventHandle, &handles.event, NULL);
    INVALID(cuIpcCloseMemHandle, memory);

    OK(cuIpcGetMemHandle, &handles.memory, memory);
    OK(cuIpcGetEventHandle, &handles.event, interprocess_event());
    INVALID(cuIpcOpenMemHandle_v2, &address, handles.memory, 0);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuIpcOpenMemHandle_v2, &address, handles.memory,
          CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuIpcOpenEventHandle, &event, handles.event);
}

/* Pools. */

static void
append_in_imported_pool(int socket)
{
    CUmemPoolPtrExportData data;
    CUmemoryPool pool = NULL;
    CUdeviceptr number = 0, own = 0;
    begin();
    void *file = pointer_of((CUdeviceptr)receive_message(socket, &data, sizeof data));
    INVALID(cuMemPoolImportFromShareableHandle, &pool, file, BY_FILE, 1);
    OK(cuMemPoolImportFromShareableHandle, &pool, file, BY_FILE, 0);
    CUmemoryPool other = NULL;
    file = pointer_of((CUdeviceptr)receive_message(socket, &(char){0}, 1));
    OK(cuMemPoolImportFromShareableHandle, &other, file, BY_FILE, 0);
    INVALID(cuMemPoolImportPointer, &number, other, &data);
    OK(cuMemPoolImportPointer, &number, pool, &data);
    INVALID(cuMemAllocFromPoolAsync, &own, 8, pool, NULL);
    EXPECT_EQ(read_int(number), 4);
    append_digit(number, 2, NULL);
    OK(cuMemFreeAsync, number, NULL);
    OK(cuCtxSynchronize);
}

CASE(ipc, a_pool_travels_as_a_file_descriptor, FROM_HARDWARE)
{
    struct ls_partner partner = ls_case_start_partner(append_in_imported_pool);
    CUmemPoolProps properties = {CU_MEM_ALLOCATION_TYPE_PINNED, BY_FILE, .location = DEVICE_0};
    CUmemPoolPtrExportData data;
    CUmemoryPool pool = NULL, other = NULL, by_default = NULL;
    CUdeviceptr number = 0;
    int file = -1;
    begin();
    OK(cuDeviceGetDefaultMemPool, &by_default, 0);
    INVALID(cuMemPoolExportToShareableHandle, &file, by_default, BY_FILE, 0);
    OK(cuMemPoolCreate, &pool, &properties);
    OK(cuMemPoolExportToShareableHandle, &file, pool, BY_FILE, 0);
    OK(cuMemAllocFromPoolAsync, &number, sizeof(int), pool, NULL);
    OK(cuMemsetD32_v2, number, 4, 1);
    OK(cuCtxSynchronize);
    INVALID(cuMemPoolExportPointer, &data, new_memory(DEVICE));
    OK(cuMemPoolExportPointer, &data, number);
    send_message(partner.socket, &data, sizeof data, file);
    OK(cuMemPoolCreate, &other, &properties);
    OK(cuMemPoolExportToShareableHandle, &file, other, BY_FILE, 0);
    send_message(partner.socket, "", 1, file);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 42);
}

/* Physical memory. */

static void
append_in_imported_memory(int socket)
{
    CUmemGenericAllocationHandle memory = 0;
    begin();
    void *file = pointer_of((CUdeviceptr)receive_message(socket, &(char){0}, 1));
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuMemImportFromShareableHandle, &memory, file,
          CU_MEM_HANDLE_TYPE_WIN32);
    GIVES(CUDA_ERROR_UNKNOWN, cuMemImportFromShareableHandle, &memory, pointer_of(999), BY_FILE);
    OK(cuMemImportFromShareableHandle, &memory, file, BY_FILE);
    CUdeviceptr number = map_granule(memory);
    append_digit(number, 2, NULL);
    EXPECT_EQ(read_int(number), 42);
}

CASE(ipc, physical_memory_travels_as_a_file_descriptor, FROM_HARDWARE)
{
    struct ls_partner partner = ls_case_start_partner(append_in_imported_memory);
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0};
    CUmemGenericAllocationHandle memory = 0;
    int file = -1;
    begin();
    OK(cuMemCreate, &memory, GRANULE, &properties, 0);
    INVALID(cuMemExportToShareableHandle, &file, memory, BY_FILE, 0);
    properties.requestedHandleTypes = BY_FILE;
    OK(cuMemCreate, &memory, GRANULE, &properties, 0);
    OK(cuMemExportToShareableHandle, &file, memory, BY_FILE, 0);
    CUdeviceptr number = map_granule(memory);
    OK(cuMemsetD32_v2, number, 4, 1);
    OK(cuCtxSynchronize);
    send_message(partner.socket, "", 1, file);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 42);
}
