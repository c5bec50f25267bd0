/* matrices.c: the tensor cores, D = A * B + C with the matrices spread over a warp's registers.
 *
 * Every shape but one is made of tiles of 8 rows. In a tile of A, lane 4g + t holds word t of row
 * g; in a tile of B, word t of column g; and in a tile of C, columns 2t and 2t + 1 of row g. A
 * lane's registers go down the rows of A and C first, and along k first in B. The fragments of
 * wmma, whose layout PTX leaves open, are laid out the same way. */
#include "jit/devlib/ptx_matrix.h"
#include "jit/ptx/instructions.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = 8, LANES = 32, HALF_REGISTERS_OF_WMMA = 8 };

#define SUM_TYPES "f16 f32 f64 s32"
#define FACTOR_TYPES "f16 bf16 tf32 f64 s8 u8 s4 u4 b1"

struct product {
    struct ls_ptx_shape shape;
    struct ls_ptx_fragment a, b, c, d;
    enum ls_ptx_rounding rounding;
    bool conjoins, saturates;
};

struct ls_ptx_shape
ls_ptx_take_shape(struct ls_ptx *t, const char *shapes)
{
    for (int index = ls_ptx_need_one(t, shapes); index > 0; index--)
        shapes = strchr(shapes, ' ') + 1;
    char *end;
    struct ls_ptx_shape shape;
    shape.m = (unsigned)strtoul(shapes + 1, &end, 10);
    shape.n = (unsigned)strtoul(end + 1, &end, 10);
    shape.k = (unsigned)strtoul(end + 1, &end, 10);
    return shape;
}

struct ls_ptx_type
ls_ptx_register_type(struct ls_ptx_type element)
{
    return element.kind == LS_PTX_FLOAT && element.bits >= 32 ? element : LS_B32;
}

unsigned
ls_ptx_register_count(struct ls_ptx_type element, unsigned elements)
{
    return elements * element.bits / ls_ptx_register_type(element).bits / LANES;
}

static void
read_fragment(struct ls_ptx *t, unsigned index, struct ls_ptx_fragment *fragment, unsigned count)
{
    if (count == 0 || count > LS_PTX_MAX_ELEMENTS)
        ls_ptx_fail(t, "this shape does not go with these types");
    const struct ls_ptx_operand *registers = ls_ptx_elements(t, t->operands[index], count);
    fragment->count = count;
    for (unsigned i = 0; i < count; i++)
        fragment->values[i] = ls_ptx_read(t, &registers[i], ls_ptx_register_type(fragment->type));
}

/* Sums of halves are kept as floats, one value for each element. */
static void
read_sums(struct ls_ptx *t, struct product *p, unsigned elements)
{
    read_fragment(t, 3, &p->c, ls_ptx_register_count(p->c.type, elements));
    p->d.count = elements / LANES;
    struct ls_ptx_real pair = {.type = {LS_PTX_FLOAT, 32, true}};
    for (unsigned i = 0; i < p->d.count; i++)
        p->d.values[i] = p->c.type.bits == 16 ? ls_ptx_real_operand(pair, p->c.values[i / 2], i % 2)
                                              : p->c.values[i];
}

static void
write_sums(struct ls_ptx *t, struct ls_ptx_fragment *d)
{
    unsigned step = d->type.bits == 16 ? 2 : 1;
    const struct ls_ptx_operand *registers = ls_ptx_elements(t, t->operands[0], d->count / step);
    for (unsigned i = 0; ls_ptx_is_float(d->type) && i < d->count; i++)
        d->values[i] = ls_ptx_real_result((struct ls_ptx_real){.type = d->type}, d->values[i]);
    for (unsigned i = 0; i < d->count; i += step)
        ls_ptx_write(t, &registers[i / step], ls_ptx_register_type(d->type),
                     ls_ptx_pack(&d->values[i], step));
}

static LLVMValueRef
format_of(struct ls_ptx_type type, bool conjoins)
{
    enum ls_matrix_format format = type.kind == LS_PTX_TF32     ? LS_MATRIX_TF32
                                   : type.kind == LS_PTX_BFLOAT ? LS_MATRIX_BF16
                                   : type.kind == LS_PTX_FLOAT  ? LS_MATRIX_F16
                                   : type.kind == LS_PTX_BITS
                                       ? (conjoins ? LS_MATRIX_AND : LS_MATRIX_XOR)
                                   : type.kind == LS_PTX_SIGNED ? LS_MATRIX_SIGNED
                                                                : LS_MATRIX_UNSIGNED;
    return ls_i32(format);
}

