/* types.c: see types.h. */
#include "jit/ptx/types.h"

#include <string.h>

static const struct {
    const char *name;
    struct ls_ptx_type type;
} TYPES[] = {
    {"b32", {LS_PTX_BITS, 32, false}},     {"b64", {LS_PTX_BITS, 64, false}},
    {"u32", {LS_PTX_UNSIGNED, 32, false}}, {"u64", {LS_PTX_UNSIGNED, 64, false}},
    {"s32", {LS_PTX_SIGNED, 32, false}},   {"s64", {LS_PTX_SIGNED, 64, false}},
    {"f32", {LS_PTX_FLOAT, 32, false}},    {"f64", {LS_PTX_FLOAT, 64, false}},
    {"b8", {LS_PTX_BITS, 8, false}},       {"b16", {LS_PTX_BITS, 16, false}},
    {"u8", {LS_PTX_UNSIGNED, 8, false}},   {"u16", {LS_PTX_UNSIGNED, 16, false}},
    {"s8", {LS_PTX_SIGNED, 8, false}},     {"s16", {LS_PTX_SIGNED, 16, false}},
    {"f16", {LS_PTX_FLOAT, 16, false}},    {"f16x2", {LS_PTX_FLOAT, 32, true}},
    {"bf16", {LS_PTX_BFLOAT, 16, false}},  {"bf16x2", {LS_PTX_BFLOAT, 32, true}},
    {"tf32", {LS_PTX_TF32, 32, false}},    {"pred", {LS_PTX_PREDICATE, 1, false}},
    {"b128", {LS_PTX_BITS, 128, false}},   {"b1", {LS_PTX_BITS, 1, false}},
    {"u2", {LS_PTX_UNSIGNED, 2, false}},   {"s2", {LS_PTX_SIGNED, 2, false}},
    {"u4", {LS_PTX_UNSIGNED, 4, false}},   {"s4", {LS_PTX_SIGNED, 4, false}},
};

struct ls_ptx_type
ls_ptx_type_named(const char *word)
{
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (*word == *TYPES[i].name && strcmp(word, TYPES[i].name) == 0)
            return TYPES[i].type;
    return (struct ls_ptx_type){LS_PTX_NO_TYPE, 0, false};
}

const char *
ls_ptx_name_of_type(struct ls_ptx_type type)
{
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (TYPES[i].type.kind == type.kind && TYPES[i].type.bits == type.bits &&
            TYPES[i].type.is_pair == type.is_pair)
            return TYPES[i].name;
    return "?";
}
