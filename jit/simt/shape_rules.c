/* shape_rules.c: the shape of an instruction, given those of its operands (see shapes.h).
 *
 * Whenever a rule gives a shape other than varying, the same operation on the operands' bases
 * gives the result's base, and that is what the emitter builds. `or` and `xor` with a constant
 * then leave the low bits to the offsets.
 *
 * Sums and products with constants are exact under wrapping. Everything else needs a *split*
 * value: one whose offsets fit in the zero bits of its base, so that no carry passes between. */
#include "jit/simt/patterns.h"

#include <string.h>

static const struct ls_shape VARYING = {.kind = LS_VARYING};
static const struct ls_shape UNIFORM = {.kind = LS_UNIFORM};

/* What a rule works on. */
struct operation {
    LLVMValueRef instruction;
    LLVMTypeRef type; /* of the first operand */
    unsigned width, result_bits;
    struct ls_shape a, b;
    bool has_constant;
    int64_t constant; /* the second operand */
};

/* 0 for a type that has no offsets. */
static unsigned
bits_of(LLVMTypeRef type)
{
    unsigned bits = ls_is_pointer(type) ? 64 : ls_is_integer(type) ? LLVMGetIntTypeWidth(type) : 0;
    return bits > 1 && bits <= 64 ? bits : 0;
}

