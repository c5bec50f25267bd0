/* memory.c: allocating and freeing memory of each kind, and asking about pointers. */
#include "conformance/support.h"

#include <stdalign.h>

static size_t
free_bytes(void)
{
    size_t bytes = 0, total = 0;
    OK(hipMemGetInfo, &bytes, &total);
    EXPECT(bytes <= total);
    return bytes;
}

CASE(memory, is_aligned_counted_and_given_back, FROM_MANUAL)
{
    const size_t size = 8 << 20;
    size_t before = free_bytes();
    void *memory = NULL;
    OK(hipMalloc, &memory, size);
    EXPECT_EQ((uintptr_t)memory % 256, 0);
    EXPECT(free_bytes() <= before - size);
    OK(hipFree, memory);
    EXPECT(free_bytes() == before);

    OK(hipMalloc, &memory, 0);
    EXPECT(memory == NULL);
    OK(hipFree, NULL);
}

CASE(memory, running_out_is_an_error_that_passes, FROM_MANUAL)
{
    void *memory = NULL;
    size_t total = 0;
    OK(hipDeviceTotalMem, &total, 0);
    GIVES(hipErrorOutOfMemory, hipMalloc, &memory, total + 1);
    GIVES(hipErrorOutOfMemory, hipMalloc, &memory, SIZE_MAX);
    GIVES(hipErrorOutOfMemory, hipHostMalloc, &memory, SIZE_MAX / 2, 0);
    GIVES(hipErrorOutOfMemory, hipMallocManaged, &memory, (size_t)1 << 45, hipMemAttachGlobal);
    OK(hipMalloc, &memory, 1);
}

CASE(memory, only_the_start_of_an_allocation_is_freed_and_only_once, OUR_CHOICE)
{
    int *memory = device_ints(4), on_stack = 0;
    INVALID(hipFree, &on_stack);
    INVALID(hipFree, memory + 1);
    EXPECT_EQ(read_int(memory), 0);
    OK(hipFree, memory);
    INVALID(hipFree, memory);
    INVALID(hipHostFree, memory);
    INVALID(hipFreeHost, memory);
}

CASE(memory, a_free_waits_for_the_device, FROM_MANUAL)
{
    int *memory = device_ints(1), *number = pinned_ints(1);
    append_digit(number, 9, new_stream(hipStreamNonBlocking));
    OK(hipFree, memory);
    EXPECT_EQ(*number, 9);
}

CASE(memory, has_special_kinds, FROM_VENDOR_CODE)
{
    void *memory = NULL;
    hipPointerAttribute_t attributes;
    OK(hipExtMallocWithFlags, &memory, 64, hipDeviceMallocFinegrained);
    OK(hipPointerGetAttributes, &attributes, memory);
    EXPECT_EQ(attributes.allocationFlags, hipDeviceMallocFinegrained);
    INVALID(hipExtMallocWithFlags, &memory, 64, hipMallocSignalMemory);
    INVALID(hipExtMallocWithFlags, &memory, 64, 99);
}

CASE(memory, pitched_rows_are_aligned, FROM_MANUAL)
{
    size_t alignment = (size_t)attribute_of(hipDeviceAttributeTexturePitchAlignment), pitch = 0,
           size = 0;
    void *memory = NULL;
    OK(hipMallocPitch, &memory, &pitch, 300, 5);
    EXPECT(pitch >= 300 && pitch % alignment == 0);
    OK(hipMemAllocPitch, &memory, &pitch, 300, 5, 4);
    OK(hipMemPtrGetInfo, memory, &size);
    EXPECT(size == 5 * pitch);
    hipPitchedPtr box;
    OK(hipMalloc3D, &box, make_hipExtent(300, 5, 3));
    OK(hipMemPtrGetInfo, box.ptr, &size);
    EXPECT(size == 15 * box.pitch && box.xsize == 300 && box.ysize == 5);

    INVALID(hipMallocPitch, &memory, NULL, 300, 5);
    INVALID(hipMallocPitch, &memory, &pitch, SIZE_MAX, 1);
    GIVES(hipErrorOutOfMemory, hipMallocPitch, &memory, &pitch, 256, SIZE_MAX);
    INVALID(hipMemAllocPitch, &memory, &pitch, 300, 5, 3);
    INVALID(hipMalloc3D, NULL, make_hipExtent(1, 1, 1));
}

