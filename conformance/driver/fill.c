/* fill.c: fills of rows and rectangles, with each size of element. */
#include "conformance/driver/buffers.h"

#include <string.h>

static const uint32_t value = 0xf1e2d3c4;

static const struct call_row {
    const char *name;
    size_t element_bytes;
    bool is_async;
} calls[] = {{"8", 1, false},      {"16", 2, false},      {"32", 4, false},
             {"8_async", 1, true}, {"16_async", 2, true}, {"32_async", 4, true}};

static void
fill_row(const struct call_row *call, CUresult result, CUdeviceptr to, size_t count)
{
    CUstream stream = shared_stream();
    if (call->element_bytes == 1 && call->is_async)
        GIVES(result, cuMemsetD8Async, to, (uint8_t)value, count, stream);
    else if (call->element_bytes == 1)
        GIVES(result, cuMemsetD8_v2, to, (uint8_t)value, count);
    else if (call->element_bytes == 2 && call->is_async)
        GIVES(result, cuMemsetD16Async, to, (uint16_t)value, count, stream);
    else if (call->element_bytes == 2)
        GIVES(result, cuMemsetD16_v2, to, (uint16_t)value, count);
    else if (call->is_async)
        GIVES(result, cuMemsetD32Async, to, value, count, stream);
    else
        GIVES(result, cuMemsetD32_v2, to, value, count);
}

static void
fill_rectangle(const struct call_row *call, CUresult result, CUdeviceptr to, size_t pitch,
               size_t width, size_t height)
{
    CUstream stream = shared_stream();
    if (call->element_bytes == 1 && call->is_async)
        GIVES(result, cuMemsetD2D8Async, to, pitch, (uint8_t)value, width, height, stream);
    else if (call->element_bytes == 1)
        GIVES(result, cuMemsetD2D8_v2, to, pitch, (uint8_t)value, width, height);
    else if (call->element_bytes == 2 && call->is_async)
        GIVES(result, cuMemsetD2D16Async, to, pitch, (uint16_t)value, width, height, stream);
    else if (call->element_bytes == 2)
        GIVES(result, cuMemsetD2D16_v2, to, pitch, (uint16_t)value, width, height);
    else if (call->is_async)
        GIVES(result, cuMemsetD2D32Async, to, pitch, value, width, height, stream);
    else
        GIVES(result, cuMemsetD2D32_v2, to, pitch, value, width, height);
}

enum { OFFSET = 12, PITCH = 200, WIDTH = 41, HEIGHT = 9 };

static void
expect_filled(CUdeviceptr base, size_t element_bytes, size_t height)
{
    unsigned char expected[BUFFER_BYTES];
    make_pattern(expected, 0);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < WIDTH; x++)
            memcpy(expected + OFFSET + y * PITCH + x * element_bytes, &value, element_bytes);
    EXPECT_EQ(wrong_bytes(base, expected), 0);
}

PRODUCT(fill, a_row_of_all_but_pageable_memory, FROM_HARDWARE, calls, call, kinds, memory)
{
    CUdeviceptr base = buffer(memory->kind, 0);
    bool is_filled = memory->kind != PAGEABLE;
    fill_row(call, is_filled ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, base + OFFSET, WIDTH);
    expect_filled(base, call->element_bytes, is_filled);
}

static const struct kind_row targets[] = {
    {"device", DEVICE}, {"pinned", PINNED}, {"managed", MANAGED}};

PRODUCT(fill, a_rectangle, FROM_HARDWARE, calls, call, targets, memory)
{
    CUdeviceptr base = buffer(memory->kind, 0);
    fill_rectangle(call, CUDA_SUCCESS, base + OFFSET, PITCH, WIDTH, HEIGHT);
    expect_filled(base, call->element_bytes, HEIGHT);
}

TABLE(fill, a_row_must_be_aligned_and_inside, FROM_HARDWARE, calls)
{
    CUdeviceptr base = buffer(DEVICE, 0);
    fill_row(row, CUDA_SUCCESS, 0, 0);
    fill_row(row, CUDA_SUCCESS, base + 1, 0);
    fill_row(row, CUDA_ERROR_INVALID_VALUE, 0, 1);
    fill_row(row, CUDA_ERROR_INVALID_VALUE, base, BUFFER_BYTES / row->element_bytes + 1);
    if (row->element_bytes > 1)
        fill_row(row, CUDA_ERROR_INVALID_VALUE, base + row->element_bytes / 2, 1);
    expect_filled(base, row->element_bytes, 0);
}

TABLE(fill, the_pitch_counts_from_the_second_row_on, FROM_HARDWARE, calls)
{
    CUdeviceptr base = buffer(DEVICE, 0);
    fill_rectangle(row, CUDA_SUCCESS, 0, 0, 0, 5);
    fill_rectangle(row, CUDA_SUCCESS, 0, 0, 5, 0);
    fill_rectangle(row, CUDA_ERROR_INVALID_VALUE, base, 4, 8, 2);
    fill_rectangle(row, CUDA_ERROR_INVALID_VALUE, base, 16, 4, BUFFER_BYTES / 16 + 1);
    if (row->element_bytes > 1)
        fill_rectangle(row, CUDA_ERROR_INVALID_VALUE, base, 17, 4, 2);
    fill_rectangle(row, CUDA_SUCCESS, base + OFFSET, 3, WIDTH, 1);
    expect_filled(base, row->element_bytes, 1);
}

static const struct call_row styles[] = {{"blocking", 1, false}, {"async", 1, true}};

PRODUCT(fill, blocks_only_if_the_host_can_see_the_memory, FROM_HARDWARE, styles, call, targets,
        memory)
{
    CUdeviceptr base = buffer(memory->kind, 0);
    bool expects_wait = !call->is_async && memory->kind != DEVICE;
    struct hold hold;
    hold_stream(&hold, call->is_async ? shared_stream() : NULL, expects_wait);
    fill_row(call, CUDA_SUCCESS, base + OFFSET, WIDTH);
    EXPECT_EQ(call_has_waited(&hold), expects_wait);
}
