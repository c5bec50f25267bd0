/* managed.c: managed memory, advice on it, and prefetching it. */
#include "conformance/driver/buffers.h"

enum { PAGE = 4096 };

static int
range_attribute(CUmem_range_attribute attribute, CUdeviceptr address, size_t size)
{
    int value = 77;
    OK(cuMemRangeGetAttribute, &value, sizeof value, attribute, address, size);
    return value;
}

static const struct {
    const char *name;
    unsigned int flags;
    CUresult result;
} attachments[] = {
    {"none", 0, CUDA_ERROR_INVALID_VALUE},
    {"global", CU_MEM_ATTACH_GLOBAL, CUDA_SUCCESS},
    {"host", CU_MEM_ATTACH_HOST, CUDA_SUCCESS},
    {"both", CU_MEM_ATTACH_GLOBAL | CU_MEM_ATTACH_HOST, CUDA_ERROR_INVALID_VALUE},
    {"single", CU_MEM_ATTACH_SINGLE, CUDA_ERROR_INVALID_VALUE},
};

TABLE(managed, is_shared_by_host_and_kernels, FROM_HARDWARE, attachments)
{
    CUdeviceptr address = 0;
    begin();
    INVALID(cuMemAllocManaged, &address, 0, row->flags);
    GIVES(row->result, cuMemAllocManaged, &address, sizeof(int), row->flags);
    if (row->result != CUDA_SUCCESS)
        return;
    int *number = pointer_of(address);
    *number = 4;
    OK(cuStreamAttachMemAsync, shared_stream(), address, 0, CU_MEM_ATTACH_SINGLE);
    append_digit(address, 2, shared_stream());
    OK(cuStreamSynchronize, shared_stream());
    EXPECT_EQ(*number, 42);
}

CASE(managed, is_attached_whole, FROM_HARDWARE)
{
    CUdeviceptr address = new_memory(MANAGED);
    CUstream stream = shared_stream();
    OK(cuStreamAttachMemAsync, stream, address, BUFFER_BYTES, CU_MEM_ATTACH_GLOBAL);
    OK(cuStreamAttachMemAsync, stream, address, 0, CU_MEM_ATTACH_HOST);
    INVALID(cuStreamAttachMemAsync, stream, address, 64, CU_MEM_ATTACH_GLOBAL);
    INVALID(cuStreamAttachMemAsync, stream, address + 64, 0, CU_MEM_ATTACH_GLOBAL);
    OK(cuStreamAttachMemAsync, CU_STREAM_LEGACY, address, 0, CU_MEM_ATTACH_SINGLE);
    need_legacy_stream();
    INVALID(cuStreamAttachMemAsync, NULL, address, 0, CU_MEM_ATTACH_SINGLE);
}

static void
need_managed_only(void)
{
    int reaches_pageable = 0;
    OK(cuDeviceGetAttribute, &reaches_pageable, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, 0);
    if (reaches_pageable)
        ls_case_skip("this device manages all memory");
}

TABLE(managed, no_other_memory_takes_advice, FROM_HARDWARE, kinds)
{
    CUdeviceptr address = buffer(row->kind, 0);
    CUresult result = row->kind == MANAGED ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
    int value = 0;
    need_managed_only();
    GIVES(result, cuMemAdvise, address, 64, CU_MEM_ADVISE_UNSET_READ_MOSTLY, 0);
    GIVES(result, cuMemPrefetchAsync, address, 64, 0, shared_stream());
    GIVES(result, cuMemRangeGetAttribute, &value, sizeof value, CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY,
          address, 64);
    GIVES(result, cuStreamAttachMemAsync, shared_stream(), address, 0, CU_MEM_ATTACH_GLOBAL);
}

static const struct {
    const char *name;
    CUmem_advise set, unset;
    CUmem_range_attribute attribute;
    bool names_a_place;
} topics[] = {
    {"read_mostly", CU_MEM_ADVISE_SET_READ_MOSTLY, CU_MEM_ADVISE_UNSET_READ_MOSTLY,
     CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY, false},
    {"preferred", CU_MEM_ADVISE_SET_PREFERRED_LOCATION, CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION,
     CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, true},
    {"accessed_by", CU_MEM_ADVISE_SET_ACCESSED_BY, CU_MEM_ADVISE_UNSET_ACCESSED_BY,
     CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY, true},
};

static const struct {
    const char *name;
    CUdevice device;
    CUmemLocation location;
} places[] = {{"device", 0, DEVICE_0}, {"host", CU_DEVICE_CPU, THE_HOST}};

PRODUCT(managed, advice_holds_for_its_pages_until_it_is_taken_back, FROM_HARDWARE, topics, topic,
        places, place)
{
    CUdeviceptr address = new_memory(MANAGED);
    int given = topic->names_a_place ? place->device : 1;
    int none = topic->names_a_place ? CU_DEVICE_INVALID : 0;
    EXPECT_EQ(range_attribute(topic->attribute, address, PAGE), none);
    OK(cuMemAdvise, address, PAGE, topic->set, place->device);
    EXPECT_EQ(range_attribute(topic->attribute, address + 8, 64), given);
    EXPECT_EQ(range_attribute(topic->attribute, address, BUFFER_BYTES), none);
    OK(cuMemAdvise_v2, address, PAGE, topic->unset, place->location);
    EXPECT_EQ(range_attribute(topic->attribute, address, PAGE), none);
}

