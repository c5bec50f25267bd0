/* fragments.c: moves matrices between memory and the registers that matrices.c describes. */
#include "jit/ptx/instructions.h"

enum { TILE = 8, HALF_REGISTERS = 8 };

enum role { A, B, C, D };

static void
need_tile(struct ls_ptx *t)
{
    ls_ptx_need(t, "sync");
    ls_ptx_need(t, "aligned");
    ls_ptx_need(t, "m8n8");
    ls_ptx_take_type(t, "b16");
}

void
ls_ptx_load_matrix(struct ls_ptx *t)
{
    need_tile(t);
    unsigned count = 1u << ls_ptx_need_one(t, "x1 x2 x4");
    LLVMValueRef transposes = ls_i32(ls_ptx_take(t, "trans"));
    LLVMValueRef row = ls_ptx_address(t, t->operands[1], ls_ptx_take_space(t));
    const struct ls_ptx_operand *registers = ls_ptx_elements(t, t->operands[0], count);
    for (unsigned i = 0; i < count; i++)
        ls_ptx_write(t, &registers[i], LS_B32,
                     LS_PTX_CALL("load_tile", ls_ir.i32, row, ls_i32(i), transposes));
}

void
ls_ptx_transpose_matrix(struct ls_ptx *t)
{
    need_tile(t);
    ls_ptx_need(t, "trans");
    LLVMValueRef a = ls_ptx_in(t, 1, LS_B32);
    ls_ptx_out(t, LS_B32, LS_PTX_CALL("transpose_tile", ls_ir.i32, a));
}

/* A matrix in memory, turned so that a lane's elements lie along a row: B's columns are rows. */
struct matrix {
    struct ls_ptx_type type;
    unsigned rows, columns;
    unsigned run;     /* how many neighbours a lane has in each tile */
    bool is_b, apart; /* whether those are a stride apart in memory */
    LLVMValueRef start, stride;
};

/* Element `index` of this lane's fragment. */
static LLVMValueRef
address_of(const struct matrix *matrix, unsigned index)
{
    unsigned down = matrix->rows / TILE, across = matrix->columns / (4 * matrix->run);
    unsigned tile = index / matrix->run % (down * across);
    unsigned row = TILE * (matrix->is_b ? tile / across : tile % down);
    unsigned column = 4 * matrix->run * (matrix->is_b ? tile % across : tile / down);
    return LS_PTX_CALL("matrix_element", ls_ir.pointer, matrix->start, matrix->stride, ls_i32(row),
                       ls_i32(column + index % matrix->run), ls_i32(matrix->run),
                       ls_i32(matrix->type.bits), ls_i32(matrix->apart));
}

static void
transfer_register(struct ls_ptx *t, const struct matrix *matrix, const struct ls_ptx_operand *reg,
                  unsigned index, bool stores)
{
    struct ls_ptx_type type = ls_ptx_register_type(matrix->type);
    unsigned elements = type.bits / matrix->type.bits, count = matrix->apart ? elements : 1;
    unsigned bits = type.bits / count;
    LLVMValueRef parts[4], whole = stores ? ls_ptx_read(t, reg, type) : NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef address = address_of(matrix, index * elements + i);
        if (stores)
            ls_build_store(count == 1 ? whole : ls_ptx_field(whole, bits, i), address, bits / 8);
        else
            parts[i] = ls_build_load(count == 1 ? ls_ptx_llvm_type(type) : ls_ptx_bits(bits),
                                     address, bits / 8);
    }
    if (!stores)
        ls_ptx_write(t, reg, type, ls_ptx_pack(parts, count));
}

static void
transfer_fragment(struct ls_ptx *t, struct ls_ptx_shape shape, bool stores)
{
    enum role role = (enum role)(ls_ptx_need_one(t, stores ? "d" : "a b c") + (stores ? D : A));
    struct matrix matrix = {.rows = role == B ? shape.n : shape.m,
                            .columns = role >= C ? shape.n : shape.k,
                            .is_b = role == B};
    matrix.type =
        ls_ptx_take_type(t, role >= C ? "f16 f32 f64 s32" : "f16 bf16 tf32 f64 s8 u8 s4 u4 b1");
    matrix.run = role >= C ? 2 : ls_ptx_register_type(matrix.type).bits / matrix.type.bits;
    matrix.apart = ls_ptx_need_one(t, "row col") != matrix.is_b;
    unsigned count = ls_ptx_register_count(matrix.type, matrix.rows * matrix.columns);
    if (matrix.columns % (4 * matrix.run) || count > LS_PTX_MAX_ELEMENTS ||
        (matrix.apart && matrix.type.bits < 8))
        ls_ptx_fail(t, "this shape and layout do not go with this type");
    if (role < C && matrix.type.kind == LS_PTX_FLOAT && matrix.type.bits == 16)
        count = HALF_REGISTERS; /* with repeats */

    ls_ptx_need_operands(t, 2, 3);
    matrix.start = ls_ptx_address(t, t->operands[!stores], ls_ptx_take_space(t));
    matrix.stride = t->count == 3 ? ls_ptx_in(t, 2, LS_B32)
                                  : ls_i32(matrix.apart ? matrix.rows : matrix.columns);
    const struct ls_ptx_operand *registers = ls_ptx_elements(t, t->operands[stores], count);
    ls_build_primitive(LS_WARP_BARRIER, NULL);
    for (unsigned i = 0; i < count; i++)
        transfer_register(t, &matrix, &registers[i], i, stores);
    ls_build_primitive(LS_WARP_BARRIER, NULL);
}

void
ls_ptx_warp_matrix(struct ls_ptx *t)
{
    int step = ls_ptx_need_one(t, "load store mma");
    ls_ptx_need(t, "sync");
    ls_ptx_take(t, "aligned");
    struct ls_ptx_shape shape =
        ls_ptx_take_shape(t, "m16n16k16 m32n8k16 m8n32k16 m16n16k8 m8n8k4 m8n8k32 m8n8k128");
    if (step == 2)
        ls_ptx_multiply_fragments(t, shape, true);
    else
        transfer_fragment(t, shape, step == 1);
}
