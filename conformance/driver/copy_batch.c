/* copy_batch.c: batches of copies. */
#include "conformance/driver/buffers.h"

#include <string.h>

static const struct {
    const char *name;
    CUmemcpySrcAccessOrder order;
} orders[] = {{"in_stream_order", CU_MEMCPY_SRC_ACCESS_ORDER_STREAM},
              {"during_the_call", CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL},
              {"in_any_order", CU_MEMCPY_SRC_ACCESS_ORDER_ANY}};

static const struct kind_row sources[] = {
    {"device", DEVICE}, {"pinned", PINNED}, {"pageable", PAGEABLE}};

/* Two rows, from buffer 1 to buffer 0. */
struct rows {
    CUdeviceptr to[2], from[2];
    size_t sizes[2], starts[2];
    CUmemcpyAttributes attributes[2];
};

static struct rows
two_rows(enum kind source, CUmemcpySrcAccessOrder order)
{
    CUdeviceptr to = buffer(DEVICE, 0), from = buffer(source, 1);
    return (struct rows){{to, to + 1001},
                         {from + 7, from + 300},
                         {100, 3000},
                         {0, 1},
                         {{.srcAccessOrder = order}, {.srcAccessOrder = order}}};
}

static void
expect_rows(const struct rows *rows)
{
    unsigned char expected[BUFFER_BYTES], source[BUFFER_BYTES];
    make_pattern(expected, 0);
    make_pattern(source, 1);
    memcpy(expected, source + 7, 100);
    memcpy(expected + 1001, source + 300, 3000);
    EXPECT_EQ(wrong_bytes(rows->to[0], expected), 0);
}

PRODUCT(copy_batch, copies_each_row, FROM_HARDWARE, orders, when, sources, source)
{
    struct rows rows = two_rows(source->kind, when->order);
    size_t failed = 0;
    OK(cuMemcpyBatchAsync, rows.to, rows.from, rows.sizes, 2, rows.attributes, rows.starts, 2,
       &failed, shared_stream());
    expect_rows(&rows);
}

CASE(copy_batch, can_read_its_sources_during_the_call, FROM_HARDWARE)
{
    struct rows rows = two_rows(PAGEABLE, CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL);
    size_t failed = 0;
    struct hold hold;
    hold_stream(&hold, shared_stream(), true);
    OK(cuMemcpyBatchAsync, rows.to, rows.from, rows.sizes, 2, rows.attributes, rows.starts, 1,
       &failed, shared_stream());
    memset(pointer_of(rows.from[1]), 0, rows.sizes[1]);
    call_has_waited(&hold);
    expect_rows(&rows);
}

static const struct {
    const char *name;
    size_t count, run_count, starts[2], second_size;
    CUmemcpyAttributes second;
    size_t failed;
} bad_rows[] = {
    {"empty", 0, 1, {0}, 8, {.srcAccessOrder = 1}, SIZE_MAX},
    {"no_runs", 2, 0, {0}, 8, {.srcAccessOrder = 1}, SIZE_MAX},
    {"more_runs_than_rows", 1, 2, {0, 1}, 8, {.srcAccessOrder = 1}, SIZE_MAX},
    {"first_run_starts_late", 2, 1, {1}, 8, {.srcAccessOrder = 1}, SIZE_MAX},
    {"runs_do_not_advance", 2, 2, {0, 0}, 8, {.srcAccessOrder = 1}, SIZE_MAX},
    {"no_order", 2, 2, {0, 1}, 8, {.srcAccessOrder = 0}, SIZE_MAX},
    {"unknown_flags", 2, 2, {0, 1}, 8, {.srcAccessOrder = 1, .flags = 2}, SIZE_MAX},
    {"absent_device_as_a_hint", 2, 2, {0, 1}, 8, {1, .srcLocHint = ABSENT_DEVICE}, SIZE_MAX},
    {"empty_row", 2, 1, {0}, 0, {.srcAccessOrder = 1}, 1},
    {"overrun", 2, 1, {0}, BUFFER_BYTES, {.srcAccessOrder = 1}, 1},
};

/* If the second row is at fault, the first is copied. */
TABLE(copy_batch, refuses, FROM_HARDWARE, bad_rows)
{
    struct rows rows = two_rows(PINNED, CU_MEMCPY_SRC_ACCESS_ORDER_STREAM);
    unsigned char untouched[BUFFER_BYTES];
    size_t failed = 0;
    rows.sizes[1] = row->second_size;
    rows.attributes[1] = row->second;
    INVALID(cuMemcpyBatchAsync, rows.to, rows.from, rows.sizes, row->count, rows.attributes,
            (size_t *)row->starts, row->run_count, &failed, shared_stream());
    EXPECT_EQ(failed, row->failed);
    make_pattern(untouched, 0);
    EXPECT_EQ(wrong_bytes(rows.to[0], untouched), row->failed == 1 ? rows.sizes[0] : 0);
}

