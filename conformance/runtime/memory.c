/* memory.c: allocation, pinned and managed memory, and pools. */
#include "conformance/runtime/support.h"

#include <stdlib.h>
#include <unistd.h>

enum { PAGE = 4096 };

static struct cudaPointerAttributes
attributes_of(const void *pointer)
{
    struct cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes, &attributes, pointer);
    return attributes;
}

CASE(memory, is_allocated_and_freed, FROM_HARDWARE)
{
    void *pointer = &pointer;
    size_t pitch = 1, available, total;
    OK(cudaMalloc, &pointer, 0);
    EXPECT(pointer == NULL);
    OK(cudaMallocPitch, &pointer, &pitch, 0, 5);
    EXPECT(pointer == NULL && pitch == 0);
    OK(cudaMallocPitch, &pointer, &pitch, 100, 5);
    EXPECT(pitch >= 100 && pitch % 256 == 0);
    OK(cudaMemset, pointer, 1, 5 * pitch);
    OK(cudaFree, pointer);
    INVALID(cudaFree, pointer);

    struct cudaPitchedPtr box;
    OK(cudaMalloc3D, &box, (struct cudaExtent){100, 3, 2});
    EXPECT(box.xsize == 100 && box.ysize == 3 && box.pitch == pitch);
    OK(cudaMemGetInfo, &available, &total);
    EXPECT(available < total);
    GIVES(cudaErrorMemoryAllocation, cudaMalloc, &pointer, (size_t)1 << 50);
    GIVES(cudaErrorMemoryAllocation, cudaMalloc3D, &box,
          (struct cudaExtent){1 << 20, 1 << 15, 1 << 15});
    INVALID(cudaFree, pinned_ints(1));
    INVALID(cudaMalloc, NULL, 4);
    INVALID(cudaMallocPitch, &pointer, NULL, 4, 4);
}

CASE(memory, a_pointer_tells_its_kind, FROM_HARDWARE)
{
    int *device = device_ints(2), *pinned = pinned_ints(2), pageable = 0;
    void *managed;
    OK(cudaMallocManaged, &managed, 4, cudaMemAttachGlobal);
    struct cudaPointerAttributes of = attributes_of(device + 1);
    EXPECT_EQ(of.type, cudaMemoryTypeDevice);
    EXPECT(of.device == 0 && of.devicePointer == device + 1 && of.hostPointer == NULL);
    of = attributes_of(pinned + 1);
    EXPECT_EQ(of.type, cudaMemoryTypeHost);
    EXPECT(of.devicePointer == pinned + 1 && of.hostPointer == pinned + 1);
    of = attributes_of(managed);
    EXPECT_EQ(of.type, cudaMemoryTypeManaged);
    EXPECT(of.devicePointer == managed && of.hostPointer == managed);
    of = attributes_of(&pageable);
    EXPECT_EQ(of.type, cudaMemoryTypeUnregistered);
    EXPECT_EQ(of.device, cudaInvalidDeviceId);
    EXPECT(of.devicePointer == NULL);
    EXPECT(of.hostPointer == &pageable);
    EXPECT_EQ(attributes_of(NULL).type, cudaMemoryTypeUnregistered);
    INVALID(cudaPointerGetAttributes, NULL, device);
}

CASE(host_memory, is_written_by_kernels, FROM_HARDWARE)
{
    int *pinned, *mapped, *own = aligned_alloc(PAGE, PAGE);
    unsigned flags;
    OK(cudaHostAlloc, (void **)&pinned, sizeof *pinned,
       cudaHostAllocMapped | cudaHostAllocWriteCombined);
    OK(cudaHostGetFlags, &flags, pinned);
    EXPECT_EQ(flags, cudaHostAllocMapped | cudaHostAllocWriteCombined);
    OK(cudaFreeHost, pinned);
    OK(cudaFreeHost, NULL);
    OK(cudaMallocHost, (void **)&pinned, 0);
    EXPECT(pinned == NULL);

    *own = 1;
    INVALID(cudaHostGetDevicePointer, (void **)&mapped, own, 0);
    INVALID(cudaHostGetFlags, &flags, own);
    OK(cudaHostRegister, own, PAGE, cudaHostRegisterMapped);
    GIVES(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister, own, PAGE, 0);
    OK(cudaHostGetDevicePointer, (void **)&mapped, own, 0);
    append_digit(mapped, 2, NULL);
    OK(cudaDeviceSynchronize);
    EXPECT_EQ(*own, 12);
    OK(cudaHostUnregister, own);
    GIVES(cudaErrorHostMemoryNotRegistered, cudaHostUnregister, own);
    INVALID(cudaFreeHost, own);
    INVALID(cudaHostAlloc, (void **)&pinned, 4, NO_SUCH_VALUE);
    INVALID(cudaMallocHost, NULL, 4);
    free(own);
}