/* Two tiles of D, one above the other; or one, if the shape has only one. */
static void
multiply_tiles(struct product *p, unsigned row, unsigned column)
{
    unsigned rows = p->shape.m / TILE, steps = ls_ptx_register_count(p->a.type, TILE * p->shape.k);
    unsigned count = rows > 1 ? 4 : 2;
    bool is_real = ls_ptx_is_float(p->a.type);
    LLVMValueRef *d = &p->d.values[2 * (column * rows + row)];
    LLVMValueRef sums = is_real ? ls_ptx_vector(d, 4) : LLVMConstNull(LLVMVectorType(ls_ir.i32, 4));
    for (unsigned step = 0; step < steps; step++) {
        const LLVMValueRef *a = &p->a.values[step * rows + row];
        sums = ls_ptx_call(is_real ? "__ls_ptx_multiply_reals" : "__ls_ptx_multiply_integers",
                           LLVMTypeOf(sums),
                           LS_VALUES(sums, a[0], a[rows > 1], p->b.values[column * steps + step],
                                     format_of(p->a.type, p->conjoins),
                                     format_of(p->b.type, p->conjoins), ls_i32(p->a.type.bits)));
    }
    for (unsigned i = 0; i < count; i++)
        d[i] = is_real        ? ls_ptx_element(sums, i)
               : p->saturates ? LS_PTX_LLVM("llvm.sadd.sat", d[i], ls_ptx_element(sums, i))
                              : LLVMBuildAdd(LS_B, d[i], ls_ptx_element(sums, i), "");
}

static void
multiply_doubles(struct product *p)
{
    const char *fma = ls_format("__ocml_fma_%s_f64", ls_ptx_rounding_name(p->rounding));
    for (unsigned k = 0; k < p->shape.k; k++) {
        LLVMValueRef a = LS_PTX_CALL("double_of_a", ls_ir.f64, p->a.values[0], ls_i32(k));
        for (unsigned i = 0; i < 2; i++) {
            LLVMValueRef b =
                LS_PTX_CALL("double_of_b", ls_ir.f64, p->b.values[0], ls_i32(k), ls_i32(i));
            p->d.values[i] = ls_ptx_call(fma, ls_ir.f64, LS_VALUES(a, b, p->d.values[i]));
        }
    }
}

/* The exception: in m8n8k4 of halves, four groups of eight lanes each have a product of their own.
 */
static void
multiply_in_quads(struct ls_ptx *t, struct product *p, const bool by_column[2])
{
    read_fragment(t, 1, &p->a, 2);
    read_fragment(t, 2, &p->b, 2);
    read_sums(t, p, 4 * TILE * TILE);
    LLVMValueRef sums = ls_ptx_vector(p->d.values, p->d.count);
    sums = LS_PTX_CALL("multiply_in_quads", LLVMTypeOf(sums), sums, ls_ptx_pack(p->a.values, 2),
                       ls_ptx_pack(p->b.values, 2), ls_i32(by_column[0]), ls_i32(by_column[1]),
                       ls_i32(p->c.type.bits == 32), ls_i32(p->d.type.bits == 32));
    for (unsigned i = 0; i < p->d.count; i++)
        p->d.values[i] = ls_ptx_element(sums, i);
}

/* A sparse A is made dense. The members of each group of four lanes take turns at holding its
 * metadata, and the last operand says whose turn it is. */
static void
read_sparse(struct ls_ptx *t, struct product *p)
{
    struct ls_ptx_fragment sparse = {.type = p->a.type};
    read_fragment(t, 1, &sparse, ls_ptx_register_count(p->a.type, p->shape.m * p->shape.k) / 2);
    unsigned bits = p->a.type.bits >= 16 ? 16 : 8, holders = sparse.count * 8 / bits;
    unsigned first = holders * (unsigned)ls_ptx_literal(t, 5, 4 / holders - 1);
    LLVMValueRef metadata = ls_ptx_in(t, 4, LS_B32);
    for (unsigned i = 0; i < 2 * sparse.count; i++) {
        unsigned is_lower = i % 2, tile = i / 2 % 2, stretch = i / 4;
        p->a.values[i] = LS_PTX_CALL("dense_word", ls_ir.i32, sparse.values[2 * stretch + is_lower],
                                     metadata, ls_i32(first + stretch * 16 / bits), ls_i32(tile),
                                     ls_i32(is_lower), ls_i32(bits));
    }
}

static unsigned
count_types(const struct ls_ptx_instruction *instruction)
{
    unsigned count = 0;
    for (unsigned i = 0; i < instruction->modifier_count; i++)
        count += ls_ptx_type_named(instruction->modifiers[i]).kind != LS_PTX_NO_TYPE;
    return count;
}