static int64_t
wrap_to(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static unsigned
lesser(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static unsigned
zero_bits(int64_t number)
{
    return number ? (unsigned)__builtin_ctzll((uint64_t)number) : 64;
}

static bool
same_offsets(const int64_t *a, const int64_t *b, unsigned width)
{
    return a == b || (a && b && memcmp(a, b, width * sizeof *a) == 0);
}

static bool
same_wrap(struct ls_wrap a, struct ls_wrap b, unsigned width)
{
    return a.bits == b.bits && a.is_signed == b.is_signed && a.scale == b.scale &&
           same_offsets(a.offsets, b.offsets, width);
}

bool
ls_same_shape(struct ls_shape a, struct ls_shape b, unsigned width)
{
    return a.kind == b.kind && a.alignment == b.alignment &&
           same_offsets(a.offsets, b.offsets, width) && same_wrap(a.wrap, b.wrap, width);
}

void
ls_offset_range(const int64_t *offsets, unsigned width, int64_t *least, int64_t *most)
{
    *least = *most = ls_offset(offsets, 0);
    for (unsigned lane = 1; offsets && lane < width; lane++) {
        *least = offsets[lane] < *least ? offsets[lane] : *least;
        *most = offsets[lane] > *most ? offsets[lane] : *most;
    }
}

struct ls_shape
ls_meet_shapes(struct ls_shape a, struct ls_shape b, unsigned width)
{
    if (a.kind == LS_UNSEEN || b.kind == LS_UNSEEN)
        return a.kind == LS_UNSEEN ? b : a;
    if (a.kind < b.kind)
        return ls_meet_shapes(b, a, width);
    if (a.kind == LS_VARYING || !same_offsets(a.offsets, b.offsets, width))
        return VARYING;
    if (b.kind == LS_WRAPPED && !same_wrap(a.wrap, b.wrap, width))
        return VARYING;
    if (a.kind == LS_WRAPPED && b.kind != LS_WRAPPED) {
        /* An exact value gets the witness 0, from which no lane may wrap. */
        int64_t least, most;
        ls_offset_range(a.wrap.offsets, width, &least, &most);
        if (least < 0 && !a.wrap.is_signed)
            return VARYING;
    }
    a.alignment = lesser(a.alignment, b.alignment);
    return a;
}

/* Takes over `offsets`. */
static struct ls_shape
make_affine(int64_t *offsets, unsigned alignment, const struct operation *operation)
{
    bool differs = false;
    for (unsigned lane = 0; lane < operation->width; lane++) {
        offsets[lane] = wrap_to((uint64_t)offsets[lane], operation->result_bits);
        differs |= offsets[lane] != 0;
    }
    return (struct ls_shape){.kind = differs ? LS_AFFINE : LS_UNIFORM,
                             .alignment = lesser(alignment, operation->result_bits),
                             .offsets = differs ? offsets : NULL};
}

/* a * factor_a + b * factor_b */
static struct ls_shape
linear(const struct operation *operation, int64_t factor_a, int64_t factor_b)
{
    struct ls_shape a = operation->a, b = factor_b ? operation->b : UNIFORM;
    int64_t *offsets = LS_NEW(int64_t, operation->width);
    for (unsigned lane = 0; lane < operation->width; lane++)
        offsets[lane] = (int64_t)((uint64_t)ls_offset(a.offsets, lane) * (uint64_t)factor_a +
                                  (uint64_t)ls_offset(b.offsets, lane) * (uint64_t)factor_b);
    struct ls_shape sum = make_affine(
        offsets, lesser(a.alignment + zero_bits(factor_a), b.alignment + zero_bits(factor_b)),
        operation);
    if (a.kind != LS_WRAPPED && b.kind != LS_WRAPPED)
        return sum;
    if (a.kind == b.kind || sum.kind == LS_UNIFORM)
        return VARYING;
    sum.kind = LS_WRAPPED;
    sum.wrap = a.kind == LS_WRAPPED ? a.wrap : b.wrap;
    sum.wrap.scale = (int64_t)((uint64_t)sum.wrap.scale *
                               (uint64_t)(a.kind == LS_WRAPPED ? factor_a : factor_b));
    return sum;
}

/* The sign bit always belongs to the base. */
uint64_t
ls_low_bits(struct ls_shape shape, LLVMTypeRef type)
{
    return (1ull << lesser(shape.alignment, bits_of(type) - 1)) - 1;
}

/* Whether the value is split, with offsets that also fit in `alignment` bits. */
static bool
is_split(struct ls_shape shape, LLVMTypeRef type, unsigned width, unsigned alignment)
{
    int64_t least, most;
    ls_offset_range(shape.offsets, width, &least, &most);
    shape.alignment = lesser(shape.alignment, alignment);
    return shape.kind <= LS_AFFINE && least >= 0 && (uint64_t)most <= ls_low_bits(shape, type);
}

static bool
first_is_split(const struct operation *operation, unsigned alignment)
{
    return is_split(operation->a, operation->type, operation->width, alignment);
}

static struct ls_shape
bitwise(const struct operation *operation, LLVMOpcode opcode)
{
    if (!operation->has_constant || !first_is_split(operation, 64))
        return VARYING;
    uint64_t low = ls_low_bits(operation->a, operation->type), c = (uint64_t)operation->constant;
    int64_t *offsets = LS_NEW(int64_t, operation->width);
    for (unsigned lane = 0; lane < operation->width; lane++) {
        uint64_t offset = (uint64_t)ls_offset(operation->a.offsets, lane);
        offset = opcode == LLVMAnd ? offset & c : opcode == LLVMOr ? offset | c : offset ^ c;
        offsets[lane] = (int64_t)(offset & low);
    }
    unsigned alignment = (unsigned)__builtin_popcountll(low);
    return make_affine(offsets, opcode == LLVMAnd ? zero_bits((int64_t)(c & ~low)) : alignment,
                       operation);
}

static struct ls_shape
shift_right(const struct operation *operation, uint64_t count)
{
    if (count >= operation->result_bits || !first_is_split(operation, 64))
        return VARYING;
    int64_t *offsets = LS_NEW(int64_t, operation->width);
    for (unsigned lane = 0; lane < operation->width; lane++)
        offsets[lane] = ls_offset(operation->a.offsets, lane) >> count;
    unsigned alignment = lesser(operation->a.alignment, operation->result_bits - 1);
    return make_affine(offsets, alignment > count ? alignment - (unsigned)count : 0, operation);
}

/* If the divisor is as aligned as the offsets need, all lanes have the base's quotient. */
static struct ls_shape
divide(const struct operation *operation, bool remainder)
{
    if (operation->b.kind != LS_UNIFORM)
        return VARYING;
    if (first_is_split(operation, operation->b.alignment)) {
        struct ls_shape rest = operation->a;
        rest.alignment = lesser(rest.alignment, operation->b.alignment);
        return remainder ? rest : UNIFORM;
    }
    if (!operation->has_constant || operation->constant <= 0 ||
        !ls_is_power_of_two((uint64_t)operation->constant))
        return VARYING;
    if (!remainder)
        return shift_right(operation, zero_bits(operation->constant));
    struct operation masking = *operation;
    masking.constant--;
    return bitwise(&masking, LLVMAnd);
}

/* Against a bound as aligned as the offsets need, all lanes compare as the base does. */
static struct ls_shape
compare(const struct operation *operation)
{
    unsigned bound = operation->b.alignment;
    switch (LLVMGetICmpPredicate(operation->instruction)) {
    case LLVMIntEQ:
    case LLVMIntNE:
        return operation->a.kind == LS_AFFINE && operation->b.kind == LS_AFFINE &&
                       same_offsets(operation->a.offsets, operation->b.offsets, operation->width)
                   ? UNIFORM
                   : VARYING;
    case LLVMIntUGT:
    case LLVMIntSGT:
    case LLVMIntULE:
    case LLVMIntSLE:
        bound = operation->has_constant ? zero_bits(~operation->constant) : 0;
        break;
    default:
        break;
    }
    return operation->b.kind == LS_UNIFORM && first_is_split(operation, bound) ? UNIFORM : VARYING;
}

bool
ls_is_signed_extension(LLVMValueRef extension)
{
    return ls_opcode(extension) == LLVMSExt || LLVMGetNNeg(extension);
}

bool
ls_extends_exactly(const struct ls_shapes *shapes, LLVMValueRef value)
{
    struct ls_shape shape = ls_shape_of(shapes, value);
    return shape.kind == LS_UNIFORM ||
           (shape.kind == LS_AFFINE && is_split(shape, LLVMTypeOf(value), shapes->width, 64));
}

/* Shared and private memory are small, so no valid index into them is near to wrapping. */
static bool
only_indexes_worker_memory(LLVMValueRef extension)
{
    ls_each_use (use, extension)
        if (!LLVMIsAGetElementPtrInst(LLVMGetUser(use)) || !ls_is_worker_memory(LLVMGetUser(use)))
            return false;
    return true;
}

static struct ls_shape
extend(const struct operation *operation)
{
    struct ls_shape shape = operation->a;
    if (shape.kind != LS_AFFINE)
        return VARYING;
    if (first_is_split(operation, 64))
        return shape;
    /* If no active lane is negative, the base is at most an offset below zero, so it is signed. */
    int64_t least, most;
    ls_offset_range(shape.offsets, operation->width, &least, &most);
    if (ls_opcode(operation->instruction) == LLVMZExt && LLVMGetNNeg(operation->instruction) &&
        least >= 0)
        return shape;
    if (ls_opcode(operation->instruction) == LLVMSExt && bits_of(operation->type) == 32 &&
        least > INT32_MIN / 2 && most < INT32_MAX / 2 &&
        only_indexes_worker_memory(operation->instruction))
        return shape;
    shape.kind = LS_WRAPPED;
    shape.wrap = (struct ls_wrap){shape.offsets, bits_of(operation->type),
                                  ls_is_signed_extension(operation->instruction), 1};
    return shape;
}

static struct ls_shape
narrow(struct operation *operation)
{
    /* What wrapping added lies above the bits that are kept. */
    if (operation->a.kind == LS_WRAPPED && operation->result_bits <= operation->a.wrap.bits)
        operation->a.kind = LS_AFFINE;
    return linear(operation, 1, 0);
}

static struct ls_shape
index_pointer(const struct operation *operation)
{
    struct ls_shape shape = linear(
        operation, 1, (int64_t)ls_size_of(LLVMGetGEPSourceElementType(operation->instruction)));
    shape.alignment = 0;
    return shape;
}

/* At least one operand is affine, and none is varying. */
static struct ls_shape
derive_affine(struct operation *operation)
{
    LLVMOpcode opcode = ls_opcode(operation->instruction);
    if (opcode == LLVMICmp)
        return compare(operation);
    if (!operation->result_bits)
        return VARYING;
    switch (opcode) {
    case LLVMAdd:
        return linear(operation, 1, 1);
    case LLVMSub:
        return linear(operation, 1, -1);
    case LLVMMul:
        return operation->has_constant ? linear(operation, operation->constant, 0) : VARYING;
    case LLVMShl:
        return operation->has_constant && (uint64_t)operation->constant < operation->result_bits
                   ? linear(operation, (int64_t)(1ull << operation->constant), 0)
                   : VARYING;
    case LLVMOr:
        return LLVMGetIsDisjoint(operation->instruction) ? linear(operation, 1, 1)
                                                         : bitwise(operation, opcode);
    case LLVMXor:
    case LLVMAnd:
        return bitwise(operation, opcode);
    case LLVMLShr:
    case LLVMAShr:
        return operation->has_constant ? shift_right(operation, (uint64_t)operation->constant)
                                       : VARYING;
    case LLVMUDiv:
    case LLVMURem:
        return divide(operation, opcode == LLVMURem);
    case LLVMZExt:
    case LLVMSExt:
        return extend(operation);
    case LLVMIntToPtr:
        return bits_of(operation->type) == 64 ? linear(operation, 1, 0) : VARYING;
    case LLVMTrunc:
    case LLVMPtrToInt:
    case LLVMAddrSpaceCast:
        return narrow(operation);
    case LLVMFreeze:
        return operation->a;
    case LLVMGetElementPtr:
        return index_pointer(operation);
    default:
        return VARYING;
    }
}

static unsigned
uniform_alignment(const struct operation *operation)
{
    unsigned a = operation->a.alignment, b = operation->b.alignment;
    switch (operation->result_bits ? ls_opcode(operation->instruction) : 0) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMOr:
    case LLVMXor:
    case LLVMURem:
        return lesser(a, b);
    case LLVMMul:
        return a + b;
    case LLVMShl:
        return a + (operation->has_constant ? (unsigned)operation->constant % 64 : 0);
    case LLVMAnd:
        return a > b ? a : b;
    case LLVMZExt:
    case LLVMSExt:
    case LLVMTrunc:
    case LLVMFreeze:
        return a;
    default:
        return 0;
    }
}

static struct ls_shape
shape_of_primitive(const struct ls_shapes *shapes, LLVMValueRef call)
{
    struct ls_shape per_chunk = shapes->racing ? VARYING : UNIFORM;
    switch (ls_primitive_of(call)) {
    case LS_LANE: {
        int64_t *offsets = LS_NEW(int64_t, shapes->width);
        for (unsigned lane = 0; lane < shapes->width; lane++)
            offsets[lane] = lane;
        return make_affine(offsets, 32,
                           &(struct operation){.width = shapes->width, .result_bits = 32});
    }
    case LS_CHUNK:
    case LS_BALLOT:
    case LS_FIRST_LANE:
        return per_chunk;
    case LS_SHUFFLE:
        return ls_is_uniform(shapes, LLVMGetOperand(call, 1)) ? per_chunk : VARYING;
    case LS_SERVICE:
    case LS_PROBE:
        return VARYING;
    default:
        return UNIFORM;
    }
}

/* Each lane's result differs, whatever the operands. */
static bool
has_effect_per_lane(const struct ls_shapes *shapes, LLVMValueRef instruction)
{
    if (LLVMIsACallInst(instruction))
        return !LLVMGetIntrinsicID(ls_callee(instruction));
    if (LLVMIsALoadInst(instruction))
        return shapes->racing && (ls_map_get(shapes->racing, instruction) ||
                                  LLVMGetVolatile(instruction) || LLVMIsAtomic(instruction));
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

static struct ls_shape
shape_of_select(const struct ls_shapes *shapes, LLVMValueRef select)
{
    if (!ls_is_uniform(shapes, LLVMGetOperand(select, 0)))
        return VARYING;
    struct ls_shape shape =
        ls_meet_shapes(ls_shape_of(shapes, LLVMGetOperand(select, 1)),
                       ls_shape_of(shapes, LLVMGetOperand(select, 2)), shapes->width);
    return shape.kind == LS_WRAPPED ? VARYING : shape;
}

struct ls_shape
ls_derive_shape(const struct ls_shapes *shapes, LLVMValueRef instruction)
{
    if (ls_primitive_of(instruction))
        return shape_of_primitive(shapes, instruction);
    if (has_effect_per_lane(shapes, instruction))
        return VARYING;
    if (LLVMIsASelectInst(instruction))
        return shape_of_select(shapes, instruction);

    struct operation operation = {.instruction = instruction,
                                  .width = shapes->width,
                                  .result_bits = bits_of(LLVMTypeOf(instruction))};
    enum ls_shape_kind worst = LS_UNIFORM;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        struct ls_shape shape = ls_shape_of(shapes, operand);
        worst = shape.kind > worst ? shape.kind : worst;
        if (i == 0) {
            operation.a = shape;
            operation.type = LLVMTypeOf(operand);
        } else if (i == 1) {
            operation.b = shape;
            operation.has_constant = ls_constant_value(operand, &operation.constant);
        }
    }
    if (worst == LS_UNIFORM)
        return (struct ls_shape){.kind = LS_UNIFORM,
                                 .alignment =
                                     lesser(uniform_alignment(&operation), operation.result_bits)};
    return worst == LS_VARYING ? VARYING : derive_affine(&operation);
}
