/* musa_memory.c: MUSA's own transfers, additions and tensor descriptors. Their meaning is inferred
 * from the programs that call them. */
#define LS_WITH_MUSA
#include "conformance/driver/buffers.h"

#include <string.h>

#define INFERRED (OUR_CHOICE | ONLY_MUSA)

static CUmemcpyAttributes in_order = {.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM};

TABLE(transfer, copies_all_but_pageable_memory, INFERRED, kinds)
{
    CUdeviceptr to = buffer(row->kind, 0), from = buffer(DEVICE, 1);
    CUresult result = row->kind == PAGEABLE ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
    unsigned char expected[BUFFER_BYTES], source[BUFFER_BYTES];
    size_t failed = 0;
    GIVES(result, cuMemoryTransfer, to, from, 100);
    GIVES(result, cuMemoryTransferAsync, to + 100, from + 100, 100, shared_stream());
    GIVES(result, cuMemoryTransferBatchAsync, (CUdeviceptr[]){to + 200, to + 250},
          (CUdeviceptr[]){from + 200, from + 250}, (size_t[]){50, 50}, 2, &in_order, &(size_t){0},
          1, &failed, shared_stream());
    make_pattern(expected, 0);
    make_pattern(source, 1);
    memcpy(expected, source, result == CUDA_SUCCESS ? 300 : 0);
    EXPECT_EQ(wrong_bytes(to, expected), 0);
}

static const struct {
    const char *name;
    CUatomicType operation;
    size_t bytes;
    uint64_t old, addend, sum;
} sums[] = {
    {"integers_carry", CU_ATOMIC_TYPE_ATOMIC_ADD64, 8, 0xffffffff, 1, 0x100000000},
    {"integers_wrap", CU_ATOMIC_TYPE_ATOMIC_ADD64, 8, 5, UINT64_MAX, 4},
    {"floats", CU_ATOMIC_TYPE_ATOMIC_ADD_F32, 4, 0x3fc00000, 0x40100000, 0x40700000},
    {"halves", CU_ATOMIC_TYPE_ATOMIC_ADD_HF16, 2, 0x3e00, 0x4080, 0x4380},
    {"halves_tie_to_even", CU_ATOMIC_TYPE_ATOMIC_ADD_HF16, 2, 0x6801, 0x3c00, 0x6802},
    {"halves_overflow", CU_ATOMIC_TYPE_ATOMIC_ADD_HF16, 2, 0x7bff, 0x7bff, 0x7c00},
    {"bfloats", CU_ATOMIC_TYPE_ATOMIC_ADD_BF16, 2, 0x3fc0, 0x4010, 0x4070},
    {"bfloats_tie_down", CU_ATOMIC_TYPE_ATOMIC_ADD_BF16, 2, 0x4380, 0x3f80, 0x4380},
    {"bfloats_tie_up", CU_ATOMIC_TYPE_ATOMIC_ADD_BF16, 2, 0x4381, 0x3f80, 0x4382},
};

/* Three elements are added by one call, and two more by a batch. */
TABLE(memory_atomic, adds_each_element, INFERRED, sums)
{
    CUdeviceptr to = buffer(MANAGED, 0), from = buffer(PINNED, 1);
    unsigned char expected[BUFFER_BYTES];
    make_pattern(expected, 0);
    for (size_t at = 0; at < 5 * row->bytes; at += row->bytes) {
        memcpy(pointer_of(to + at), &row->old, row->bytes);
        memcpy(pointer_of(from + at), &row->addend, row->bytes);
        memcpy(expected + at, &row->sum, row->bytes);
    }
    OK(cuMemoryAtomicAsync, to, from, 3, row->operation, shared_stream());
    OK(cuMemoryAtomicBatchAsync, (CUdeviceptr[]){to + 3 * row->bytes, to + 4 * row->bytes},
       (CUdeviceptr[]){from, from}, (size_t[]){1, 1},
       (CUatomicType[]){row->operation, row->operation}, 2, &in_order, &(size_t){0}, 1, NULL,
       shared_stream());
    EXPECT_EQ(wrong_bytes(to, expected), 0);
}

CASE(memory_atomic, loses_nothing_between_streams, INFERRED)
{
    enum { STREAMS = 4, ROUNDS = 100, COUNT = BUFFER_BYTES / sizeof(float) };
    CUdeviceptr to = new_memory(MANAGED), ones = new_memory(DEVICE);
    OK(cuMemsetD32_v2, to, 0, COUNT);
    OK(cuMemsetD32_v2, ones, 0x3f800000, COUNT);
    CUstream streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = new_stream(CU_STREAM_DEFAULT);
    OK(cuCtxSynchronize);
    for (int i = 0; i < STREAMS * ROUNDS; i++)
        OK(cuMemoryAtomicAsync, to, ones, COUNT, CU_ATOMIC_TYPE_ATOMIC_ADD_F32,
           streams[i % STREAMS]);
    OK(cuCtxSynchronize);
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++)
        wrong += ((float *)pointer_of(to))[i] != STREAMS * ROUNDS;
    EXPECT_EQ(wrong, 0);
}

