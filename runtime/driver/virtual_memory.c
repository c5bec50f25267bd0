/* virtual_memory.c: reserving addresses and mapping physical memory into them. */
#include "runtime/core/virtual_memory.h"
#include "runtime/driver/location.h"

/* Coarser than the core's, because programs meet this one on real devices. */
#define GRANULARITY (2 * LS_MIB)

static ls_status
check_granular(const char *what, size_t value)
{
    return ls_check_multiple(what, value, GRANULARITY);
}

ls_status
ls_cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                 CUmemAllocationGranularity_flags option)
{
    LS_REQUIRE(granularity);
    LS_REQUIRE(properties);
    LS_TRY(ls_check_flags((unsigned)option, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    *granularity = GRANULARITY;
    return LS_OK;
}

/* Addresses. */

ls_status
ls_cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment, CUdeviceptr wanted,
                       unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(check_granular("size", size));
    LS_TRY(check_granular("address", wanted));
    bool is_power_of_two = (alignment & (alignment - 1)) == 0;
    if (is_power_of_two)
        alignment = ls_max(alignment, GRANULARITY);
    LS_RETURN_ADDRESS(address, pointer,
                      ls_address_reserve(size, alignment, ls_cu_pointer(wanted), &pointer));
}

ls_status
ls_cuMemAddressFree(CUdeviceptr address, size_t size)
{
    return ls_address_free(ls_cu_pointer(address), size);
}

/* Physical memory. Its traits are the flags that change nothing here. */

enum { USAGE_SHIFT = 8 };

static ls_status
read_properties(const CUmemAllocationProp *properties, struct ls_physical_options *options)
{
    LS_REQUIRE(properties);
    int place;
    CUmemLocationType where = properties->location.type;
    if (properties->type != CU_MEM_ALLOCATION_TYPE_PINNED)
        return ls_fail(LS_INVALID_VALUE, "the type must be MEM_ALLOCATION_TYPE_PINNED");
    if (where == CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT)
        return ls_fail(LS_INVALID_VALUE, "physical memory must name its NUMA node");
    if (properties->win32HandleMetaData)
        return ls_fail(LS_INVALID_VALUE, "win32HandleMetaData must be NULL on Linux");
    LS_TRY(ls_cu_location(&properties->location, &place));
    LS_TRY(ls_cu_check_handle_types(properties->requestedHandleTypes));
    LS_CHECK_RESERVED(properties->allocFlags.reserved);

    *options = (struct ls_physical_options){
        .device = place == LS_LOCATION_HOST ? 0 : place,
        .exportable = properties->requestedHandleTypes != CU_MEM_HANDLE_TYPE_NONE,
        .on_host = place == LS_LOCATION_HOST,
        .traits = properties->allocFlags.gpuDirectRDMACapable |
                  (uint32_t)properties->allocFlags.usage << USAGE_SHIFT,
    };
    return LS_OK;
}

/* The program's handles are integers. */
static ls_status
give_handle(CUmemGenericAllocationHandle *memory, ls_status status, const ls_handle *handle)
{
    if (status == LS_OK)
        *memory = *handle;
    return status;
}

ls_status
ls_cuMemCreate(CUmemGenericAllocationHandle *memory, size_t size,
               const CUmemAllocationProp *properties, unsigned long long flags)
{
    LS_REQUIRE(memory);
    struct ls_physical_options options;
    ls_handle handle;
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(check_granular("size", size));
    LS_TRY(read_properties(properties, &options));
    return give_handle(memory, ls_physical_create(size, options, &handle), &handle);
}

ls_status
ls_cuMemRelease(CUmemGenericAllocationHandle memory)
{
    return ls_physical_release(memory);
}

ls_status
ls_cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *memory, void *address)
{
    LS_REQUIRE(memory);
    ls_handle handle;
    return give_handle(memory, ls_physical_retain(address, &handle), &handle);
}

/* No memory is compressed, whatever was asked for. */
ls_status
ls_cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                          CUmemGenericAllocationHandle memory)
{
    LS_REQUIRE(properties);
    struct ls_physical_options options;
    LS_TRY(ls_physical_get_options(memory, &options));

    *properties = (CUmemAllocationProp){
        .type = CU_MEM_ALLOCATION_TYPE_PINNED,
        .requestedHandleTypes =
            options.exportable ? CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR : CU_MEM_HANDLE_TYPE_NONE,
        .location = {options.on_host ? CU_MEM_LOCATION_TYPE_HOST_NUMA : CU_MEM_LOCATION_TYPE_DEVICE,
                     options.device},
        .allocFlags = {.gpuDirectRDMACapable = (unsigned char)options.traits,
                       .usage = options.traits >> USAGE_SHIFT},
    };
    return LS_OK;
}

ls_status
ls_cuMemExportToShareableHandle(void *shared, CUmemGenericAllocationHandle memory,
                                CUmemAllocationHandleType type, unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_cu_check_file_handle(type));
    return ls_physical_export(memory, shared);
}

ls_status
ls_cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *memory, void *shared,
                                  CUmemAllocationHandleType type)
{
    LS_REQUIRE(memory);
    struct ls_device *device;
    ls_handle handle;
    LS_TRY(ls_cu_importing_device(type, &device));
    ls_status status = ls_physical_import(device, (int)(uintptr_t)shared, &handle);
    return give_handle(memory, ls_recode(status, LS_INVALID_VALUE, LS_UNKNOWN), &handle);
}

/* Mappings. */

ls_status
ls_cuMemMap(CUdeviceptr address, size_t size, size_t offset, CUmemGenericAllocationHandle memory,
            unsigned long long flags)
{
    size_t whole;
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(check_granular("address", address));
    LS_TRY(check_granular("size", size));
    LS_TRY(ls_physical_size(memory, &whole));
    if (offset || (size && size != whole))
        return ls_fail(LS_NOT_SUPPORTED, "the physical allocation's %zu bytes must be mapped whole",
                       whole);
    return ls_mapping_create(ls_cu_pointer(address), size, memory);
}

ls_status
ls_cuMemUnmap(CUdeviceptr address, size_t size)
{
    return ls_mapping_clear(ls_cu_pointer(address), size);
}

ls_status
ls_cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *list, size_t count)
{
    if (!list || count == 0)
        return ls_fail(LS_INVALID_VALUE, "the list of access rights is empty");
    struct ls_physical_options options;
    LS_TRY(ls_mapping_get_options(ls_cu_pointer(address), &options));
    for (size_t i = 0; i < count; i++) {
        LS_TRY(ls_cu_check_access(&list[i]));
        if (list[i].location.type != CU_MEM_LOCATION_TYPE_DEVICE && !options.on_host)
            return ls_fail(LS_NOT_SUPPORTED, "the host cannot have access to device memory");
    }
    for (size_t i = 0; i < count; i++)
        if (list[i].location.type == CU_MEM_LOCATION_TYPE_DEVICE)
            LS_TRY(ls_mapping_set_access(ls_cu_pointer(address), size, list[i].location.id,
                                         (enum ls_access)list[i].flags));
    return LS_OK;
}

ls_status
ls_cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location, CUdeviceptr address)
{
    LS_REQUIRE(flags);
    int place;
    struct ls_allocation allocation;
    LS_TRY(ls_cu_location(location, &place));
    LS_TRY(ls_allocation_require(ls_cu_pointer(address), &allocation));
    if (place == LS_LOCATION_HOST)
        *flags = allocation.kind == LS_MEMORY_DEVICE ? LS_ACCESS_NONE : LS_ACCESS_READ_WRITE;
    else
        *flags = ls_allocation_access(&allocation, place);
    return LS_OK;
}
