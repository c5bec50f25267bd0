/* primitives.h: the calls through which IR reaches the engine. devlib/primitives.h says what the
 * public ones mean; the rest are made and consumed by passes. */
#ifndef LS_COMPILER_PRIMITIVES_H
#define LS_COMPILER_PRIMITIVES_H

#include "jit/compiler/ir.h"

enum ls_primitive {
    LS_NO_PRIMITIVE,

    /* Pure. */
    LS_THREAD_ID,
    LS_BLOCK_ID,
    LS_BLOCK_DIM,
    LS_GRID_DIM,
    LS_WARP_SIZE,
    LS_LANE_ID,
    LS_ARCHITECTURE,
    LS_IS_COOPERATIVE,
    LS_SHARED_BASE,
    LS_STATIC_SHARED_BYTES,
    LS_DYNAMIC_SHARED_BYTES,
    LS_IS_PRIVATE,
    LS_FRAME,     /* the struct ls_frame of abi.h */
    LS_ARGUMENTS, /* the packed argument buffer */
    LS_CHUNK,     /* which vector of the block this is */
    LS_LANE,      /* the thread's place in that vector */

    /* Convergent, and may touch any memory. */
    LS_WARP_BARRIER,
    LS_BARRIER,
    LS_GRID_BARRIER,
    LS_YIELD,
    LS_SERVICE,
    LS_PROBE, /* see probe/probes.h */

    /* Convergent, and leave memory alone. */
    LS_BALLOT,
    LS_SHUFFLE,
    LS_FIRST_LANE,
    LS_NAME_LANES,
    LS_REJOIN, /* keeps LLVM from routing control round the place where lanes meet again */
};

/* Declares them all, with the attributes that passes rely on. Run it again after linking. */
void ls_declare_primitives(void);

/* What the value calls. */
enum ls_primitive ls_primitive_of(LLVMValueRef value);
bool ls_is_primitive(LLVMValueRef function);
struct ls_list ls_calls_of(enum ls_primitive primitive);

static inline bool
ls_is_pure_primitive(enum ls_primitive primitive)
{
    return primitive != LS_NO_PRIMITIVE && primitive < LS_WARP_BARRIER;
}

LLVMValueRef ls_build_primitive(enum ls_primitive primitive, LLVMValueRef *arguments);
LLVMValueRef ls_build_axis(enum ls_primitive primitive, unsigned axis);
/* `arguments` are `count` values of any scalar type. */
LLVMValueRef ls_build_service(unsigned which, const LLVMValueRef *arguments, unsigned count);
/* The first argument of a call, which must be a constant below `limit`. */
unsigned ls_constant_argument(LLVMValueRef call, unsigned limit);

/* The address of a field of the frame, and its value. */
LLVMValueRef ls_build_frame_field(LLVMValueRef frame, size_t offset);
LLVMValueRef ls_build_frame_load(LLVMValueRef frame, size_t offset, LLVMTypeRef type);
#define LS_IN_FRAME(field) offsetof(struct ls_frame, field)

/* Calls of the frame's functions, for the back ends. `operands` are a service's last four. */
void ls_build_wait(LLVMValueRef frame, enum ls_wait kind);
LLVMValueRef ls_build_service_call(LLVMValueRef frame, LLVMValueRef which, LLVMValueRef lane,
                                   uint32_t site, const LLVMValueRef *operands);

#endif
