/* batch.c: batches of copies and of additions. The items before one that is refused still run. */
#include "runtime/core/box.h"
#include "runtime/core/capture.h"
#include "runtime/core/side.h"
#include "runtime/driver/location.h"
#include "runtime/driver/transfer.h"

ls_status
ls_cu_batch_stream(CUstream stream, size_t count, struct ls_stream **self)
{
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "the batch is empty");
    LS_TRY(ls_stream_acquire(ls_cu_stream(stream), self));
    if ((*self)->is_null)
        return ls_fail(LS_INVALID_VALUE, "a batch cannot go to the null stream");
    if (ls_is_capturing(*self))
        return ls_fail(LS_CAPTURE_UNSUPPORTED, "a batch cannot be captured");
    return LS_OK;
}

ls_status
ls_cu_check_runs(const size_t *starts, size_t run_count, size_t count)
{
    LS_REQUIRE(starts);
    if (run_count == 0 || starts[0] != 0)
        return ls_fail(LS_INVALID_VALUE, "the first run must start at item 0");
    for (size_t i = 1; i < run_count; i++)
        if (starts[i] <= starts[i - 1] || starts[i] >= count)
            return ls_fail(LS_INVALID_VALUE, "run %zu cannot start at item %zu", i, starts[i]);
    return LS_OK;
}

/* Running a batch. */

struct item {
    struct ls_command command;
    CUmemcpySrcAccessOrder order;
};

struct batch {
    size_t count;
    ls_status (*make)(const struct batch *batch, const struct ls_device *device, size_t index,
                      struct item *item);

    CUDA_MEMCPY3D_BATCH_OP *boxes;

    /* Or rows. */
    CUdeviceptr *to, *from;
    size_t *sizes;
    CUatomicType *operations;
    CUmemcpyAttributes *attributes;
    size_t *starts, run_count;
};

static ls_status
check_order_and_flags(CUmemcpySrcAccessOrder order, unsigned int flags)
{
    if (order < CU_MEMCPY_SRC_ACCESS_ORDER_STREAM || order > CU_MEMCPY_SRC_ACCESS_ORDER_ANY)
        return ls_fail(LS_INVALID_VALUE, "%d is no order of access to a source", (int)order);
    return ls_check_flags(flags, CU_MEMCPY_FLAG_PREFER_OVERLAP_WITH_COMPUTE);
}

/* Unlike a single copy, an item in stream order leaves even pageable memory for later. */
static ls_status
submit(struct ls_stream *stream, struct item *item)
{
    if (item->order == CU_MEMCPY_SRC_ACCESS_ORDER_STREAM)
        return ls_transfer_submit(stream, &item->command, LS_CALL_DEFERRED);
    bool must_read_now = item->order == CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL;
    return ls_transfer_submit(stream, &item->command,
                              must_read_now ? LS_CALL_READS_NOW : LS_CALL_ASYNC);
}

static ls_status
run(const struct batch *batch, size_t *failed, CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_batch_stream(stream, batch->count, &self));
    for (size_t i = 0; i < batch->count; i++) {
        struct item item;
        ls_status status = batch->make(batch, self->device, i, &item);
        if (status != LS_OK && failed)
            *failed = i;
        LS_TRY(status);
        LS_TRY(submit(self, &item));
    }
    return LS_OK;
}

/* `failed` may be NULL. It is SIZE_MAX unless one item is at fault. */
static void
blame_none(size_t *failed)
{
    if (failed)
        *failed = SIZE_MAX;
}

/* Rows. */

static const CUmemcpyAttributes *
attributes_of(const struct batch *batch, size_t index)
{
    size_t low = 0, high = batch->run_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (batch->starts[middle] <= index)
            low = middle;
        else
            high = middle;
    }
    return &batch->attributes[low];
}

static ls_status
begin_row(const struct batch *batch, size_t index, struct item *item)
{
    item->order = attributes_of(batch, index)->srcAccessOrder;
    if (batch->sizes[index] == 0)
        return ls_fail(LS_INVALID_VALUE, "item %zu is empty", index);
    return LS_OK;
}

static ls_status
make_copy(const struct batch *batch, const struct ls_device *device, size_t index,
          struct item *item)
{
    LS_TRY(begin_row(batch, index, item));
    struct ls_copy row = ls_box_row_copy(ls_cu_pointer(batch->to[index]),
                                         ls_cu_pointer(batch->from[index]), batch->sizes[index]);
    return ls_copy_command(device, &row, &item->command);
}

static ls_status
make_transfer(const struct batch *batch, const struct ls_device *device, size_t index,
              struct item *item)
{
    LS_TRY(make_copy(batch, device, index, item));
    return ls_copy_check_direction(&item->command, true, true);
}

static ls_status
make_addition(const struct batch *batch, const struct ls_device *device, size_t index,
              struct item *item)
{
    LS_REQUIRE(batch->operations);
    LS_TRY(begin_row(batch, index, item));
    CUDA_MEM_ATOMIC_NODE_PARAMS atomic = {batch->to[index], batch->from[index], batch->sizes[index],
                                          batch->operations[index]};
    return ls_cu_atomic_command(device, &atomic, &item->command);
}