CASE(managed_memory, keeps_advice, FROM_HARDWARE)
{
    int *managed, *device = device_ints(1), answer = -1;
    struct cudaMemLocation first = {cudaMemLocationTypeDevice, 0};
    OK(cudaMallocManaged, (void **)&managed, PAGE, cudaMemAttachGlobal);
    *managed = 4;
    NEWER_OK(cudaMemAdvise, _v2, managed, PAGE, cudaMemAdviseSetReadMostly, first);
    NEWER_OK(cudaMemPrefetchAsync, _v2, managed, PAGE, first, 0, NULL);
    OK(cudaStreamAttachMemAsync, NULL, managed, 0, cudaMemAttachGlobal);
    append_digit(managed, 2, NULL);
    OK(cudaDeviceSynchronize);
    EXPECT_EQ(*managed, 42);
    OK(cudaMemRangeGetAttribute, &answer, 4, cudaMemRangeAttributeReadMostly, managed, PAGE);
    EXPECT_EQ(answer, 1);
    enum cudaMemRangeAttribute question = cudaMemRangeAttributeLastPrefetchLocation;
    OK(cudaMemRangeGetAttributes, ARGUMENTS(&answer), (size_t[]){4}, &question, 1, managed, PAGE);
    EXPECT_EQ(answer, 0);

    NEWER_GIVES(cudaErrorInvalidValue, cudaMemAdvise, _v2, device, 4, cudaMemAdviseSetReadMostly,
                first);
    NEWER_GIVES(cudaErrorInvalidValue, cudaMemPrefetchAsync, _v2, device, 4, first, 0, NULL);
    INVALID(cudaStreamAttachMemAsync, NULL, managed, 0, NO_SUCH_VALUE);
    INVALID(cudaMemRangeGetAttribute, &answer, 4, question, device, 4);
    INVALID(cudaMemRangeGetAttributes, ARGUMENTS(&answer), (size_t[]){4}, &question, 1, device, 4);
    INVALID(cudaMallocManaged, (void **)&managed, 4, 0);
    OK(cudaMallocManaged, (void **)&managed, 0, cudaMemAttachGlobal);
    EXPECT(managed == NULL);
}

static cudaMemPool_t
new_pool(enum cudaMemAllocationHandleType sharing)
{
    cudaMemPool_t pool;
    struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                          .handleTypes = sharing,
                                          .location = {cudaMemLocationTypeDevice, 0}};
    OK(cudaMemPoolCreate, &pool, &properties);
    return pool;
}

static uint64_t
figure_of(cudaMemPool_t pool, enum cudaMemPoolAttr attribute)
{
    uint64_t figure;
    OK(cudaMemPoolGetAttribute, pool, attribute, &figure);
    return figure;
}

CASE(pool, serves_streams, FROM_HARDWARE)
{
    cudaMemPool_t pool = new_pool(cudaMemHandleTypeNone), usual, current;
    void *first, *second;
    uint64_t all = UINT64_MAX;
    OK(cudaDeviceGetDefaultMemPool, &usual, 0);
    OK(cudaDeviceSetMemPool, 0, pool);
    OK(cudaDeviceGetMemPool, &current, 0);
    EXPECT(current == pool && usual != pool);
    OK(cudaMemPoolSetAttribute, pool, cudaMemPoolAttrReleaseThreshold, &all);
    OK(cudaMallocAsync, &first, 1024, NULL);
    OK(cudaMallocFromPoolAsync, &second, 2048, pool, NULL);
    EXPECT_EQ(figure_of(pool, cudaMemPoolAttrUsedMemCurrent), 3072);
    OK(cudaFreeAsync, first, NULL);
    OK(cudaFreeAsync, second, NULL);
    OK(cudaStreamSynchronize, NULL);
    EXPECT(figure_of(pool, cudaMemPoolAttrReservedMemCurrent) > 0);
    OK(cudaMemPoolTrimTo, pool, 0);
    EXPECT_EQ(figure_of(pool, cudaMemPoolAttrReservedMemCurrent), 0);

    struct cudaMemAccessDesc right = {{cudaMemLocationTypeDevice, 0},
                                      cudaMemAccessFlagsProtReadWrite};
    enum cudaMemAccessFlags flags;
    OK(cudaMemPoolSetAccess, pool, &right, 1);
    OK(cudaMemPoolGetAccess, &flags, pool, &right.location);
    EXPECT_EQ(flags, cudaMemAccessFlagsProtReadWrite);

    INVALID(cudaMemPoolDestroy, usual);
    INVALID(cudaMemPoolGetAttribute, pool, NO_SUCH_VALUE, &all);
    INVALID(cudaMemPoolSetAttribute, pool, cudaMemPoolAttrUsedMemCurrent, &all);
    INVALID(cudaMemPoolCreate, &current, &(struct cudaMemPoolProps){0});
    BAD_DEVICE(cudaDeviceGetDefaultMemPool, &usual, NO_SUCH_DEVICE);
    INVALID(cudaDeviceGetMemPool, NULL, 0);
    INVALID(cudaDeviceSetMemPool, 0, NULL);
    INVALID(cudaMemPoolTrimTo, NULL, 0);
    INVALID(cudaMemPoolSetAccess, NULL, &right, 1);
    INVALID(cudaMemPoolGetAccess, &flags, NULL, &right.location);
    INVALID(cudaMallocFromPoolAsync, &first, 4, NULL, NULL);
    INVALID(cudaFreeAsync, &all, NULL);
    INVALID(cudaMallocAsync, NULL, 4, NULL);
    OK(cudaMemPoolDestroy, pool);
}

