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

/* How far a value usually moves from one lane to the next: a small number, or one of these. */
enum { FAR = 1 << 20, ERRATIC = 1 << 21 };

struct guesser {
    const struct ls_shapes *shapes;
    struct ls_map steps; /* from a value to its int64_t */
};

static int64_t guess_step(struct guesser *guesser, LLVMValueRef value);

static int64_t
scaled(int64_t step, int64_t factor)
{
    if (step == 0 || step >= FAR)
        return step;
    return factor > -FAR && factor < FAR && llabs(step * factor) < FAR ? step * factor : FAR;
}

static int64_t
summed(int64_t a, int64_t b)
{
    return a >= FAR || b >= FAR ? (a > b ? a : b) : scaled(1, a + b);
}

/* A quotient stays the same for as many lanes as the divisor says. */
static int64_t
divided(int64_t step, int64_t divisor)
{
    enum { LEAST_RUN = 16 };
    if (step == 0 || step >= FAR || divisor == 0)
        return step;
    return step % divisor == 0 ? step / divisor : divisor >= LEAST_RUN * step ? 0 : FAR;
}

static int64_t
guess_operation(struct guesser *guesser, LLVMValueRef value)
{
    LLVMOpcode opcode = ls_opcode(value);
    if (!LLVMIsABinaryOperator(value) && opcode != LLVMGetElementPtr) {
        int64_t largest = 0;
        for (int i = 0; i < LLVMGetNumOperands(value); i++) {
            int64_t step = guess_step(guesser, LLVMGetOperand(value, (unsigned)i));
            largest = llabs(step) > llabs(largest) ? step : largest;
        }
        return largest < FAR && LLVMIsACmpInst(value) ? 0 : largest;
    }
    int64_t a = guess_step(guesser, LLVMGetOperand(value, 0)), constant = FAR - 1;
    int64_t b = guess_step(guesser, LLVMGetOperand(value, 1));
    bool is_constant = ls_constant_value(LLVMGetOperand(value, 1), &constant);
    if (is_constant && (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr))
        constant = 1ll << (constant & 31);
    switch (opcode) {
    case LLVMGetElementPtr:
        return summed(a, scaled(b, (int64_t)ls_size_of(LLVMGetGEPSourceElementType(value))));
    case LLVMSub:
        return summed(a, scaled(b, -1));
    case LLVMMul:
    case LLVMShl:
        return scaled(summed(a, b), is_constant ? constant : FAR);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMLShr:
    case LLVMAShr:
        return summed(divided(a, constant), scaled(b, FAR));
    case LLVMAnd:
        return is_constant && constant % 2 == 0 ? divided(a, constant & -constant) : summed(a, b);
    default:
        return summed(a, b);
    }
}

/* Within a cycle of phis, a value counts as not moving. */
static int64_t
guess_step(struct guesser *guesser, LLVMValueRef value)
{
    struct ls_shape shape = ls_shape_of(guesser->shapes, value);
    if (shape.kind != LS_VARYING)
        return shape.offsets ? scaled(1, shape.offsets[1] - shape.offsets[0]) : 0;
    int64_t *step = ls_map_get(&guesser->steps, value);
    if (step)
        return *step;
    if (!LLVMIsAInstruction(value) || ls_address_operand(value) >= 0 || ls_primitive_of(value) ||
        guesser->steps.count > SEARCH_LIMIT)
        return ERRATIC;
    ls_map_put(&guesser->steps, value, step = LS_NEW(int64_t, 1));
    *step = guess_operation(guesser, value);
    /* Where lanes meet again, which way each came decides. */
    if (*step == 0 && LLVMIsAPHINode(value) &&
        guesser->shapes->divergent_join[ls_node_of(guesser->shapes->flow, value)->index])
        *step = ERRATIC;
    return *step;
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
    struct guesser guesser = {shapes, {0}};
    int64_t step = guess_step(&guesser, address);
    free(guesser.steps.slots);
    return step == 0                                 ? LS_OFTEN_ONE_ADDRESS
           : step == size                            ? LS_OFTEN_CONSECUTIVE
           : llabs(step) <= LS_MAX_INTERLEAVE * size ? LS_INTERLEAVED
           : step < ERRATIC                          ? LS_STRIDED
                                                     : LS_SCATTERED;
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
