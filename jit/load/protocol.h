/* protocol.h: what the runtime asks of the compiler process, in the format of wire.h.
 *
 * The runtime starts lockstep-jit with a control socket as its standard input. For each request it
 * sends one new socket over that, and the compiler forks a child to serve it.
 *
 * request:     bytes struct ls_options, string kernel, string library folder, bytes module
 * reply:       number enum ls_jit_code, then a string with the error or bytes with the result
 *
 * description: bytes bitcode, which stands for the module from now on if that is PTX
 *              number PTX's target
 *              count kernels   {string name, display name; bytes struct ls_argument[];
 *                               number argument bytes, alignment, shared bytes, max threads,
 *                               required block[3]}
 *              count variables {string name; number offset, size, constant space?}
 *              number data bytes, alignment
 *              bytes struct ls_data_pointer[]
 *              count pieces    {number offset; bytes first value}
 * measure:     number shared bytes, of a kernel for which the description says LS_UNMEASURED
 * code:        bytes struct ls_code_facts, object file
 *              count sites     {string file, folder; number line, column}
 *              bytes struct ls_code_row[], struct ls_probe[], struct ls_probed_object[]
 */
#ifndef LS_PROTOCOL_H
#define LS_PROTOCOL_H

#include "jit/code.h"

#define LS_UNMEASURED UINT32_MAX

enum ls_instruction_set { LS_ISA_BASELINE, LS_ISA_AVX2, LS_ISA_AVX512 };

/* It has no padding, because its bytes are part of the cache key. */
struct ls_options {
    uint32_t describe; /* the module, or measure the kernel if one is named; compile nothing */
    uint32_t warp_size;
    uint32_t architecture; /* the gfx number, read as hexadecimal */
    uint32_t instruction_set;
    uint32_t block[3]; /* 0 where the code must accept any size; then any grid too */
    uint32_t reference;
    uint32_t debuggable;  /* only with `reference` */
    uint32_t probed;      /* for the replay of a fault */
    uint32_t probing;     /* enum ls_probing */
    uint32_t warp_fibers; /* each warp on a fiber, so that the runtime chooses their order */
    uint32_t tuning;      /* see base/tuning.h */
};

/* At `offset`, the data segment holds the address of its own byte `target`. */
struct ls_data_pointer {
    uint64_t offset, target;
};

struct ls_code_facts {
    uint64_t stack_bytes;
    uint32_t schedule, width, padded_rows, sweeps, polls, grows_stack, shared_bytes;
    uint32_t largest_gang, streamed_bytes;
};

static inline uint32_t
ls_vector_bits(enum ls_instruction_set set)
{
    return 128u << set;
}

static inline uint32_t
ls_vector_registers(enum ls_instruction_set set)
{
    return set == LS_ISA_AVX512 ? 32 : 16;
}

#endif
