/* types.h: PTX's fundamental types. */
#ifndef LS_PTX_TYPES_H
#define LS_PTX_TYPES_H

#include <stdbool.h>
#include <stdint.h>

enum ls_ptx_kind {
    LS_PTX_NO_TYPE,
    LS_PTX_PREDICATE,
    LS_PTX_BITS,
    LS_PTX_UNSIGNED,
    LS_PTX_SIGNED,
    LS_PTX_FLOAT,
    LS_PTX_BFLOAT,
    LS_PTX_TF32,
};

struct ls_ptx_type {
    enum ls_ptx_kind kind;
    unsigned bits; /* of both halves, if it is a pair */
    bool is_pair;
};

#define LS_PTX_TYPE(kind, bits) ((struct ls_ptx_type){LS_PTX_##kind, bits, false})

/* Its kind is LS_PTX_NO_TYPE if the word is none. */
struct ls_ptx_type ls_ptx_type_named(const char *word);
const char *ls_ptx_name_of_type(struct ls_ptx_type type);

static inline bool
ls_ptx_is_float(struct ls_ptx_type type)
{
    return type.kind >= LS_PTX_FLOAT;
}

static inline bool
ls_ptx_is_signed(struct ls_ptx_type type)
{
    return type.kind == LS_PTX_SIGNED;
}

#endif
