/* copy.c: copies of one row, between all kinds of memory, and when their calls return. */
#include "conformance/driver/buffers.h"

#include <string.h>

/* The row is odd in every way. */
enum { TO_OFFSET = 3, FROM_OFFSET = 70, BYTES = 5001 };

/* Buffer 0 is copied to, and buffer 1 from. */
static void
expect_row(CUdeviceptr to, bool is_copied)
{
    unsigned char expected[BUFFER_BYTES], source[BUFFER_BYTES];
    make_pattern(expected, 0);
    make_pattern(source, 1);
    if (is_copied)
        memcpy(expected + TO_OFFSET, source + FROM_OFFSET, BYTES);
    EXPECT_EQ(wrong_bytes(to, expected), 0);
}

static const struct {
    const char *name;
    bool is_async;
} styles[] = {{"blocking", false}, {"async", true}};

static void
copy_anywhere(CUresult result, bool is_async, CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    if (is_async)
        GIVES(result, cuMemcpyAsync, to, from, bytes, shared_stream());
    else
        GIVES(result, cuMemcpy, to, from, bytes);
}

PRODUCT3(copy, infers_its_direction, FROM_HARDWARE, styles, style, kinds, to_kind, kinds, from_kind)
{
    CUdeviceptr to = buffer(to_kind->kind, 0), from = buffer(from_kind->kind, 1);
    copy_anywhere(CUDA_SUCCESS, style->is_async, to + TO_OFFSET, from + FROM_OFFSET, BYTES);
    expect_row(to, true);
}

/* The calls whose names give a direction. */

enum direction { ANY, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, PEER };

static const struct direction_row {
    const char *name;
    enum direction direction;
} directions[] = {{"HtoD", HOST_TO_DEVICE},
                  {"DtoH", DEVICE_TO_HOST},
                  {"DtoD", DEVICE_TO_DEVICE},
                  {"Peer", PEER}},
  all_calls[] = {{"any", ANY},
                 {"HtoD", HOST_TO_DEVICE},
                 {"DtoH", DEVICE_TO_HOST},
                 {"DtoD", DEVICE_TO_DEVICE},
                 {"Peer", PEER}};

static void
copy(CUresult result, enum direction direction, bool is_async, CUdeviceptr to, CUdeviceptr from,
     size_t bytes)
{
    CUstream stream = shared_stream();
    CUcontext context = NULL;
    OK(cuCtxGetCurrent, &context);
    if (direction == ANY)
        copy_anywhere(result, is_async, to, from, bytes);
    else if (direction == HOST_TO_DEVICE && is_async)
        GIVES(result, cuMemcpyHtoDAsync_v2, to, pointer_of(from), bytes, stream);
    else if (direction == HOST_TO_DEVICE)
        GIVES(result, cuMemcpyHtoD_v2, to, pointer_of(from), bytes);
    else if (direction == DEVICE_TO_HOST && is_async)
        GIVES(result, cuMemcpyDtoHAsync_v2, pointer_of(to), from, bytes, stream);
    else if (direction == DEVICE_TO_HOST)
        GIVES(result, cuMemcpyDtoH_v2, pointer_of(to), from, bytes);
    else if (direction == DEVICE_TO_DEVICE && is_async)
        GIVES(result, cuMemcpyDtoDAsync_v2, to, from, bytes, stream);
    else if (direction == DEVICE_TO_DEVICE)
        GIVES(result, cuMemcpyDtoD_v2, to, from, bytes);
    else if (is_async)
        GIVES(result, cuMemcpyPeerAsync, to, context, from, context, bytes, stream);
    else
        GIVES(result, cuMemcpyPeer, to, context, from, context, bytes);
}

PRODUCT3(copy, takes_all_but_pageable_memory_for_the_device, FROM_HARDWARE, directions, call,
         styles, style, kinds, memory)
{
    CUdeviceptr to = buffer(call->direction == DEVICE_TO_HOST ? PAGEABLE : memory->kind, 0);
    CUdeviceptr from = buffer(call->direction == HOST_TO_DEVICE ? PAGEABLE : memory->kind, 1);
    bool is_copied = memory->kind != PAGEABLE;
    copy(is_copied ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, call->direction, style->is_async,
         to + TO_OFFSET, from + FROM_OFFSET, BYTES);
    expect_row(to, is_copied);
}

PRODUCT(copy, refuses_null_and_overruns_unless_it_is_empty, FROM_HARDWARE, all_calls, call, styles,
        style)
{
    enum direction direction = call->direction;
    CUdeviceptr to = buffer(direction == DEVICE_TO_HOST ? PINNED : DEVICE, 0);
    CUdeviceptr from = buffer(direction == HOST_TO_DEVICE ? PINNED : DEVICE, 1);
    copy(CUDA_SUCCESS, direction, style->is_async, 0, 0, 0);
    copy(CUDA_ERROR_INVALID_VALUE, direction, style->is_async, 0, from, 4);
    copy(CUDA_ERROR_INVALID_VALUE, direction, style->is_async, to, 0, 4);
    copy(CUDA_ERROR_INVALID_VALUE, direction, style->is_async, to + 1, from, BUFFER_BYTES);
    copy(CUDA_ERROR_INVALID_VALUE, direction, style->is_async, to, from + 1, BUFFER_BYTES);
    expect_row(to, false);
}

/* When the calls return. */

static const struct kind_row ends[] = {
    {"device", DEVICE}, {"pinned", PINNED}, {"managed", MANAGED}, {"pageable", PAGEABLE}};