/* The host writes 4, a kernel appends 2, and the host reads the result. */
static void
expect_shared_with_kernels(void *host)
{
    void *device = NULL;
    OK(hipHostGetDevicePointer, &device, host, 0);
    *(int *)host = 4;
    append_digit(device, 2, NULL);
    OK(hipDeviceSynchronize);
    EXPECT_EQ(*(int *)host, 42);
}

CASE(host_memory, is_shared_with_kernels_however_it_is_allocated, FROM_MANUAL)
{
    void *memory[4] = {0};
    unsigned int flags = 0;
    OK(hipHostMalloc, &memory[0], 4, hipHostMallocMapped | hipHostMallocCoherent);
    OK(hipHostAlloc, &memory[1], 4, hipHostAllocPortable);
    OK(hipMallocHost, &memory[2], 4);
    OK(hipMemAllocHost, &memory[3], 4);
    for (size_t i = 0; i < COUNT_OF(memory); i++)
        expect_shared_with_kernels(memory[i]);
    OK(hipHostGetFlags, &flags, memory[0]);
    EXPECT_EQ(flags, hipHostMallocMapped | hipHostMallocCoherent);
    OK(hipHostFree, memory[0]);
    OK(hipFreeHost, memory[1]);
    INVALID(hipHostGetFlags, &flags, memory[1]);
}

CASE(host_memory, has_the_name_of_later_releases_too, FROM_VENDOR_CODE)
{
    void *memory = NULL;
    OK(hipExtHostAlloc, &memory, 4, hipExtHostAllocNonCoherent);
    expect_shared_with_kernels(memory);
    INVALID(hipExtHostAlloc, NULL, 4, 0);
}

CASE(host_memory, refuses_bad_requests, FROM_VENDOR_CODE)
{
    void *memory = NULL;
    unsigned int flags;
    INVALID(hipHostMalloc, &memory, 4, hipHostMallocCoherent | hipHostMallocNonCoherent);
    INVALID(hipHostAlloc, &memory, 4, 8);
    INVALID(hipMallocHost, NULL, 4);
    INVALID(hipMemAllocHost, NULL, 4);
    INVALID(hipHostGetDevicePointer, &memory, &flags, 0);
    INVALID(hipHostGetDevicePointer, &memory, pinned_ints(1), 1);
    INVALID(hipHostGetFlags, &flags, device_ints(1));
}

CASE(host_memory, the_programs_own_can_be_registered, FROM_MANUAL)
{
    static alignas(4096) int own[1024];
    GIVES(hipErrorHostMemoryNotRegistered, hipHostUnregister, own);
    INVALID(hipHostRegister, own, 0, 0);
    INVALID(hipHostRegister, own, sizeof own, 0x100);
    OK(hipHostRegister, own, sizeof own, hipHostRegisterMapped);
    expect_shared_with_kernels(own + 5);
    INVALID(hipHostFree, own);
    OK(hipHostUnregister, own);
    GIVES(hipErrorHostMemoryNotRegistered, hipHostUnregister, own);
}

CASE(host_memory, is_registered_again_only_from_the_same_address, OUR_CHOICE)
{
    static int own[8];
    size_t size = 0;
    OK(hipHostRegister, own, 8, 0);
    OK(hipHostRegister, own + 4, 8, 0);
    OK(hipHostRegister, own, 16, 0);
    GIVES(hipErrorHostMemoryAlreadyRegistered, hipHostRegister, own, 20, 0);
    GIVES(hipErrorHostMemoryAlreadyRegistered, hipHostRegister, own + 1, 4, 0);
    OK(hipMemPtrGetInfo, own, &size);
    EXPECT_EQ(size, 16);
}

