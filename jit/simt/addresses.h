/* addresses.h: an address as a sum, which tells how far apart two accesses are, and how far one
 * moves in each iteration of a loop.
 *
 * Needs: addresses lowered. */
#ifndef LS_ADDRESSES_H
#define LS_ADDRESSES_H

#include "jit/compiler/flow.h"

enum { LS_MAX_TERMS = 8 };

/* extension(value) * scale */
struct ls_term {
    LLVMValueRef value;
    LLVMOpcode extension; /* LLVMSExt, LLVMZExt, or 0 for a value of 64 bits */
    int64_t scale;
};

/* root + terms + constant, in bytes. */
struct ls_sum {
    LLVMValueRef root;
    struct ls_term terms[LS_MAX_TERMS];
    unsigned count;
    int64_t constant;
};

/* An operation on integers or pointers that costs little. */
bool ls_is_index_arithmetic(LLVMValueRef value);

LLVMValueRef ls_address_of(LLVMValueRef access);
struct ls_sum ls_take_apart(LLVMValueRef address);
/* Whether only the constants differ. */
bool ls_same_but_constant(const struct ls_sum *a, const struct ls_sum *b);
/* Whether that holds for an access and any of the others. */
bool ls_has_neighbour(LLVMValueRef access, const struct ls_list *accesses);
/* False unless the address moves by the same constant in every iteration. */
bool ls_find_advance(const struct ls_flow *flow, const struct ls_loop *loop, LLVMValueRef address,
                     int64_t *bytes);

#endif
