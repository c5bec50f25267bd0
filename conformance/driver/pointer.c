/* pointer.c: the attributes of pointers into each kind of memory. */
#include "conformance/driver/buffers.h"

#include <string.h>

/* What stands in the table for a value that is only known at run time, or for none. */
enum { ITSELF = -10, ITS_BASE, THE_CONTEXT, THE_POOL, UNTOUCHED, NO_ORDINAL = -2 };

#define ALL_KNOWN(value, otherwise) {value, value, value, value, value, value, otherwise}

static const struct attribute_row {
    const char *name;
    CUpointer_attribute attribute;
    size_t bytes;
    long long of_kind[KIND_COUNT];
} attributes[] = {
    {"context",
     CU_POINTER_ATTRIBUTE_CONTEXT,
     8,
     {THE_CONTEXT, THE_CONTEXT, THE_CONTEXT, THE_CONTEXT, 0, 0, 0}},
    {"type", CU_POINTER_ATTRIBUTE_MEMORY_TYPE, 4, {2, 1, 1, 2, 2, 2, 0}},
    {"device_pointer", CU_POINTER_ATTRIBUTE_DEVICE_POINTER, 8, ALL_KNOWN(ITSELF, 0)},
    {"host_pointer",
     CU_POINTER_ATTRIBUTE_HOST_POINTER,
     8,
     {0, ITSELF, ITSELF, ITSELF, 0, 0, ITSELF}},
    {"sync_memops", CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, 4, {[MANAGED] = 1}},
    {"is_managed", CU_POINTER_ATTRIBUTE_IS_MANAGED, 4, {[MANAGED] = 1}},
    {"ordinal", CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, 4, ALL_KNOWN(0, NO_ORDINAL)},
    {"ipc_capable", CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE, 4, {[DEVICE] = 1}},
    {"range_start", CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, 8, ALL_KNOWN(ITS_BASE, UNTOUCHED)},
    {"range_size",
     CU_POINTER_ATTRIBUTE_RANGE_SIZE,
     8,
     {BUFFER_BYTES, BUFFER_BYTES, BUFFER_BYTES, BUFFER_BYTES, BUFFER_BYTES, GRANULE, UNTOUCHED}},
    {"mapped", CU_POINTER_ATTRIBUTE_MAPPED, 4, ALL_KNOWN(1, 0)},
    {"handle_types", CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES, 8, {0}},
    {"access", CU_POINTER_ATTRIBUTE_ACCESS_FLAGS, 4, ALL_KNOWN(3, 0)},
    {"pool", CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, 8, {[POOLED] = THE_POOL}},
};

/* The bytes that a call does not write keep this value's. */
static const uint64_t before = 0xeeeeeeeeeeeeeeee;

static uint64_t
expected_bytes(const struct attribute_row *row, enum kind kind, CUdeviceptr base,
               CUdeviceptr address)
{
    CUcontext context = NULL;
    CUmemoryPool pool = NULL;
    OK(cuCtxGetCurrent, &context);
    OK(cuDeviceGetDefaultMemPool, &pool, 0);
    const uint64_t known_late[] = {address, base, (uintptr_t)context, (uintptr_t)pool, before};
    long long given = row->of_kind[kind];
    uint64_t value = given <= UNTOUCHED ? known_late[given - ITSELF] : (uint64_t)given,
             bytes = before;
    memcpy(&bytes, &value, row->bytes);
    return bytes;
}

/* The call for one attribute refuses where the call for several gives an empty answer. */
PRODUCT(pointer, attribute, FROM_HARDWARE, attributes, row, kinds, memory)
{
    CUdeviceptr base = buffer(memory->kind, 0), address = base + 8;
    CUpointer_attribute attribute = row->attribute;
    uint64_t expected = expected_bytes(row, memory->kind, base, address), one = before,
             among = before;
    OK(cuPointerGetAttributes, 1, &attribute, &(void *){&among}, address);
    EXPECT(among == expected);

    bool has_none =
        memory->kind == PAGEABLE || (attribute == CU_POINTER_ATTRIBUTE_HOST_POINTER && !expected);
    GIVES(has_none ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS, cuPointerGetAttribute, &one,
          attribute, address);
    EXPECT(one == (memory->kind == PAGEABLE ? before : expected));
}