static void
take_types(struct ls_ptx *t, struct product *p, bool is_wmma)
{
    bool of_halves = is_wmma && count_types(t->instruction) == 2;
    p->d.type = ls_ptx_take_type(t, SUM_TYPES);
    p->a.type = of_halves ? LS_PTX_TYPE(FLOAT, 16) : ls_ptx_take_type(t, FACTOR_TYPES);
    p->b.type = of_halves ? p->a.type : ls_ptx_take_type(t, FACTOR_TYPES);
    p->c.type = ls_ptx_take_type(t, SUM_TYPES);
    bool is_real = ls_ptx_is_float(p->a.type), is_double = p->a.type.bits == 64;
    if (p->a.type.bits != p->b.type.bits || (is_real && p->a.type.kind != p->b.type.kind) ||
        ls_ptx_is_float(p->b.type) != is_real || ls_ptx_is_float(p->c.type) != is_real ||
        ls_ptx_is_float(p->d.type) != is_real || (p->c.type.bits == 64) != is_double ||
        (p->d.type.bits == 64) != is_double)
        ls_ptx_fail(t, "these types do not go together");
    if (p->a.type.bits == 1) {
        p->conjoins = ls_ptx_need_one(t, "xor and");
        ls_ptx_need(t, "popc");
    }
    p->saturates = !is_real && ls_ptx_take(t, "satfinite");
    p->rounding = is_double ? ls_ptx_take_rounding(t) : LS_PTX_RN;
    p->rounding = p->rounding == LS_PTX_UNSTATED ? LS_PTX_RN : p->rounding;
}

void
ls_ptx_multiply_fragments(struct ls_ptx *t, struct ls_ptx_shape shape, bool is_wmma)
{
    struct product p = {.shape = shape};
    bool by_column[2];
    for (unsigned i = 0; i < 2; i++)
        by_column[i] = ls_ptx_need_one(t, "row col");
    take_types(t, &p, is_wmma);
    bool is_sparse = !is_wmma && shape.m > TILE && p.a.type.bits > 1 &&
                     ls_ptx_take_one(t, "sp sp::ordered_metadata") >= 0;
    ls_ptx_need_operands(t, is_sparse ? 6 : 4, is_sparse ? 6 : 4);
    bool of_halves = p.a.type.kind == LS_PTX_FLOAT && p.a.type.bits == 16;
    if (shape.m == TILE && shape.k == 4 && of_halves) {
        multiply_in_quads(t, &p, by_column);
        write_sums(t, &p.d);
        return;
    }
    if (!is_wmma && (by_column[0] || !by_column[1]))
        ls_ptx_fail(t, "this shape needs .row.col");
    unsigned row_bits = shape.k * p.a.type.bits >> is_sparse;
    if ((p.a.type.bits == 64) != (shape.m == TILE && shape.k == 4) || row_bits < 128 ||
        row_bits > 256)
        ls_ptx_fail(t, "this shape does not go with these types");
    unsigned fixed = is_wmma && of_halves ? HALF_REGISTERS_OF_WMMA : 0;
    if (is_sparse)
        read_sparse(t, &p);
    else
        read_fragment(t, 1, &p.a,
                      fixed ? fixed : ls_ptx_register_count(p.a.type, shape.m * shape.k));
    read_fragment(t, 2, &p.b, fixed ? fixed : ls_ptx_register_count(p.b.type, shape.n * shape.k));
    read_sums(t, &p, shape.m * shape.n);
    if (p.a.type.bits == 64) {
        multiply_doubles(&p);
    } else {
        for (unsigned i = p.d.count; i < LS_PTX_MAX_ELEMENTS; i++)
            p.d.values[i] = LLVMConstNull(LLVMTypeOf(p.d.values[0]));
        for (unsigned column = 0; column < shape.n / TILE; column++)
            for (unsigned row = 0; row < shape.m / TILE; row += 2)
                multiply_tiles(&p, row, column);
    }
    write_sums(t, &p.d);
}

void
ls_ptx_multiply_matrices(struct ls_ptx *t)
{
    ls_ptx_need(t, "sync");
    ls_ptx_need(t, "aligned");
    ls_ptx_multiply_fragments(t,
                              ls_ptx_take_shape(t,
                                                "m8n8k4 m8n8k16 m8n8k32 m8n8k128 m16n8k4 m16n8k8 "
                                                "m16n8k16 m16n8k32 m16n8k64 m16n8k128 m16n8k256"),
                              false);
}