TABLE(managed, advice_needs_a_device_only_if_it_names_one, FROM_HARDWARE, topics)
{
    CUdeviceptr address = new_memory(MANAGED);
    GIVES(row->names_a_place ? CUDA_ERROR_INVALID_DEVICE : CUDA_SUCCESS, cuMemAdvise, address, PAGE,
          row->set, NO_SUCH_DEVICE);
    GIVES(row->names_a_place ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS, cuMemAdvise_v2, address,
          PAGE, row->set, (CUmemLocation)ABSENT_DEVICE);
    INVALID(cuMemAdvise_v2, address, PAGE, row->set, (CUmemLocation){0});
    INVALID(cuMemAdvise, address, 0, row->set, 0);
    INVALID(cuMemAdvise, address, BUFFER_BYTES + 1, row->set, 0);
}

static const struct {
    const char *name;
    CUmemLocation location;
    int device, id;
} destinations[] = {
    {"device", DEVICE_0, 0, 0},
    {"host", THE_HOST, CU_DEVICE_CPU, CU_DEVICE_CPU},
    {"host_node", HOST_NODE_0, CU_DEVICE_CPU, 0},
};

TABLE(managed, a_prefetch_is_remembered, FROM_HARDWARE, destinations)
{
    CUdeviceptr address = new_memory(MANAGED);
    EXPECT_EQ(range_attribute(CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE, address, PAGE),
              0);
    OK(cuMemPrefetchAsync, address, PAGE, row->device, shared_stream());
    OK(cuStreamSynchronize, shared_stream());
    EXPECT_EQ(range_attribute(CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION, address, PAGE),
              row->device);
    OK(cuMemPrefetchAsync_v2, address, PAGE, row->location, 0, shared_stream());
    OK(cuStreamSynchronize, shared_stream());

    int type = 0, id = 0;
    CUmem_range_attribute asked[] = {CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE,
                                     CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_ID};
    OK(cuMemRangeGetAttributes, ARGUMENTS(&type, &id), (size_t[]){sizeof type, sizeof id}, asked, 2,
       address, PAGE);
    EXPECT_EQ(type, row->location.type);
    EXPECT_EQ(id, row->id);
}

CASE(managed, refuses_bad_prefetches_and_questions, FROM_HARDWARE)
{
    CUdeviceptr address = new_memory(MANAGED);
    CUmem_range_attribute read_mostly = CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY;
    CUstream stream = shared_stream();
    int values[2];
    INVALID(cuMemAdvise, address, PAGE, (CUmem_advise)7, 0);
    INVALID(cuMemPrefetchAsync, address, 0, 0, stream);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuMemPrefetchAsync, address, 8, NO_SUCH_DEVICE, stream);
    INVALID(cuMemPrefetchAsync_v2, address, 8, (CUmemLocation)DEVICE_0, 1, stream);
    INVALID(cuMemRangeGetAttribute, values, sizeof values, read_mostly, address, 8);
    INVALID(cuMemRangeGetAttribute, values, 6, CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY, address, 8);
    INVALID(cuMemRangeGetAttribute, values, sizeof *values, (CUmem_range_attribute)9, address, 8);
    INVALID(cuMemRangeGetAttribute, NULL, sizeof *values, read_mostly, address, 8);
    INVALID(cuMemRangeGetAttributes, ARGUMENTS(values), &(size_t){4}, &read_mostly, 0, address, 8);
}

CASE(managed, batches_prefetch_and_discard, FROM_HARDWARE | ONLY_CUDA)
{
    CUdeviceptr pages[] = {new_memory(MANAGED), new_memory(MANAGED)}, plain = new_memory(DEVICE);
    CUmemLocation locations[] = {DEVICE_0, THE_HOST};
    size_t sizes[] = {BUFFER_BYTES, BUFFER_BYTES}, starts[] = {0, 1};
    CUmem_range_attribute last = CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION;
    CUstream stream = shared_stream();
    OK(cuMemPrefetchBatchAsync, pages, sizes, 2, locations, starts, 2, 0, stream);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(range_attribute(last, pages[0], PAGE), 0);
    EXPECT_EQ(range_attribute(last, pages[1], PAGE), CU_DEVICE_CPU);
    OK(cuMemDiscardBatchAsync, pages, sizes, 2, 0, stream);
    OK(cuMemDiscardAndPrefetchBatchAsync, pages, sizes, 2, locations, starts, 1, 0, stream);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(range_attribute(last, pages[1], PAGE), 0);
    INVALID(cuMemPrefetchBatchAsync, pages, sizes, 2, locations, starts, 2, 0, CU_STREAM_LEGACY);
    INVALID(cuMemDiscardBatchAsync, &plain, sizes, 1, 0, stream);
    INVALID(cuMemDiscardAndPrefetchBatchAsync, pages, sizes, 2, locations, starts, 1, 1, stream);
}