CASE(pool, is_shared_through_a_file, FROM_MANUAL)
{
    const enum cudaMemAllocationHandleType as_file = cudaMemHandleTypePosixFileDescriptor;
    cudaMemPool_t pool = new_pool(as_file), imported;
    int file, *number, *same;
    struct cudaMemPoolPtrExportData ticket;
    OK(cudaMallocFromPoolAsync, (void **)&number, sizeof *number, pool, NULL);
    OK(cudaMemset, number, 1, sizeof *number);
    OK(cudaMemPoolExportToShareableHandle, &file, pool, as_file, 0);
    OK(cudaMemPoolExportPointer, &ticket, number);
    OK(cudaMemPoolImportFromShareableHandle, &imported, (void *)(intptr_t)file, as_file, 0);
    OK(cudaMemPoolImportPointer, (void **)&same, imported, &ticket);
    EXPECT_EQ(read_int(same), 0x01010101);
    INVALID(cudaMemPoolExportToShareableHandle, &file, new_pool(cudaMemHandleTypeNone), as_file, 0);
    INVALID(cudaMemPoolExportPointer, &ticket, device_ints(1));
    INVALID(cudaMemPoolImportFromShareableHandle, &imported, (void *)(intptr_t)file, as_file, 1);
    INVALID(cudaMemPoolImportPointer, (void **)&same, NULL, &ticket);
}

struct tickets {
    cudaIpcMemHandle_t memory;
    cudaIpcEventHandle_t event;
};

static void
append_in_partner(int socket)
{
    struct tickets tickets;
    int *number;
    cudaEvent_t event;
    REQUIRE(read(socket, &tickets, sizeof tickets) == sizeof tickets);
    OK(cudaIpcOpenMemHandle, (void **)&number, tickets.memory, cudaIpcMemLazyEnablePeerAccess);
    OK(cudaIpcOpenEventHandle, &event, tickets.event);
    OK(cudaStreamWaitEvent, NULL, event, 0);
    append_digit(number, 2, NULL);
    OK(cudaDeviceSynchronize);
    OK(cudaIpcCloseMemHandle, number);
}

CASE(ipc, another_process_uses_memory_and_events, FROM_HARDWARE)
{
    struct ls_partner partner = ls_case_start_partner(append_in_partner);
    struct tickets tickets, blank = {0};
    int *number = device_ints(1);
    cudaEvent_t event;
    OK(cudaEventCreateWithFlags, &event, cudaEventInterprocess | cudaEventDisableTiming);
    OK(cudaIpcGetMemHandle, &tickets.memory, number);
    OK(cudaIpcGetEventHandle, &tickets.event, event);
    append_digit(number, 1, NULL);
    OK(cudaEventRecord, event, NULL);
    REQUIRE(write(partner.socket, &tickets, sizeof tickets) == sizeof tickets);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 12);

    INVALID(cudaIpcGetMemHandle, &tickets.memory, &blank);
    NO_HANDLE(cudaIpcGetEventHandle, &tickets.event, new_event());
    INVALID(cudaIpcOpenMemHandle, (void **)&number, blank.memory, cudaIpcMemLazyEnablePeerAccess);
    INVALID(cudaIpcOpenEventHandle, NULL, blank.event);
    INVALID(cudaIpcCloseMemHandle, &blank);
}
