/* lower_thread_ids.c: every index and launch fact, from the chunk, the lane and the frame. After
 * this, ls.lane is the only source of difference within a vector, and ls.chunk between vectors. */
#include "jit/simt/simt.h"

struct indices {
    LLVMValueRef frame, thread[3], lane_in_warp;
};

static LLVMValueRef
build_position(LLVMValueRef chunk, uint32_t width, LLVMValueRef lane)
{
    LLVMValueRef start = LLVMBuildNSWMul(LS_B, chunk, ls_i32(width), "");
    return LLVMBuildNSWAdd(LS_B, start, lane, "");
}

/* Divides `rest` among the axes from `axis` up. The last axis that is used needs no remainder. */
static void
split_among_axes(const struct ls_kernel *kernel, struct indices *indices, LLVMValueRef rest,
                 unsigned axis)
{
    const uint32_t *block = kernel->options->block;
    for (; axis < 3; axis++) {
        if (axis == 2 || (block[2] == 1 && (axis == 1 || block[1] == 1))) {
            indices->thread[axis] = rest;
            rest = ls_i32(0);
            continue;
        }
        LLVMValueRef size = ls_build_block_dim(kernel, indices->frame, axis);
        indices->thread[axis] = LLVMBuildURem(LS_B, rest, size, "");
        rest = LLVMBuildUDiv(LS_B, rest, size, "");
    }
}

static struct indices
build_indices(const struct ls_kernel *kernel)
{
    uint32_t width = kernel->facts.width, per_row = ls_chunks_per_row(kernel);
    struct indices indices = {.frame = ls_build_primitive(LS_FRAME, NULL)};
    LLVMValueRef chunk = ls_max_chunks(kernel) > 1 ? ls_build_primitive(LS_CHUNK, NULL) : ls_i32(0);
    LLVMValueRef lane = width > 1 ? ls_build_primitive(LS_LANE, NULL) : ls_i32(0);
    LLVMValueRef flat = build_position(chunk, width, lane);
    if (per_row && per_row < ls_max_chunks(kernel)) {
        LLVMValueRef row = LLVMBuildUDiv(LS_B, chunk, ls_i32(per_row), "");
        indices.thread[0] =
            build_position(LLVMBuildURem(LS_B, chunk, ls_i32(per_row), ""), width, lane);
        split_among_axes(kernel, &indices, row, 1);
        if (kernel->facts.padded_rows)
            flat = build_position(row, kernel->options->block[0], indices.thread[0]);
    } else {
        split_among_axes(kernel, &indices, flat, 0);
    }
    uint32_t warp = kernel->options->warp_size;
    indices.lane_in_warp = width == warp && !kernel->facts.padded_rows
                               ? lane
                               : LLVMBuildAnd(LS_B, flat, ls_i32(warp - 1), "");
    return indices;
}

static LLVMValueRef
build_is_private(LLVMValueRef frame, LLVMValueRef pointer)
{
    LLVMValueRef stack = ls_build_frame_load(frame, LS_IN_FRAME(stack), ls_ir.i64);
    LLVMValueRef offset = LLVMBuildSub(LS_B, ls_build_conversion(pointer, ls_ir.i64), stack, "");
    return LLVMBuildICmp(LS_B, LLVMIntULT, offset,
                         ls_build_frame_load(frame, LS_IN_FRAME(stack_bytes), ls_ir.i64), "");
}

static LLVMValueRef
build_by_axis(LLVMValueRef frame, size_t array, LLVMValueRef call)
{
    return ls_build_frame_load(frame, array + sizeof(uint32_t) * ls_constant_argument(call, 3),
                               ls_ir.i32);
}

static LLVMValueRef
build_replacement(const struct ls_kernel *kernel, const struct indices *indices, LLVMValueRef call)
{
    LLVMValueRef frame = indices->frame;
    switch (ls_primitive_of(call)) {
    case LS_THREAD_ID:
        return indices->thread[ls_constant_argument(call, 3)];
    case LS_LANE_ID:
        return indices->lane_in_warp;
    case LS_BLOCK_ID:
        return build_by_axis(frame, LS_IN_FRAME(block_id), call);
    case LS_GRID_DIM:
        return build_by_axis(frame, LS_IN_FRAME(grid_dim), call);
    case LS_BLOCK_DIM:
        return ls_build_block_dim(kernel, frame, ls_constant_argument(call, 3));
    case LS_DYNAMIC_SHARED_BYTES:
        return ls_build_frame_load(frame, LS_IN_FRAME(dynamic_shared_bytes), ls_ir.i32);
    case LS_IS_COOPERATIVE:
        return LLVMBuildIsNotNull(
            LS_B, ls_build_frame_load(frame, LS_IN_FRAME(cooperative), ls_ir.i32), "");
    case LS_IS_PRIVATE:
        ls_build_before(call);
        return build_is_private(frame, LLVMGetOperand(call, 0));
    default:
        return NULL;
    }
}

void
ls_lower_thread_ids(struct ls_kernel *kernel)
{
    ls_each_function (function) {
        if (LLVMIsDeclaration(function))
            continue;
        ls_build_at_start(function);
        struct indices indices = build_indices(kernel);
        ls_each_instruction (instruction, function) {
            if (!ls_is_pure_primitive(ls_primitive_of(instruction)))
                continue;
            /* The frame does not change, so it is read once, at the start. */
            ls_build_before(LLVMGetNextInstruction(indices.frame));
            LLVMValueRef replacement = build_replacement(kernel, &indices, instruction);
            if (replacement)
                ls_replace(instruction, replacement);
        }
    }
    if (!kernel->options->debuggable)
        ls_run_passes("function(early-cse,lcssa)", NULL);
}