static hipPointerAttribute_t
attributes_of(const void *pointer)
{
    hipPointerAttribute_t attributes = {0};
    OK(hipPointerGetAttributes, &attributes, pointer);
    return attributes;
}

CASE(pointer, tells_its_kind, FROM_VENDOR_CODE)
{
    int *device = device_ints(4), *host = pinned_ints(4), on_stack = 0;
    void *managed = NULL;
    OK(hipMallocManaged, &managed, 4, hipMemAttachGlobal);
    EXPECT_EQ(attributes_of(device).type, hipMemoryTypeDevice);
    EXPECT(attributes_of(device + 1).devicePointer == device + 1);
    EXPECT(attributes_of(device).hostPointer == NULL);
    EXPECT_EQ(attributes_of(host).type, hipMemoryTypeHost);
    EXPECT(attributes_of(host + 1).hostPointer == host + 1);
    EXPECT_EQ(attributes_of(managed).type, hipMemoryTypeManaged);
    EXPECT_EQ(attributes_of(managed).isManaged, 1);
    EXPECT_EQ(attributes_of(&on_stack).type, hipMemoryTypeUnregistered);
    INVALID(hipPointerGetAttributes, NULL, device);
}

CASE(pointer, tells_its_range, FROM_MANUAL)
{
    int *memory = device_ints(250);
    void *base = NULL;
    size_t size = 0;
    OK(hipMemGetAddressRange, &base, &size, memory + 249);
    EXPECT(base == memory);
    EXPECT_EQ(size, 1000);
    GIVES(hipErrorNotFound, hipMemGetAddressRange, &base, &size, memory + 250);
    INVALID(hipMemPtrGetInfo, &size, &size);
}

