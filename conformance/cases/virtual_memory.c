/* virtual_memory.c: reserving addresses, and mapping physical memory into them. */
#include "conformance/outside.h"
#include "conformance/support.h"

static const hipMemAllocationProp on_device = {hipMemAllocationTypePinned,
                                               .location = {hipMemLocationTypeDevice, 0}};

static size_t
granule(void)
{
    size_t size = 0;
    OK(hipMemGetAllocationGranularity, &size, &on_device, hipMemAllocationGranularityMinimum);
    return size;
}

static char *
reserve(size_t size)
{
    void *address = NULL;
    OK(hipMemAddressReserve, &address, size, 0, NULL, 0);
    return address;
}

static hipMemGenericAllocationHandle_t
create(size_t size, hipMemAllocationHandleType type)
{
    hipMemAllocationProp properties = on_device;
    hipMemGenericAllocationHandle_t memory = NULL;
    properties.requestedHandleType = type;
    OK(hipMemCreate, &memory, size, &properties, 0);
    return memory;
}

static void
allow(void *address, size_t size, hipMemAccessFlags flags)
{
    OK(hipMemSetAccess, address, size, &(hipMemAccessDesc){on_device.location, flags}, 1);
}

static int *
map(hipMemGenericAllocationHandle_t memory, size_t size)
{
    void *address = reserve(size);
    OK(hipMemMap, address, size, 0, memory, 0);
    allow(address, size, hipMemAccessFlagsProtReadWrite);
    return address;
}

CASE(virtual_memory, two_mappings_share_their_pages, FROM_MANUAL)
{
    size_t size = granule();
    hipMemGenericAllocationHandle_t memory = create(size, hipMemHandleTypeNone);
    int *first = map(memory, size), *second = map(memory, size);
    OK(hipMemRelease, memory);
    OK(hipMemset, first, 0, size);
    append_digit(first, 1, NULL);
    append_digit(second, 2, NULL);
    OK(hipDeviceSynchronize);
    OK(hipMemUnmap, second, size);
    OK(hipMemAddressFree, second, size);
    EXPECT_EQ(read_int(first), 12);
}

CASE(virtual_memory, neighbouring_mappings_are_one_range, FROM_MANUAL)
{
    size_t size = granule();
    void *range = NULL;
    OK(hipMemAddressReserve, &range, 3 * size, 1 << 26, NULL, 0);
    EXPECT_EQ((uintptr_t)range % (1 << 26), 0);
    OK(hipMemMap, range, size, 0, create(size, hipMemHandleTypeNone), 0);
    OK(hipMemMap, (char *)range + size, size, 0, create(size, hipMemHandleTypeNone), 0);
    allow(range, 2 * size, hipMemAccessFlagsProtReadWrite);
    OK(hipMemsetD32, range, 5, 2 * size / sizeof(int));
    EXPECT_EQ(count_wrong(range, 2 * size / sizeof(int), 5, 0), 0);
    OK(hipMemUnmap, range, 2 * size);
}

CASE(virtual_memory, a_handle_is_found_from_its_address, FROM_MANUAL)
{
    size_t size = granule();
    hipMemGenericAllocationHandle_t memory = create(size, hipMemHandleTypeNone), found = NULL;
    hipMemAllocationProp properties = {0};
    OK(hipMemRetainAllocationHandle, &found, map(memory, size) + 1);
    EXPECT(found == memory);
    OK(hipMemGetAllocationPropertiesFromHandle, &properties, found);
    EXPECT_EQ(properties.type, hipMemAllocationTypePinned);
    EXPECT_EQ(properties.location.type, hipMemLocationTypeDevice);
    INVALID(hipMemRetainAllocationHandle, &found, reserve(size));
    INVALID(hipMemGetAllocationPropertiesFromHandle, &properties, NULL);
}

CASE(virtual_memory, rights_are_enforced, OUR_CHOICE)
{
    size_t size = granule();
    int *number = map(create(size, hipMemHandleTypeNone), size);
    unsigned long long flags = 0;
    allow(number, size, hipMemAccessFlagsProtRead);
    OK(hipMemGetAccess, &flags, &on_device.location, number);
    EXPECT_EQ(flags, hipMemAccessFlagsProtRead);
    EXPECT_EQ(read_int(number), 0);
    GIVES(hipErrorUnknown, hipMemset, number, 1, 4);
    append_digit(number, 1, NULL);
    GIVES(hipErrorIllegalAddress, hipDeviceSynchronize);
}

CASE(virtual_memory, refuses_bad_requests, FROM_VENDOR_CODE)
{
    size_t size = granule();
    hipMemGenericAllocationHandle_t memory = create(size, hipMemHandleTypeNone), other = NULL;
    void *range = reserve(size), *address = NULL;
    unsigned long long flags;
    int file;
    INVALID(hipMemGetAllocationGranularity, &size, &(hipMemAllocationProp){0}, 0);
    GIVES(hipErrorOutOfMemory, hipMemAddressReserve, &address, size + 1, 0, NULL, 0);
    INVALID(hipMemAddressFree, range, 0);
    INVALID(hipMemCreate, &other, size + 1, &on_device, 0);
    INVALID(hipMemMap, range, size, size, memory, 0);
    INVALID(hipMemSetAccess, range, size, NULL, 1);
    INVALID(hipMemGetAccess, &flags, &on_device.location, NULL);
    INVALID(hipMemUnmap, range, 0);
    INVALID(hipMemRelease, NULL);
    INVALID(hipMemExportToShareableHandle, &file, memory, hipMemHandleTypePosixFileDescriptor, 0);
    INVALID(hipMemImportFromShareableHandle, &other, NULL, hipMemHandleTypePosixFileDescriptor);
}

CASE(virtual_memory, mappings_cannot_overlap_or_lose_their_addresses, OUR_CHOICE)
{
    size_t size = 2 * granule();
    hipMemGenericAllocationHandle_t memory = create(size, hipMemHandleTypeNone);
    int *mapped = map(memory, size);
    INVALID(hipMemMap, mapped, size, 0, memory, 0);
    INVALID(hipMemMap, reserve(size / 2), size, 0, memory, 0);
    INVALID(hipMemUnmap, mapped, size / 2);
    INVALID(hipMemAddressFree, mapped, size);
    INVALID(hipFree, mapped);
    OK(hipMemRelease, memory);
    INVALID(hipMemRelease, memory);
    EXPECT_EQ(read_int(mapped), 0);
}

static void
append_through_descriptor(int socket)
{
    size_t size = 0;
    intptr_t file = receive_message(socket, &size, sizeof size);
    hipMemGenericAllocationHandle_t memory = NULL;
    OK(hipMemImportFromShareableHandle, &memory, (void *)file, hipMemHandleTypePosixFileDescriptor);
    append_digit(map(memory, size), 2, NULL);
    OK(hipDeviceSynchronize);
}

CASE(virtual_memory, goes_to_another_process_as_a_file_descriptor, FROM_MANUAL)
{
    struct ls_partner partner = ls_case_start_partner(append_through_descriptor);
    size_t size = granule();
    hipMemGenericAllocationHandle_t memory = create(size, hipMemHandleTypePosixFileDescriptor);
    int *number = map(memory, size), file = -1;
    OK(hipMemsetD32, number, 1, 1);
    OK(hipDeviceSynchronize);
    OK(hipMemExportToShareableHandle, &file, memory, hipMemHandleTypePosixFileDescriptor, 0);
    send_message(partner.socket, &size, sizeof size, file);
    ls_case_await_partner(partner);
    EXPECT_EQ(read_int(number), 12);
}
