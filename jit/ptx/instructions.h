/* instructions.h: the functions that instructions.def names, and what several of them share. */
#ifndef LS_PTX_INSTRUCTIONS_H
#define LS_PTX_INSTRUCTIONS_H

#include "jit/ptx/translator.h"

enum { LS_PTX_RECIPROCAL = 1, LS_PTX_ROOT = 2 };

enum ls_video_operation {
    LS_VIDEO_ADD,
    LS_VIDEO_SUBTRACT,
    LS_VIDEO_AVERAGE,
    LS_VIDEO_DISTANCE,
    LS_VIDEO_MIN,
    LS_VIDEO_MAX,
    LS_VIDEO_LEFT,
    LS_VIDEO_RIGHT,
    LS_VIDEO_SET,
};

/* Several instructions have one function. NOLINTBEGIN(readability-redundant-declaration) */
#define INSTRUCTION(name, least, most, function, variant) void ls_ptx_##function(struct ls_ptx *t);
#define ARITHMETIC(name, least, most, function, real, variant)                                     \
    void ls_ptx_##function(struct ls_ptx *t), ls_ptx_##real(struct ls_ptx *t);
#include "jit/ptx/instructions.def"
#undef INSTRUCTION
#undef ARITHMETIC
/* NOLINTEND(readability-redundant-declaration) */

#define LS_PTX_INTEGERS "u16 s16 u32 s32 u64 s64"
#define LS_PTX_HALVES "f16 f16x2 bf16 bf16x2"

/* real_values.c: halves and bfloats are computed as floats, one element at a time. */

enum ls_ptx_rounding { LS_PTX_UNSTATED = -1, LS_PTX_RN, LS_PTX_RZ, LS_PTX_RP, LS_PTX_RM };

struct ls_ptx_real {
    struct ls_ptx_type type;
    enum ls_ptx_rounding rounding;
    bool ftz, sat, relu;
};

/* Takes the type, and .ftz if the type can have it. */
struct ls_ptx_real ls_ptx_take_real(struct ls_ptx *t, const char *types);
enum ls_ptx_rounding ls_ptx_take_rounding(struct ls_ptx *t);
/* What ocml's names say for it, such as "rtz". */
const char *ls_ptx_rounding_name(enum ls_ptx_rounding rounding);

static inline unsigned
ls_ptx_element_count(struct ls_ptx_type type)
{
    return 1 + type.is_pair;
}

static inline bool
ls_ptx_is_half(struct ls_ptx_type type)
{
    return type.bits == 16 || type.is_pair;
}

/* An element of a value as a float or a double, for arithmetic. */
LLVMValueRef ls_ptx_real_operand(struct ls_ptx_real real, LLVMValueRef value, unsigned element);
/* The other way, rounding to nearest; and from the 16 bits of a half that is already rounded. */
LLVMValueRef ls_ptx_real_result(struct ls_ptx_real real, LLVMValueRef number);
LLVMValueRef ls_ptx_half_result(struct ls_ptx_real real, LLVMValueRef bits);
LLVMValueRef ls_ptx_flush(LLVMValueRef number);
/* Whether it is plainly the result of a .sat. */
bool ls_ptx_is_saturated(LLVMValueRef number);

#define LS_PTX_FLUSHED_POWER "__ls_flushed_exp2"

/* comparisons.c */

LLVMIntPredicate ls_ptx_take_relation(struct ls_ptx *t, bool is_signed);

/* atomics.c */

/* Takes a scope too. */
LLVMAtomicOrdering ls_ptx_take_ordering(struct ls_ptx *t, const char *allowed);
/* .L2::cache_hint, and the operand that comes with it. */
void ls_ptx_take_cache_hint(struct ls_ptx *t);

/* warps.c: for the cross-lane call that comes next. */

void ls_ptx_name_members(LLVMValueRef mask);

/* matrices.c */

struct ls_ptx_shape {
    unsigned m, n, k;
};

/* The registers of one lane, as words; or as doubles, or one for each element of a sum. */
struct ls_ptx_fragment {
    struct ls_ptx_type type;
    unsigned count;
    LLVMValueRef values[LS_PTX_MAX_ELEMENTS];
};

struct ls_ptx_shape ls_ptx_take_shape(struct ls_ptx *t, const char *shapes);
/* What each register is, and how many a lane has for so many elements of a matrix. */
struct ls_ptx_type ls_ptx_register_type(struct ls_ptx_type element);
unsigned ls_ptx_register_count(struct ls_ptx_type element, unsigned elements);
/* All but the loads and stores of wmma. */
void ls_ptx_multiply_fragments(struct ls_ptx *t, struct ls_ptx_shape shape, bool is_wmma);

#endif