CASE(pointer, has_single_attributes, FROM_VENDOR_CODE)
{
    int *memory = device_ints(250), device = -1;
    void *base = NULL;
    unsigned int type = 0, first_id = 0, second_id = 0;
    OK(hipPointerGetAttribute, &base, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, memory + 9);
    unsigned int size[2] = {0, 7};
    OK(hipPointerGetAttribute, size, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, memory);
    EXPECT(size[0] == 1000 && size[1] == 7);
    EXPECT(base == memory);
    OK(hipPointerGetAttribute, &first_id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, memory);
    OK(hipPointerGetAttribute, &second_id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, device_ints(1));
    EXPECT(first_id != second_id);
    INVALID(hipPointerGetAttribute, &base, HIP_POINTER_ATTRIBUTE_HOST_POINTER, memory);
    INVALID(hipPointerGetAttribute, &type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, &type);

    hipPointer_attribute wanted[] = {HIP_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                     HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    OK(hipDrvPointerGetAttributes, 2, wanted, ARGUMENTS(&type, &device), memory);
    EXPECT_EQ(type, hipMemoryTypeDevice);
    EXPECT_EQ(device, 0);
    INVALID(hipDrvPointerGetAttributes, 0, wanted, ARGUMENTS(&type), memory);

    unsigned int synchronous = 0;
    OK(hipPointerSetAttribute, &(unsigned int){1}, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, memory);
    OK(hipPointerGetAttribute, &synchronous, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, memory);
    EXPECT_EQ(synchronous, 1);
    INVALID(hipPointerSetAttribute, &synchronous, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, memory);
    GIVES(hipErrorInvalidDevicePointer, hipPointerSetAttribute, &synchronous,
          HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, &type);
}

enum { PAGE = 4096 };

static char *
managed_pages(size_t count)
{
    void *memory = NULL;
    OK(hipMallocManaged, &memory, count * PAGE, hipMemAttachGlobal);
    return memory;
}

static int
range_attribute(hipMemRangeAttribute attribute, const char *start, size_t pages)
{
    int value = 99;
    OK(hipMemRangeGetAttribute, &value, sizeof value, attribute, start, pages * PAGE);
    return value;
}

CASE(managed_memory, is_shared_with_kernels, FROM_MANUAL)
{
    int *number = (int *)managed_pages(1);
    hipStream_t stream = new_stream(hipStreamDefault);
    *number = 4;
    OK(hipStreamAttachMemAsync, stream, number, 0, hipMemAttachSingle);
    OK(hipMemPrefetchAsync, number, PAGE, 0, stream);
    append_digit(number, 2, stream);
    OK(hipStreamSynchronize, stream);
    EXPECT_EQ(*number, 42);
    EXPECT_EQ(range_attribute(hipMemRangeAttributeLastPrefetchLocation, (char *)number, 1), 0);
}

CASE(managed_memory, advice_is_kept_for_each_page, FROM_MANUAL)
{
    char *pages = managed_pages(3);
    OK(hipMemAdvise, pages, 3 * PAGE, hipMemAdviseSetReadMostly, 0);
    OK(hipMemAdvise, pages + PAGE, PAGE, hipMemAdviseUnsetReadMostly, 0);
    EXPECT_EQ(range_attribute(hipMemRangeAttributeReadMostly, pages, 3), 0);
    EXPECT_EQ(range_attribute(hipMemRangeAttributeReadMostly, pages + 2 * PAGE, 1), 1);

    OK(hipMemAdvise, pages, PAGE, hipMemAdviseSetPreferredLocation, hipCpuDeviceId);
    EXPECT_EQ(range_attribute(hipMemRangeAttributePreferredLocation, pages, 2), hipInvalidDeviceId);
    OK(hipMemAdvise, pages, PAGE, hipMemAdviseSetAccessedBy, 0);
    int preferred = 99, accessors[2] = {99, 99};
    hipMemRangeAttribute wanted[] = {hipMemRangeAttributePreferredLocation,
                                     hipMemRangeAttributeAccessedBy};
    OK(hipMemRangeGetAttributes, ARGUMENTS(&preferred, accessors), (size_t[]){4, 8}, wanted, 2,
       pages, PAGE);
    EXPECT_EQ(preferred, hipCpuDeviceId);
    EXPECT_EQ(accessors[0], 0);
    EXPECT_EQ(accessors[1], hipInvalidDeviceId);
}

CASE(managed_memory, refuses_bad_requests, FROM_VENDOR_CODE)
{
    char *page = managed_pages(1);
    void *memory = NULL;
    int value[2];
    INVALID(hipMallocManaged, &memory, 0, hipMemAttachGlobal);
    INVALID(hipMallocManaged, &memory, 4, hipMemAttachSingle);
    INVALID(hipMemAdvise, device_ints(1), 4, hipMemAdviseSetReadMostly, 0);
    INVALID(hipMemRangeGetAttribute, value, 4, hipMemRangeAttributeReadMostly, pinned_ints(1), 4);
    INVALID(hipMemAdvise, page, 2 * PAGE, hipMemAdviseSetReadMostly, 0);
    GIVES(hipErrorInvalidDevice, hipMemAdvise, page, PAGE, hipMemAdviseSetAccessedBy,
          NO_SUCH_DEVICE);
    GIVES(hipErrorInvalidDevice, hipMemPrefetchAsync, page, PAGE, NO_SUCH_DEVICE, NULL);
    INVALID(hipMemRangeGetAttribute, value, 8, hipMemRangeAttributeReadMostly, page, PAGE);
    INVALID(hipMemRangeGetAttributes, NULL, NULL, NULL, 1, page, PAGE);
    INVALID(hipStreamAttachMemAsync, NULL, page, 0, hipMemAttachSingle);
    INVALID(hipStreamAttachMemAsync, NULL, page, 1, hipMemAttachGlobal);
}