CASE(pointer, each_allocation_has_an_id_of_its_own, FROM_HARDWARE)
{
    CUdeviceptr address = new_memory(DEVICE);
    unsigned long long first = 0, inner = 0, second = 0;
    OK(cuPointerGetAttribute, &first, CU_POINTER_ATTRIBUTE_BUFFER_ID, address);
    OK(cuPointerGetAttribute, &inner, CU_POINTER_ATTRIBUTE_BUFFER_ID, address + 8);
    OK(cuMemFree_v2, address);
    OK(cuPointerGetAttribute, &second, CU_POINTER_ATTRIBUTE_BUFFER_ID, new_memory(DEVICE));
    EXPECT(first == inner && first != second);
}

CASE(pointer, refuses_bad_questions, FROM_HARDWARE)
{
    CUdeviceptr address = new_memory(DEVICE);
    CUpointer_attribute type = CU_POINTER_ATTRIBUTE_MEMORY_TYPE, unknown = 0;
    uint64_t value = 0;
    void *data = &value;
    INVALID(cuPointerGetAttribute, NULL, type, address);
    INVALID(cuPointerGetAttribute, data, type, 0);
    INVALID(cuPointerGetAttribute, data, unknown, address);
    INVALID(cuPointerGetAttribute, data, (CUpointer_attribute)999, address);
    INVALID(cuPointerGetAttributes, 0, &type, &data, address);
    INVALID(cuPointerGetAttributes, 1, NULL, &data, address);
    INVALID(cuPointerGetAttributes, 1, &type, NULL, address);
    INVALID(cuPointerGetAttributes, 1, &type, &(void *){NULL}, address);
    INVALID(cuPointerGetAttributes, 1, &unknown, &data, address);
    OK(cuPointerGetAttributes, 1, &type, &data, 0);
    INVALID(cuPointerSetAttribute, NULL, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, address);
    INVALID(cuPointerSetAttribute, data, type, address);
}

TABLE(pointer, can_be_made_synchronous, FROM_HARDWARE, kinds)
{
    CUdeviceptr address = new_memory(row->kind);
    CUresult result = row->kind == MAPPED     ? CUDA_ERROR_NOT_SUPPORTED
                      : row->kind == PAGEABLE ? CUDA_ERROR_INVALID_VALUE
                                              : CUDA_SUCCESS;
    GIVES(result, cuPointerSetAttribute, &(unsigned int){1}, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS,
          address);
    if (result != CUDA_SUCCESS)
        return;
    unsigned int is_synchronous = 0;
    struct hold hold;
    OK(cuPointerGetAttribute, &is_synchronous, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, address);
    EXPECT_EQ(is_synchronous, 1);
    hold_stream(&hold, NULL, true);
    OK(cuMemsetD8_v2, address, 0, 8);
    EXPECT(call_has_waited(&hold));
}

CASE(pointer, asking_for_tokens_makes_it_synchronous, FROM_HARDWARE)
{
    CUdeviceptr address = new_memory(DEVICE);
    CUDA_POINTER_ATTRIBUTE_P2P_TOKENS tokens;
    unsigned int after_asking = 0, after_clearing = 1;
    OK(cuPointerGetAttribute, &tokens, CU_POINTER_ATTRIBUTE_P2P_TOKENS, address);
    OK(cuPointerGetAttribute, &after_asking, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, address);
    OK(cuPointerSetAttribute, &(unsigned int){0}, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, address);
    OK(cuPointerGetAttribute, &after_clearing, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, address);
    EXPECT(after_asking == 1 && after_clearing == 0);
}