static bool
should_wait(bool is_async, enum kind to, enum kind from)
{
    if (!is_async)
        return to != DEVICE || from != DEVICE;
    return to == PAGEABLE || (to == PINNED && (from == PINNED || from == PAGEABLE));
}

PRODUCT3(copy, waits_for_its_stream_or_not, FROM_HARDWARE, styles, style, ends, to_kind, ends,
         from_kind)
{
    CUdeviceptr to = buffer(to_kind->kind, 0), from = buffer(from_kind->kind, 1);
    bool expects_wait = should_wait(style->is_async, to_kind->kind, from_kind->kind);
    struct hold hold;
    hold_stream(&hold, style->is_async ? shared_stream() : NULL, expects_wait);
    copy_anywhere(CUDA_SUCCESS, style->is_async, to, from, 8);
    EXPECT_EQ(call_has_waited(&hold), expects_wait);
}

CASE(copy, reads_a_pageable_source_at_once_and_a_pinned_one_later, FROM_HARDWARE)
{
    CUdeviceptr to = new_memory(DEVICE);
    int *pinned = pointer_of(new_memory(PINNED)), pageable = 1, found[2] = {0};
    struct hold hold;
    *pinned = 1;
    hold_stream(&hold, shared_stream(), false);
    OK(cuMemcpyHtoDAsync_v2, to, &pageable, sizeof pageable, shared_stream());
    OK(cuMemcpyHtoDAsync_v2, to + sizeof pageable, pinned, sizeof *pinned, shared_stream());
    *pinned = pageable = 2;
    EXPECT(!call_has_waited(&hold));
    OK(cuMemcpyDtoH_v2, found, to, sizeof found);
    EXPECT(found[0] == 1 && found[1] == 2);
}

/* Rows of arrays. */

enum { ROW_BYTES = 64 };

static const struct {
    const char *name;
    size_t height, offset, bytes;
    CUresult result;
} spans[] = {
    {"whole", 0, 0, ROW_BYTES, CUDA_SUCCESS},
    {"up_to_the_end", 0, 40, 24, CUDA_SUCCESS},
    {"inside_elements", 0, 2, 7, CUDA_SUCCESS},
    {"first_row_of_four", 4, 0, ROW_BYTES, CUDA_SUCCESS},
    {"past_the_end", 0, 44, 24, CUDA_ERROR_INVALID_VALUE},
    {"into_the_second_row", 4, 32, ROW_BYTES, CUDA_ERROR_INVALID_VALUE},
};

enum route { THROUGH_HOST, THROUGH_HOST_ASYNC, THROUGH_DEVICE, THROUGH_ARRAY };

static const struct {
    const char *name;
    enum route route;
} routes[] = {{"host", THROUGH_HOST},
              {"host_async", THROUGH_HOST_ASYNC},
              {"device", THROUGH_DEVICE},
              {"array", THROUGH_ARRAY}};

PRODUCT(array_copy, goes_in_and_comes_out, FROM_HARDWARE, routes, way, spans, span)
{
    CUDA_ARRAY3D_DESCRIPTOR floats = {ROW_BYTES / 4, span->height, 0, CU_AD_FORMAT_FLOAT, 1, 0};
    CUarray array = new_array(floats), other = new_array(floats);
    enum kind kind = way->route == THROUGH_DEVICE ? DEVICE : PINNED;
    CUdeviceptr to = buffer(kind, 0), from = buffer(kind, 1);
    size_t at = span->offset, bytes = span->bytes;
    if (way->route == THROUGH_HOST) {
        GIVES(span->result, cuMemcpyHtoA_v2, array, at, pointer_of(from), bytes);
        GIVES(span->result, cuMemcpyAtoH_v2, pointer_of(to), array, at, bytes);
    } else if (way->route == THROUGH_HOST_ASYNC) {
        GIVES(span->result, cuMemcpyHtoAAsync_v2, array, at, pointer_of(from), bytes,
              shared_stream());
        GIVES(span->result, cuMemcpyAtoHAsync_v2, pointer_of(to), array, at, bytes,
              shared_stream());
    } else if (way->route == THROUGH_DEVICE) {
        GIVES(span->result, cuMemcpyDtoA_v2, array, at, from, bytes);
        GIVES(span->result, cuMemcpyAtoD_v2, to, array, at, bytes);
    } else {
        OK(cuMemcpyHtoA_v2, other, 0, pointer_of(from), ROW_BYTES);
        GIVES(span->result, cuMemcpyAtoA_v2, array, at, other, 0, bytes);
        GIVES(span->result, cuMemcpyAtoH_v2, pointer_of(to), array, at, bytes);
    }
    unsigned char expected[BUFFER_BYTES], source[BUFFER_BYTES];
    make_pattern(expected, 0);
    make_pattern(source, 1);
    memcpy(expected, source, span->result == CUDA_SUCCESS ? bytes : 0);
    EXPECT_EQ(wrong_bytes(to, expected), 0);
}

CASE(array_copy, refuses_null_unless_it_is_empty, FROM_HARDWARE)
{
    CUarray array = new_array((CUDA_ARRAY3D_DESCRIPTOR){16, 0, 0, CU_AD_FORMAT_FLOAT, 1, 0});
    float number = 0;
    OK(cuMemcpyHtoA_v2, NULL, 0, NULL, 0);
    OK(cuMemcpyHtoA_v2, array, 100, &number, 0);
    INVALID(cuMemcpyHtoA_v2, NULL, 0, &number, sizeof number);
    INVALID(cuMemcpyHtoA_v2, array, 0, NULL, sizeof number);
    INVALID(cuMemcpyDtoA_v2, array, 0, (uintptr_t)&number, sizeof number);
}