CASE(memory_atomic, a_value_releases_a_stream_that_waits_for_it, INFERRED)
{
    CUdeviceptr word = new_memory(DEVICE);
    CUstream waiting = new_stream(CU_STREAM_NON_BLOCKING);
    OK(cuMemsetD32_v2, word, 0, 2);
    OK(cuCtxSynchronize);
    OK(cuStreamWaitValue64_v2, waiting, word, 40, CU_STREAM_WAIT_VALUE_EQ);
    OK(cuMemoryAtomicValueAsync, word, 42, CU_ATOMIC_VALUE_TYPE_ATOMIC_ADD64, shared_stream());
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, waiting);
    OK(cuMemoryAtomicValueAsync, word, 2, CU_ATOMIC_VALUE_TYPE_ATOMIC_SUB64, shared_stream());
    EXPECT_EQ(read_int(word), 40);
}

CASE(memory_atomic, refuses_bad_memory_and_operations, INFERRED)
{
    CUdeviceptr to = buffer(DEVICE, 0), from = buffer(DEVICE, 1);
    CUatomicType add = CU_ATOMIC_TYPE_ATOMIC_ADD64;
    CUstream stream = shared_stream();
    unsigned char untouched[BUFFER_BYTES];
    size_t failed = 1;
    OK(cuMemoryAtomicAsync, 0, 0, 0, add, stream);
    INVALID(cuMemoryAtomicAsync, to + 4, from, 1, add, stream);
    INVALID(cuMemoryAtomicAsync, to, from, BUFFER_BYTES / 8 + 1, add, stream);
    INVALID(cuMemoryAtomicAsync, to, from, SIZE_MAX / 4, add, stream);
    INVALID(cuMemoryAtomicAsync, to, buffer(PAGEABLE, 1), 1, add, stream);
    INVALID(cuMemoryAtomicAsync, to, from, 1, (CUatomicType)99, stream);
    INVALID(cuMemoryAtomicValueAsync, 0, 1, CU_ATOMIC_VALUE_TYPE_ATOMIC_ADD64, stream);
    INVALID(cuMemoryAtomicValueAsync, to, 1, (CUatomicValueType)99, stream);
    INVALID(cuMemoryAtomicBatchAsync, (CUdeviceptr[]){0, to}, (CUdeviceptr[]){from, from},
            (size_t[]){1, 1}, (CUatomicType[]){add, add}, 2, &in_order, &(size_t){0}, 1, &failed,
            stream);
    EXPECT_EQ(failed, 0);
    make_pattern(untouched, 0);
    EXPECT_EQ(wrong_bytes(to, untouched), 0);
}

/* Tensors. */

static const struct {
    const char *name;
    unsigned int rank, type, interleave, offset;
    uint64_t width, stride;
    bool is_good;
} tensors[] = {
    {"rank_1", 1, 0, 0, 16, 8, 0, true},
    {"rank_5", 5, CU_TENSOR_DESCRIPTOR_DATA_TYPE_FLOAT32, 0, 16, 8, 48, true},
    {"rank_0", 0, 0, 0, 0, 8, 32, false},
    {"rank_6", 6, 0, 0, 0, 8, 32, false},
    {"no_width", 2, 0, 0, 0, 0, 32, false},
    {"misaligned", 2, 0, 0, 8, 8, 32, false},
    {"odd_stride", 2, 0, 0, 0, 8, 24, false},
    {"interleaved_by_32_at_16", 2, 0, CU_TENSOR_DESCRIPTOR_INTERLEAVE_32B, 16, 8, 32, false},
    {"unknown_type", 2, 19, 0, 0, 8, 32, false},
    {"unknown_interleave", 2, 0, 6, 0, 8, 32, false},
};

TABLE(tensor_descriptor, is_encoded, INFERRED, tensors)
{
    CUdeviceptr base = buffer(DEVICE, 0);
    CUtensorDescriptor descriptor = {0};
    uint64_t dimensions[] = {row->width, 2, 2, 2, 2, 2},
             strides[] = {row->stride, 128, 256, 512, 1024};
    GIVES(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuTensorDescriptorEncode,
          &descriptor, row->type, row->rank, pointer_of(base + row->offset), dimensions, strides,
          row->interleave, 0);
    if (!row->is_good)
        return;
    EXPECT(descriptor.address == base + row->offset && descriptor.rank == row->rank);
    EXPECT(descriptor.dimensions[0] == row->width && descriptor.strides[0] == row->stride);
    INVALID(cuTensorDescriptorReplaceAddress, &descriptor, pointer_of(base + 4));
    OK(cuTensorDescriptorReplaceAddress, &descriptor, pointer_of(base + 64));
    EXPECT(descriptor.address == base + 64);
}

CASE(tensor_descriptor, a_convolution_has_a_byte_for_each_dimension, INFERRED)
{
    const uint32_t paddings[] = {1, 0}, strides[] = {2, 3}, dilations[] = {1, 4};
    CUconvParamer result = {0};
    begin();
    OK(cuTensorIm2colConvParamEncode, &result, 2, paddings, strides, dilations);
    EXPECT(result.params[0] == 0x0001 && result.params[1] == 0x0302 && result.params[2] == 0x0401);
    INVALID(cuTensorIm2colConvParamEncode, &result, 0, paddings, strides, dilations);
    INVALID(cuTensorIm2colConvParamEncode, &result, 2, paddings, paddings, dilations);
}
