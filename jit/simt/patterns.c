/* patterns.c: see patterns.h. */
#include "jit/simt/patterns.h"

#include <stdlib.h>

/* Beyond this many instructions, an address is not followed further. */
enum { SEARCH_LIMIT = 200 };

unsigned
ls_run_length(const int64_t *offsets, unsigned width, int64_t size)
{
    unsigned length = width;
    for (unsigned lane = 1; lane < width; lane++)
        if ((uint64_t)offsets[lane] - (uint64_t)offsets[lane - 1] != (uint64_t)size &&
            (lane & -lane) < length)
            length = lane & -lane;
    return length;
}

bool
ls_has_runs(const int64_t *offsets, unsigned width, int64_t size)
{
    return ls_run_length(offsets, width, size) >=
           (width < LS_SHORTEST_RUN ? width : LS_SHORTEST_RUN);
}

unsigned
ls_span(const int64_t *offsets, unsigned width, int64_t size, int64_t *least)
{
    int64_t most;
    ls_offset_range(offsets, width, least, &most);
    uint64_t elements = ((uint64_t)most - (uint64_t)*least) / (uint64_t)size;
    if (elements >= (uint64_t)LS_MAX_INTERLEAVE * width)
        return 0;
    for (unsigned lane = 0; lane < width; lane++)
        if ((offsets[lane] - *least) % size != 0)
            return 0;
    return (unsigned)elements + 1;
}

/* Such as threadIdx.x; but not threadIdx.y, in a chunk of several rows. */
static bool
differs_between_neighbours(const struct ls_shapes *shapes, LLVMValueRef value)
{
    struct ls_shape shape = ls_shape_of(shapes, value);
    return (shape.kind == LS_AFFINE || shape.kind == LS_WRAPPED) &&
           !ls_has_runs(shape.offsets, shapes->width, 0);
}

static enum ls_pattern
guess(const struct ls_shapes *shapes, LLVMValueRef value, struct ls_map *seen)
{
    if (ls_shape_of(shapes, value).kind != LS_VARYING || !ls_map_mark(seen, value))
        return LS_OFTEN_CONSECUTIVE;
    if (!LLVMIsAInstruction(value) || ls_address_operand(value) >= 0 || ls_primitive_of(value) ||
        seen->count > SEARCH_LIMIT)
        return LS_SCATTERED;
    if (ls_opcode(value) == LLVMMul &&
        (differs_between_neighbours(shapes, LLVMGetOperand(value, 0)) ||
         differs_between_neighbours(shapes, LLVMGetOperand(value, 1))))
        return LS_STRIDED;
    enum ls_pattern worst = LS_OFTEN_CONSECUTIVE;
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        enum ls_pattern operand = guess(shapes, LLVMGetOperand(value, (unsigned)i), seen);
        worst = operand > worst ? operand : worst;
    }
    return worst;
}

/* The size of the elements that the last index which differs between lanes steps over. */
static int64_t
stride_of(const struct ls_shapes *shapes, LLVMValueRef address, int64_t otherwise)
{
    for (; LLVMIsAGetElementPtrInst(address); address = LLVMGetOperand(address, 0))
        if (!ls_is_uniform(shapes, LLVMGetOperand(address, 1)))
            return (int64_t)ls_size_of(LLVMGetGEPSourceElementType(address));
    return otherwise;
}

enum ls_pattern
ls_pattern_of(const struct ls_shapes *shapes, LLVMValueRef access)
{
    LLVMValueRef address = LLVMGetOperand(access, (unsigned)ls_address_operand(access));
    struct ls_shape shape = ls_shape_of(shapes, address);
    int64_t least, size = (int64_t)ls_size_of(ls_element_type(ls_accessed_type(access)));
    if (shape.kind == LS_UNIFORM || size == 0)
        return LS_ONE_ADDRESS;
    if (shape.kind != LS_VARYING) {
        if (ls_has_runs(shape.offsets, shapes->width, size))
            return LS_CONSECUTIVE;
        return ls_span(shape.offsets, shapes->width, size, &least) ? LS_INTERLEAVED : LS_STRIDED;
    }
    struct ls_map seen = {0};
    enum ls_pattern pattern = guess(shapes, address, &seen);
    free(seen.slots);
    return pattern == LS_OFTEN_CONSECUTIVE && stride_of(shapes, address, size) > size
               ? LS_INTERLEAVED
               : pattern;
}

static bool
is_worker_memory(LLVMValueRef pointer, struct ls_map *seen)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    if (space == LS_SPACE_SHARED || space == LS_SPACE_PRIVATE ||
        ls_primitive_of(pointer) == LS_SHARED_BASE || !ls_map_mark(seen, pointer))
        return true;
    if (LLVMIsAGetElementPtrInst(pointer) || LLVMIsAAddrSpaceCastInst(pointer))
        return is_worker_memory(LLVMGetOperand(pointer, 0), seen);
    if (!LLVMIsAPHINode(pointer) && !LLVMIsASelectInst(pointer))
        return false;
    for (int i = LLVMIsASelectInst(pointer) ? 1 : 0; i < LLVMGetNumOperands(pointer); i++)
        if (!is_worker_memory(LLVMGetOperand(pointer, (unsigned)i), seen))
            return false;
    return true;
}

bool
ls_is_worker_memory(LLVMValueRef pointer)
{
    return is_worker_memory(pointer, &(struct ls_map){0});
}
