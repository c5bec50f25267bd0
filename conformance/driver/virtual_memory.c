/* virtual_memory.c: addresses and physical memory, managed apart. */
#include "conformance/driver/buffers.h"

static const size_t granule = GRANULE;
static const CUmemAllocationProp on_device = {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0};

static CUdeviceptr
reserve(size_t granules)
{
    CUdeviceptr address = 0;
    begin();
    OK(cuMemAddressReserve, &address, granules * granule, 0, 0, 0);
    return address;
}

static CUmemGenericAllocationHandle
physical(size_t granules)
{
    CUmemGenericAllocationHandle memory = 0;
    begin();
    OK(cuMemCreate, &memory, granules * granule, &on_device, 0);
    return memory;
}

static void
allow(CUdeviceptr address, size_t granules, CUmemAccess_flags flags)
{
    OK(cuMemSetAccess, address, granules * granule, &(CUmemAccessDesc){DEVICE_0, flags}, 1);
}

CASE(virtual_memory, two_mappings_alias_and_outlive_their_handle, FROM_HARDWARE)
{
    CUdeviceptr address = reserve(2);
    CUmemGenericAllocationHandle memory = physical(1), retained = 0;
    OK(cuMemMap, address, granule, 0, memory, 0);
    OK(cuMemMap, address + granule, granule, 0, memory, 0);
    OK(cuMemRetainAllocationHandle, &retained, pointer_of(address + 8));
    EXPECT(retained == memory);
    OK(cuMemRelease, retained);
    OK(cuMemRelease, memory);
    allow(address, 2, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    OK(cuMemsetD32_v2, address, 4, 1);
    append_digit(address + granule, 2, NULL);
    EXPECT_EQ(read_int(address), 42);
    INVALID(cuMemAddressFree, address, 2 * granule);
    OK(cuMemUnmap, address, 2 * granule);
    OK(cuMemAddressFree, address, 2 * granule);
    INVALID(cuMemAddressFree, address, 2 * granule);
}

CASE(virtual_memory, a_copy_runs_on_into_the_next_mapping, FROM_HARDWARE)
{
    CUdeviceptr address = reserve(3), base = 0;
    size_t size = 0;
    OK(cuMemMap, address + granule, granule, 0, physical(1), 0);
    OK(cuMemMap, address + 2 * granule, granule, 0, physical(1), 0);
    allow(address + granule, 2, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    OK(cuMemcpyHtoD_v2, address + 2 * granule - 4, (int[]){1, 2}, 8);
    EXPECT_EQ(read_int(address + 2 * granule), 2);

    OK(cuMemGetAddressRange_v2, &base, &size, address + granule + 8);
    EXPECT(base == address + granule && size == granule);
    OK(cuPointerGetAttribute, &base, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, address + granule);
    OK(cuPointerGetAttribute, &size, CU_POINTER_ATTRIBUTE_RANGE_SIZE, address + granule);
    EXPECT(base == address && size == 3 * granule);
}

static const struct {
    const char *name;
    bool is_set;
    CUmemAccess_flags flags;
} rights[] = {
    {"before_any_is_set", false, CU_MEM_ACCESS_FLAGS_PROT_NONE},
    {"none", true, CU_MEM_ACCESS_FLAGS_PROT_NONE},
    {"read", true, CU_MEM_ACCESS_FLAGS_PROT_READ},
    {"read_and_write", true, CU_MEM_ACCESS_FLAGS_PROT_READWRITE},
};

TABLE(virtual_memory, copies_and_fills_need_the_right, FROM_HARDWARE, rights)
{
    CUdeviceptr address = reserve(1);
    unsigned long long flags = 77;
    int number = 0;
    OK(cuMemMap, address, granule, 0, physical(1), 0);
    if (row->is_set)
        allow(address, 1, row->flags);
    OK(cuMemGetAccess, &flags, &(CUmemLocation)DEVICE_0, address + 8);
    EXPECT_EQ(flags, row->flags);
    CUresult writing =
        row->flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
    GIVES(row->flags ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuMemcpyDtoH_v2, &number, address,
          sizeof number);
    GIVES(writing, cuMemcpyHtoD_v2, address, &number, sizeof number);
    GIVES(writing, cuMemsetD8_v2, address, 0, sizeof number);
}

CASE(virtual_memory, a_kernel_faults_on_read_only_memory, FROM_HARDWARE)
{
    CUdeviceptr address = reserve(1);
    OK(cuMemMap, address, granule, 0, physical(1), 0);
    allow(address, 1, CU_MEM_ACCESS_FLAGS_PROT_READ);
    append_digit(address, 1, NULL);
    GIVES(CUDA_ERROR_ILLEGAL_ADDRESS, cuCtxSynchronize);
}

static const struct {
    const char *name;
    CUmemAllocationProp properties;
    CUresult result;
} kinds_of_memory[] = {
    {"on_the_device", {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0}, CUDA_SUCCESS},
    {"exportable",
     {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
      .location = DEVICE_0},
     CUDA_SUCCESS},
    {"on_the_host", {CU_MEM_ALLOCATION_TYPE_PINNED, .location = THE_HOST}, CUDA_SUCCESS},
    {"on_a_node", {CU_MEM_ALLOCATION_TYPE_PINNED, .location = HOST_NODE_0}, CUDA_SUCCESS},
    {"no_type", {.location = DEVICE_0}, CUDA_ERROR_INVALID_VALUE},
    {"managed", {CU_MEM_ALLOCATION_TYPE_MANAGED, .location = DEVICE_0}, CUDA_ERROR_INVALID_VALUE},
    {"no_location", {.type = CU_MEM_ALLOCATION_TYPE_PINNED}, CUDA_ERROR_INVALID_VALUE},
    {"absent_device",
     {CU_MEM_ALLOCATION_TYPE_PINNED, .location = ABSENT_DEVICE},
     CUDA_ERROR_INVALID_DEVICE},
    {"for_windows",
     {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_WIN32, .location = DEVICE_0},
     CUDA_ERROR_INVALID_VALUE},
    {"reserved_bytes",
     {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0, .allocFlags.reserved[0] = 1},
     CUDA_ERROR_INVALID_VALUE},
};

TABLE(virtual_memory, is_created, FROM_HARDWARE, kinds_of_memory)
{
    CUmemGenericAllocationHandle memory = 0;
    CUmemAllocationProp found = {0};
    size_t granularity = 0;
    begin();
    OK(cuMemGetAllocationGranularity, &granularity, &row->properties,
       CU_MEM_ALLOC_GRANULARITY_MINIMUM);
    GIVES(row->result, cuMemCreate, &memory, granule, &row->properties, 0);
    if (row->result != CUDA_SUCCESS)
        return;
    EXPECT_EQ(granularity, granule);
    OK(cuMemGetAllocationPropertiesFromHandle, &found, memory);
    EXPECT_EQ(found.type, row->properties.type);
    bool on_host = row->properties.location.type != CU_MEM_LOCATION_TYPE_DEVICE;
    EXPECT_EQ(found.location.type,
              on_host ? CU_MEM_LOCATION_TYPE_HOST_NUMA : CU_MEM_LOCATION_TYPE_DEVICE);
    EXPECT_EQ(found.requestedHandleTypes, row->properties.requestedHandleTypes);
    OK(cuMemRelease, memory);
}

CASE(virtual_memory, on_the_host_is_shared_with_kernels, FROM_HARDWARE)
{
    CUdeviceptr address = reserve(1);
    CUmemGenericAllocationHandle memory = 0;
    CUmemAccessDesc both[] = {{HOST_NODE_0, CU_MEM_ACCESS_FLAGS_PROT_READWRITE},
                              {DEVICE_0, CU_MEM_ACCESS_FLAGS_PROT_READWRITE}};
    OK(cuMemCreate, &memory, granule,
       &(CUmemAllocationProp){CU_MEM_ALLOCATION_TYPE_PINNED, .location = HOST_NODE_0}, 0);
    OK(cuMemMap, address, granule, 0, memory, 0);
    OK(cuMemSetAccess, address, granule, both, 2);
    int *number = pointer_of(address);
    *number = 4;
    append_digit(address, 2, NULL);
    OK(cuCtxSynchronize);
    EXPECT_EQ(*number, 42);
}

static const struct {
    const char *name;
    size_t size, alignment;
    CUdeviceptr wanted;
    unsigned long long flags;
    CUresult result;
} reservations[] = {
    {"plain", GRANULE, 0, 0, 0, CUDA_SUCCESS},
    {"finely_aligned", GRANULE, 16, 0, 0, CUDA_SUCCESS},
    {"coarsely_aligned", GRANULE, 1 << 30, 0, 0, CUDA_SUCCESS},
    {"no_size", 0, 0, 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"a_page", 4096, 0, 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"odd_alignment", GRANULE, 3, 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"odd_address", GRANULE, 0, 100, 0, CUDA_ERROR_INVALID_VALUE},
    {"flags", GRANULE, 0, 0, 1, CUDA_ERROR_INVALID_VALUE},
    {"too_large", (size_t)1 << 60, 0, 0, 0, CUDA_ERROR_OUT_OF_MEMORY},
};

TABLE(virtual_memory, is_reserved, FROM_HARDWARE, reservations)
{
    CUdeviceptr address = 0;
    begin();
    GIVES(row->result, cuMemAddressReserve, &address, row->size, row->alignment, row->wanted,
          row->flags);
    if (row->result != CUDA_SUCCESS)
        return;
    EXPECT_EQ(address % (row->alignment > granule ? row->alignment : granule), 0);
    OK(cuMemAddressFree, address, row->size);
}

static const struct {
    const char *name;
    size_t start, size, offset;
    unsigned long long flags;
    CUresult result;
} mappings[] = {
    {"whole", 0, 2L * GRANULE, 0, 0, CUDA_SUCCESS},
    {"half", 0, GRANULE, 0, 0, CUDA_ERROR_NOT_SUPPORTED},
    {"from_an_offset", 0, GRANULE, GRANULE, 0, CUDA_ERROR_NOT_SUPPORTED},
    {"too_much", 0, 3L * GRANULE, 0, 0, CUDA_ERROR_NOT_SUPPORTED},
    {"nothing", 0, 0, 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"misaligned", 4096, 2L * GRANULE, 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"flags", 0, 2L * GRANULE, 0, 1, CUDA_ERROR_INVALID_VALUE},
};

TABLE(virtual_memory, is_mapped, FROM_HARDWARE, mappings)
{
    CUdeviceptr address = reserve(4);
    GIVES(row->result, cuMemMap, address + row->start, row->size, row->offset, physical(2),
          row->flags);
    OK(cuMemUnmap, address, 4 * granule);
    OK(cuMemAddressFree, address, 4 * granule);
}

CASE(virtual_memory, refuses_parts_of_mappings_and_other_memory, FROM_HARDWARE)
{
    CUdeviceptr address = reserve(4), plain = new_memory(DEVICE);
    CUmemGenericAllocationHandle memory = physical(2), other = 0;
    CUmemAccessDesc access = {DEVICE_0, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    unsigned long long flags = 0;
    OK(cuMemMap, address, 2 * granule, 0, memory, 0);
    INVALID(cuMemMap, address, 2 * granule, 0, memory, 0);
    INVALID(cuMemSetAccess, address, granule, &access, 1);
    INVALID(cuMemSetAccess, address, 3 * granule, &access, 1);
    INVALID(cuMemSetAccess, address, 2 * granule, &access, 0);
    INVALID(cuMemSetAccess, plain, BUFFER_BYTES, &access, 1);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuMemSetAccess, address, 2 * granule,
          &(CUmemAccessDesc){THE_HOST, access.flags}, 1);
    INVALID(cuMemGetAccess, &flags, &access.location, address + 2 * granule);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuMemGetAccess, &flags, &(CUmemLocation)ABSENT_DEVICE,
          address);
    INVALID(cuMemRetainAllocationHandle, &other, pointer_of(plain));
    INVALID(cuMemUnmap, address, granule);
    INVALID(cuMemUnmap, plain, BUFFER_BYTES);
}

CASE(virtual_memory, refuses_bad_physical_memory, FROM_HARDWARE)
{
    CUmemGenericAllocationHandle memory = 0;
    size_t granularity = 0;
    begin();
    INVALID(cuMemCreate, &memory, 0, &on_device, 0);
    INVALID(cuMemCreate, &memory, granule / 2, &on_device, 0);
    INVALID(cuMemCreate, &memory, granule, &on_device, 1);
    GIVES(CUDA_ERROR_OUT_OF_MEMORY, cuMemCreate, &memory, (size_t)1 << 46, &on_device, 0);
    INVALID(cuMemRelease, 0);
    INVALID(cuMemGetAllocationPropertiesFromHandle, &(CUmemAllocationProp){0}, 0);
    INVALID(cuMemGetAllocationGranularity, &granularity, &on_device,
            (CUmemAllocationGranularity_flags)2);
}