CASE(copy_batch, cannot_be_captured_but_spoils_nothing, FROM_HARDWARE)
{
    struct rows rows = two_rows(DEVICE, CU_MEMCPY_SRC_ACCESS_ORDER_STREAM);
    OK(cuStreamBeginCapture_v2, shared_stream(), CU_STREAM_CAPTURE_MODE_RELAXED);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, cuMemcpyBatchAsync, rows.to, rows.from, rows.sizes,
          2, rows.attributes, rows.starts, 1, &(size_t){0}, shared_stream());
    OK(cuStreamEndCapture, shared_stream(), &(CUgraph){0});
}

/* 4 x 2 x 2 floats go into an array from rows of 8, and come out packed. */
static void
two_boxes(CUDA_MEMCPY3D_BATCH_OP boxes[2])
{
    CUarray array = new_array((CUDA_ARRAY3D_DESCRIPTOR){16, 4, 4, CU_AD_FORMAT_FLOAT, 1, 0});
    CUmemcpy3DOperand inside = {CU_MEMCPY_OPERAND_TYPE_ARRAY, .op.array = {array, {12, 2, 1}}};
    CUmemcpy3DOperand from = {CU_MEMCPY_OPERAND_TYPE_POINTER,
                              .op.ptr = {buffer(PINNED, 1), 8, .layerHeight = 3}};
    CUmemcpy3DOperand to = {CU_MEMCPY_OPERAND_TYPE_POINTER, .op.ptr.ptr = buffer(DEVICE, 0)};
    boxes[0] =
        (CUDA_MEMCPY3D_BATCH_OP){from, inside, {4, 2, 2}, CU_MEMCPY_SRC_ACCESS_ORDER_STREAM, 0};
    boxes[1] =
        (CUDA_MEMCPY3D_BATCH_OP){inside, to, {4, 2, 2}, CU_MEMCPY_SRC_ACCESS_ORDER_STREAM, 0};
}

static void
expect_boxes(const CUDA_MEMCPY3D_BATCH_OP boxes[2])
{
    unsigned char expected[BUFFER_BYTES], source[BUFFER_BYTES];
    make_pattern(expected, 0);
    make_pattern(source, 1);
    for (size_t i = 0; i < 4; i++)
        memcpy(expected + 16 * i, source + 32 * (i / 2 * 3 + i % 2), 16);
    EXPECT_EQ(wrong_bytes(boxes[1].dst.op.ptr.ptr, expected), 0);
}

CASE(copy_batch, of_boxes_counts_in_elements, FROM_HARDWARE)
{
    CUDA_MEMCPY3D_BATCH_OP boxes[2];
    size_t failed = 0;
    two_boxes(boxes);
    OK(cuMemcpy3DBatchAsync, 1, &boxes[0], &failed, 0, shared_stream());
    OK(cuMemcpy3DBatchAsync, 1, &boxes[1], &failed, 0, shared_stream());
    expect_boxes(boxes);

    INVALID(cuMemcpy3DBatchAsync, 0, boxes, &failed, 0, shared_stream());
    INVALID(cuMemcpy3DBatchAsync, 1, boxes, &failed, 1, shared_stream());
    INVALID(cuMemcpy3DBatchAsync, 1, boxes, &failed, 0, CU_STREAM_LEGACY);
    boxes[0].src.op.ptr.rowLength = 3;
    INVALID(cuMemcpy3DBatchAsync, 1, boxes, &failed, 0, shared_stream());
    boxes[1].src.op.array.offset.x = 13;
    INVALID(cuMemcpy3DBatchAsync, 1, &boxes[1], &failed, 0, shared_stream());
}

CASE(copy_batch, has_versions_that_blame_no_item, FROM_HARDWARE | ONLY_CUDA)
{
    struct rows rows = two_rows(DEVICE, CU_MEMCPY_SRC_ACCESS_ORDER_STREAM);
    INVALID(cuMemcpyBatchAsync_v2, rows.to, rows.from, rows.sizes, 2, rows.attributes, rows.starts,
            1, CU_STREAM_LEGACY);
    OK(cuMemcpyBatchAsync_v2, rows.to, rows.from, rows.sizes, 2, rows.attributes, rows.starts, 1,
       shared_stream());
    expect_rows(&rows);

    CUDA_MEMCPY3D_BATCH_OP boxes[2];
    two_boxes(boxes);
    INVALID(cuMemcpy3DBatchAsync_v2, 1, boxes, 1, shared_stream());
    OK(cuMemcpy3DBatchAsync_v2, 1, &boxes[0], 0, shared_stream());
    OK(cuMemcpy3DBatchAsync_v2, 1, &boxes[1], 0, shared_stream());
    expect_boxes(boxes);
}
