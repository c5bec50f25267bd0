/* code.h: a compiled kernel, as runtime/exec sees it. */
#ifndef LS_CODE_H
#define LS_CODE_H

#include "base/source.h"
#include "jit/abi.h"
#include "jit/jit.h"
#include "jit/probe.h"

/* Machine code from `offset` bytes after the entry point belongs to `site`. */
struct ls_code_row {
    int32_t offset;
    uint32_t site;
};

struct ls_code {
    ls_entry *entry;
    uint64_t serial; /* no other code in this process has had it */
    struct ls_program *program;
    const struct ls_kernel_info *kernel;
    enum ls_schedule schedule;
    uint32_t width, warp_size;
    uint32_t largest_gang;   /* so many chunks from the frame's on may be running */
    uint32_t streamed_bytes; /* what each thread moves, if its stores can pass the caches by */
    bool padded_rows;
    bool sweeps;           /* one call runs several blocks, row by row */
    bool small_grid;       /* it assumes fewer than 2^31 threads along each axis */
    bool debuggable;       /* see jit/debug */
    bool polls;            /* it may wait for other blocks */
    bool grows_stack;      /* it has calls or dynamic arrays, so its stack has no fixed bound */
    uint32_t shared_bytes; /* static; dynamic shared memory starts here */
    uint64_t stack_bytes;  /* a bound on the frames of all its functions together */
    const struct ls_site *sites;
    const struct ls_code_row *rows;
    const struct ls_probe *probes;
    const struct ls_probed_object *objects;
    uint32_t site_count, row_count, probe_count;
};

/* The pitch of abi.h, for a block whose rows have so many threads. */
static inline uint32_t
ls_row_pitch(const struct ls_code *code, uint32_t threads)
{
    return code->padded_rows ? (threads + code->width - 1) / code->width * code->width : threads;
}

enum ls_code_kind {
    LS_CODE_ANY_GRID, /* without the assumption of `small_grid` */
    LS_CODE_PROBED,   /* announces each access, lane by lane */
};

/* How the programs that are opened from now on are compiled: with which probes, and whether each
 * warp has a fiber. Probes bring the vector engine. Call them before there are other threads. */
void ls_jit_set_probing(enum ls_probing probing);
void ls_jit_set_warp_fibers(void);

/* The same kernel, compiled another way. */
bool ls_code_sibling(const struct ls_code *code, enum ls_code_kind kind,
                     const struct ls_code **sibling, struct ls_jit_error *error);

bool ls_code_holds(const struct ls_code *code, uintptr_t address);

/* The site of the instruction at `address`; 0 if it is not in this code. */
uint32_t ls_code_site(const struct ls_code *code, uintptr_t address);

#endif
