/* pointer.c: what a pointer points to. */
#include "runtime/core/virtual_memory.h"
#include "runtime/driver/location.h"

#include <string.h>

/* For memory that we do not know, the allocation is zero. */
struct subject {
    void *pointer;
    struct ls_allocation allocation;
};

/* The result's type depends on the attribute. With no bytes, the result is left as it is. */
struct answer {
    uint64_t value;
    size_t bytes;
};

static struct answer
word(uint32_t value)
{
    return (struct answer){value, sizeof value};
}

static struct answer
wide(uint64_t value)
{
    return (struct answer){value, sizeof value};
}

/* The range of mapped memory is its reservation. */
static struct answer
range_of(const struct subject *subject, bool wants_size)
{
    char *base = subject->allocation.base;
    size_t size = subject->allocation.size;
    if (!ls_address_find(subject->pointer, &base, &size) && !size)
        return (struct answer){0};
    return wide(wants_size ? size : (uintptr_t)base);
}

static bool
is_exportable(const struct subject *subject)
{
    struct ls_physical_options physical;
    struct ls_pool_options pool;
    if (subject->allocation.source == LS_FROM_MAPPING)
        return ls_mapping_get_options(subject->pointer, &physical) == LS_OK && physical.exportable;
    return subject->allocation.pool &&
           ls_pool_get_options(subject->allocation.pool, &pool) == LS_OK && pool.shareable;
}

static enum ls_access
access_to(const struct ls_allocation *allocation)
{
    const struct ls_context *context = ls_context_top();
    int device = context ? context->device->ordinal : allocation->device;
    return allocation->size ? ls_allocation_access(allocation, device) : LS_ACCESS_NONE;
}

static bool
has_context(const struct ls_allocation *allocation)
{
    enum ls_memory_source source = allocation->source;
    return source != LS_FROM_POOL && source != LS_FROM_MAPPING && source != LS_FROM_GRAPH;
}

static ls_status
answer(CUpointer_attribute attribute, const struct subject *subject, struct answer *result)
{
    const struct ls_allocation *allocation = &subject->allocation;
    uintptr_t address = (uintptr_t)subject->pointer;
    bool known = allocation->kind != LS_MEMORY_PAGEABLE;
    bool plain = allocation->kind == LS_MEMORY_DEVICE;
    bool on_device = plain || allocation->kind == LS_MEMORY_MANAGED;
    const struct answer answers[] = {
        [CU_POINTER_ATTRIBUTE_CONTEXT] = wide(has_context(allocation) ? allocation->context : 0),
        [CU_POINTER_ATTRIBUTE_MEMORY_TYPE] = word(on_device ? CU_MEMORYTYPE_DEVICE
                                                  : known   ? CU_MEMORYTYPE_HOST
                                                            : 0),
        [CU_POINTER_ATTRIBUTE_DEVICE_POINTER] = wide(known ? address : 0),
        [CU_POINTER_ATTRIBUTE_HOST_POINTER] = wide(plain ? 0 : address),
        [CU_POINTER_ATTRIBUTE_SYNC_MEMOPS] = word(allocation->synchronous),
        [CU_POINTER_ATTRIBUTE_BUFFER_ID] = wide(allocation->id),
        [CU_POINTER_ATTRIBUTE_IS_MANAGED] = word(allocation->kind == LS_MEMORY_MANAGED),
        [CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL] =
            word((uint32_t)(known ? allocation->device : CU_DEVICE_INVALID)),
        [CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE] =
            word(plain && allocation->source == LS_FROM_ALLOCATOR),
        [CU_POINTER_ATTRIBUTE_MAPPED] = word(known),
        [CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE] = word(false),
        [CU_POINTER_ATTRIBUTE_ACCESS_FLAGS] = word(access_to(allocation)),
        [CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE] = wide(allocation->pool),
        [CU_POINTER_ATTRIBUTE_MAPPING_SIZE] = wide(ls_round_up(allocation->size, LS_PAGE_BYTES)),
        [CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR] = wide((uintptr_t)allocation->base),
        [CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID] = wide(allocation->id),
        [CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE] = word(false),
    };
    if (attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR ||
        attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
        *result = range_of(subject, attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE);
    else if (attribute == CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES)
        *result = wide(is_exportable(subject) ? CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR : 0);
    else if ((unsigned)attribute < LS_COUNT_OF(answers) && answers[attribute].bytes)
        *result = answers[attribute];
    else
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute that can be read here",
                       (int)attribute);
    return LS_OK;
}

static ls_status
store_answer(void *data, CUpointer_attribute attribute, const struct subject *subject)
{
    LS_REQUIRE(data);
    struct answer result;
    LS_TRY(answer(attribute, subject, &result));
    memcpy(data, &result.value, result.bytes);
    return LS_OK;
}

ls_status
ls_cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr address)
{
    LS_REQUIRE(data);
    struct subject subject = {.pointer = ls_cu_pointer(address)};
    struct ls_context *context;
    LS_TRY(ls_allocation_require(subject.pointer, &subject.allocation));
    bool plain = subject.allocation.kind == LS_MEMORY_DEVICE;
    if (attribute == CU_POINTER_ATTRIBUTE_DEVICE_POINTER)
        LS_TRY(ls_context_current(&context));
    if (attribute == CU_POINTER_ATTRIBUTE_P2P_TOKENS &&
        (plain || subject.allocation.kind == LS_MEMORY_MANAGED)) {
        /* No other device could use them, but asking has this effect. */
        ls_allocation_set_synchronous(subject.pointer, true);
        *(CUDA_POINTER_ATTRIBUTE_P2P_TOKENS *)data = (CUDA_POINTER_ATTRIBUTE_P2P_TOKENS){0};
        return LS_OK;
    }
    LS_TRY(store_answer(data, attribute, &subject));
    if (attribute == CU_POINTER_ATTRIBUTE_HOST_POINTER && plain)
        return ls_fail(LS_INVALID_VALUE, "%p is device memory", subject.pointer);
    return LS_OK;
}

/* This form has an answer for any pointer. */
ls_status
ls_cuPointerGetAttributes(unsigned int count, CUpointer_attribute *attributes, void **data,
                          CUdeviceptr address)
{
    LS_REQUIRE(attributes);
    LS_REQUIRE(data);
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "no attribute is asked for");
    struct subject subject = {.pointer = ls_cu_pointer(address)};
    ls_allocation_find(subject.pointer, &subject.allocation);
    for (unsigned int i = 0; i < count; i++)
        LS_TRY(store_answer(data[i], attributes[i], &subject));
    return LS_OK;
}

ls_status
ls_cuPointerSetAttribute(const void *value, CUpointer_attribute attribute, CUdeviceptr address)
{
    LS_REQUIRE(value);
    if (attribute != CU_POINTER_ATTRIBUTE_SYNC_MEMOPS)
        return ls_fail(LS_INVALID_VALUE, "only SYNC_MEMOPS can be set");
    struct ls_allocation allocation;
    LS_TRY(ls_allocation_require(ls_cu_pointer(address), &allocation));
    if (allocation.source == LS_FROM_MAPPING)
        return ls_fail(LS_NOT_SUPPORTED, "mapped memory has no attribute that can be set");
    ls_allocation_set_synchronous(allocation.base, *(const unsigned int *)value != 0);
    return LS_OK;
}