static ls_status
check_hint(const CUmemLocation *hint)
{
    int place;
    return hint->type == CU_MEM_LOCATION_TYPE_NONE ? LS_OK : ls_cu_location_argument(hint, &place);
}

static ls_status
run_rows(struct batch batch, size_t *failed, CUstream stream)
{
    blame_none(failed);
    if (!batch.to || !batch.from || !batch.sizes || !batch.attributes)
        return ls_fail(LS_INVALID_VALUE, "one of the batch's lists is NULL");
    LS_TRY(ls_cu_check_runs(batch.starts, batch.run_count, batch.count));
    for (size_t i = 0; i < batch.run_count; i++) {
        const CUmemcpyAttributes *each = &batch.attributes[i];
        LS_TRY(check_order_and_flags(each->srcAccessOrder, each->flags));
        LS_TRY(check_hint(&each->srcLocHint));
        LS_TRY(check_hint(&each->dstLocHint));
    }
    return run(&batch, failed, stream);
}

ls_status
ls_cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                      CUmemcpyAttributes *attributes, size_t *starts, size_t run_count,
                      size_t *failed, CUstream stream)
{
    return run_rows((struct batch){count, make_copy, NULL, to, from, sizes, NULL, attributes,
                                   starts, run_count},
                    failed, stream);
}

ls_status
ls_cuMemcpyBatchAsync_v2(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                         CUmemcpyAttributes *attributes, size_t *starts, size_t run_count,
                         CUstream stream)
{
    return ls_cuMemcpyBatchAsync(to, from, sizes, count, attributes, starts, run_count, NULL,
                                 stream);
}

ls_status
ls_cuMemoryTransferBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                              CUmemcpyAttributes *attributes, size_t *starts, size_t run_count,
                              size_t *failed, CUstream stream)
{
    return run_rows((struct batch){count, make_transfer, NULL, to, from, sizes, NULL, attributes,
                                   starts, run_count},
                    failed, stream);
}

ls_status
ls_cuMemoryAtomicBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *element_counts,
                            CUatomicType *operations, size_t count, CUmemcpyAttributes *attributes,
                            size_t *starts, size_t run_count, size_t *failed, CUstream stream)
{
    return run_rows((struct batch){count, make_addition, NULL, to, from, element_counts, operations,
                                   attributes, starts, run_count},
                    failed, stream);
}

/* Boxes. */

/* The pitch counts elements until the caller knows their size. */
static ls_status
side_of(const CUmemcpy3DOperand *operand, struct ls_extent extent, struct ls_side *side)
{
    if (operand->type == CU_MEMCPY_OPERAND_TYPE_ARRAY) {
        CUoffset3D at = operand->op.array.offset;
        *side = (struct ls_side){operand->op.array.array, .origin = {at.x, at.y, at.z}};
        return LS_OK;
    }
    if (operand->type != CU_MEMCPY_OPERAND_TYPE_POINTER)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of operand", (int)operand->type);
    *side = (struct ls_side){.memory = ls_cu_pointer(operand->op.ptr.ptr),
                             .pitch = operand->op.ptr.rowLength,
                             .rows = operand->op.ptr.layerHeight};
    if (side->rows && side->rows < extent.height)
        return ls_fail(LS_INVALID_VALUE, "%zu rows do not fit in a layer of %zu", extent.height,
                       side->rows);
    return LS_OK;
}

static ls_status
make_box(const struct batch *batch, const struct ls_device *device, size_t index, struct item *item)
{
    const CUDA_MEMCPY3D_BATCH_OP *given = &batch->boxes[index];
    struct ls_copy box = {
        .extent = {given->extent.width, given->extent.height, given->extent.depth}};
    if (ls_box_is_empty(box.extent))
        return ls_fail(LS_INVALID_VALUE, "item %zu is empty", index);
    item->order = given->srcAccessOrder;
    LS_TRY(check_order_and_flags(given->srcAccessOrder, given->flags));

    struct ls_side to, from;
    size_t element_bytes;
    LS_TRY(side_of(&given->dst, box.extent, &to));
    LS_TRY(side_of(&given->src, box.extent, &from));
    LS_TRY(ls_sides_to_bytes(&to, &from, &box.extent, &element_bytes));
    to.pitch = ls_elements_bytes(to.pitch, element_bytes);
    from.pitch = ls_elements_bytes(from.pitch, element_bytes);
    LS_TRY(ls_sides_place(to, from, &box));
    return ls_copy_command(device, &box, &item->command);
}

ls_status
ls_cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP *boxes, size_t *failed,
                        unsigned long long flags, CUstream stream)
{
    blame_none(failed);
    LS_REQUIRE(boxes);
    LS_TRY(ls_check_flags(flags, 0));
    return run(&(struct batch){count, make_box, .boxes = boxes}, failed, stream);
}

ls_status
ls_cuMemcpy3DBatchAsync_v2(size_t count, CUDA_MEMCPY3D_BATCH_OP *boxes, unsigned long long flags,
                           CUstream stream)
{
    return ls_cuMemcpy3DBatchAsync(count, boxes, NULL, flags, stream);
}
