/* pointer.c: what a pointer points to. */
#include "runtime/hip/hip.h"

ls_status
ls_hipMemPtrGetInfo(void *pointer, size_t *size)
{
    LS_REQUIRE(size);
    struct ls_allocation allocation = {0};
    if (pointer)
        LS_TRY(ls_allocation_require(pointer, &allocation));
    *size = allocation.size;
    return LS_OK;
}

ls_status
ls_hipMemGetAddressRange(hipDeviceptr_t *base, size_t *size, hipDeviceptr_t pointer)
{
    struct ls_allocation allocation;
    LS_TRY(ls_recode(ls_allocation_require(pointer, &allocation), LS_INVALID_VALUE, LS_NOT_FOUND));
    if (base)
        *base = allocation.base;
    if (size)
        *size = allocation.size;
    return LS_OK;
}

ls_status
ls_hipHostGetDevicePointer(void **pointer, void *host, unsigned int flags)
{
    LS_REQUIRE(pointer);
    LS_TRY(ls_check_flags(flags, 0));
    struct ls_allocation allocation;
    LS_TRY(ls_allocation_require(host, &allocation));
    *pointer = host;
    return LS_OK;
}

ls_status
ls_hipHostGetFlags(unsigned int *flags, void *host)
{
    LS_REQUIRE(flags);
    struct ls_allocation allocation;
    LS_TRY(ls_allocation_require(host, &allocation));
    if (allocation.kind != LS_MEMORY_PINNED && allocation.kind != LS_MEMORY_MANAGED)
        return ls_fail(LS_INVALID_VALUE, "%p was not allocated as host memory", host);
    *flags = allocation.flags;
    return LS_OK;
}

ls_status
ls_hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer)
{
    static const hipMemoryType type_of[] = {
        [LS_MEMORY_DEVICE] = hipMemoryTypeDevice,
        [LS_MEMORY_PINNED] = hipMemoryTypeHost,
        [LS_MEMORY_REGISTERED] = hipMemoryTypeHost,
        [LS_MEMORY_MANAGED] = hipMemoryTypeManaged,
    };
    LS_REQUIRE(attributes);
    LS_REQUIRE(pointer);
    struct ls_allocation allocation;
    if (!ls_allocation_find(pointer, &allocation)) {
        *attributes =
            (hipPointerAttribute_t){hipMemoryTypeUnregistered, .device = hipInvalidDeviceId};
        return LS_OK;
    }
    *attributes = (hipPointerAttribute_t){
        .type = type_of[allocation.kind],
        .device = allocation.device,
        .devicePointer = (void *)pointer,
        .hostPointer = allocation.kind == LS_MEMORY_DEVICE ? NULL : (void *)pointer,
        .isManaged = allocation.kind == LS_MEMORY_MANAGED,
        .allocationFlags = allocation.flags,
    };
    return LS_OK;
}

/* The result's type depends on the attribute. Sizes are those that AMD's runtime writes. */
struct answer {
    uint64_t value;
    size_t bytes;
};

static struct answer
word(uint64_t value)
{
    return (struct answer){value, sizeof(uint32_t)};
}

static struct answer
address(const void *value)
{
    return (struct answer){(uintptr_t)value, sizeof value};
}

static ls_status
answer(hipPointer_attribute attribute, void *pointer, const struct ls_allocation *allocation,
       struct answer *result)
{
    bool known = allocation->kind != LS_MEMORY_PAGEABLE;
    bool on_device = allocation->kind == LS_MEMORY_DEVICE;
    switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *result = word(on_device ? hipMemoryTypeDevice : known ? hipMemoryTypeHost : 0);
        if (allocation->source == LS_FROM_ARRAY)
            *result = word(hipMemoryTypeArray);
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *result = address(known ? pointer : NULL);
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
        *result = address(known && !on_device ? pointer : NULL);
        return on_device ? ls_fail(LS_INVALID_VALUE, "%p is device memory", pointer) : LS_OK;
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
        *result = (struct answer){allocation->synchronous, sizeof(bool)};
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
        *result = word(allocation->id);
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
        *result = (struct answer){allocation->kind == LS_MEMORY_MANAGED, sizeof(bool)};
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *result = word((uint32_t)(known ? allocation->device : hipInvalidDeviceId));
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        *result = address(allocation->base);
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
        /* Callers pass 32 bits or 64, and only a size that needs 64 shows which. */
        *result = (struct answer){allocation->size, allocation->size >> 32 ? 8 : 4};
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_MAPPED:
        *result = (struct answer){known, sizeof(bool)};
        return LS_OK;
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS:
        *result = word(allocation->flags);
        return LS_OK;
    default:
        if (attribute < HIP_POINTER_ATTRIBUTE_CONTEXT ||
            attribute > HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE)
            return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a pointer", (int)attribute);
        return ls_fail(LS_NOT_SUPPORTED, "HIP does not support the attribute %d", (int)attribute);
    }
}

/* For memory that we do not know, the call fails but still stores an empty answer. */
ls_status
ls_hipPointerGetAttribute(void *data, hipPointer_attribute attribute, hipDeviceptr_t pointer)
{
    LS_REQUIRE(data);
    LS_REQUIRE(pointer);
    struct ls_allocation allocation = {0};
    ls_status found = ls_allocation_require(pointer, &allocation);
    struct answer result = {0};
    ls_status status = answer(attribute, pointer, &allocation, &result);
    memcpy(data, &result.value, result.bytes);
    return status == LS_OK ? found : status;
}

ls_status
ls_hipDrvPointerGetAttributes(unsigned int count, hipPointer_attribute *attributes, void **data,
                              hipDeviceptr_t pointer)
{
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "no attribute is asked for");
    LS_REQUIRE(attributes);
    LS_REQUIRE(data);
    LS_REQUIRE(pointer);
    for (unsigned int i = 0; i < count; i++)
        LS_REQUIRE(data[i]);
    /* This form takes the empty answers as they come. */
    for (unsigned int i = 0; i < count; i++)
        ls_hipPointerGetAttribute(data[i], attributes[i], pointer);
    return LS_OK;
}

ls_status
ls_hipPointerSetAttribute(const void *value, hipPointer_attribute attribute, hipDeviceptr_t pointer)
{
    LS_REQUIRE(value);
    LS_REQUIRE(pointer);
    if (attribute != HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS || *(const unsigned int *)value > 1)
        return ls_fail(LS_INVALID_VALUE, "only SYNC_MEMOPS can be set, and only to 0 or 1");
    if (!ls_allocation_set_synchronous(pointer, *(const unsigned int *)value))
        return ls_fail(LS_INVALID_POINTER, "%p is in no allocation", pointer);
    return LS_OK;
}
