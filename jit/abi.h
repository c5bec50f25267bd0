/* abi.h: how runtime/exec and compiled kernels call each other.
 *
 * A *chunk* is the group of threads that one vector holds: a warp, or fewer when lanes cannot
 * observe one another. Lane l of chunk c is the thread at position c * width + l of a block whose
 * rows are `pitch` long. The pitch is the block's width, rounded up to whole chunks if rows are
 * padded. */
#ifndef LS_ABI_H
#define LS_ABI_H

#include "jit/services.h"

#include <stdint.h>

enum { LS_MAX_BLOCK_THREADS = 1024, LS_MAX_LANES = 128 };

/* Shared memory is readable and writable this far past both of its ends, so that a vector access
 * with one active lane inside needs no mask. */
enum { LS_SHARED_MARGIN = LS_MAX_LANES * 8 };

enum { LS_LINE_BYTES = 64 };

enum ls_schedule {
    LS_SCHEDULE_LOOPS,   /* one call runs a whole block */
    LS_SCHEDULE_FIBERS,  /* one call runs one warp, on a fiber of its own */
    LS_SCHEDULE_THREADS, /* the reference engine: one call runs one thread, on a fiber */
};

/* Services that only the compiler asks for. They follow those of the device library. */
enum ls_engine_service {
    LS_SERVICE_PROBE = 64, /* (address, bytes, is it a write?) before an access of a replay */
};

enum ls_wait {
    LS_WAIT_YIELD,
    LS_WAIT_BARRIER,
    LS_WAIT_GRID_BARRIER,
    /* The reference engine alone: the lanes of a warp meet at a numbered place. */
    LS_WAIT_MEET,
    LS_WAIT_BALLOT,
    LS_WAIT_SHUFFLE,
    LS_WAIT_FIRST_LANE,
    LS_WAIT_CALL,
    LS_WAIT_RETURN,
    /* Debuggable code alone: before the kernel returns, and after each other wait. */
    LS_WAIT_EXIT,
    LS_WAIT_WOKEN,
};

struct ls_warp_event;

/* Who may run: a thread that has a host thread to itself, or its scheduler. */
enum ls_turn { LS_TURN_OF_SCHEDULER, LS_TURN_OF_THREAD, LS_TURN_TO_END };

struct ls_frame {
    uint32_t block_id[3], block_dim[3], grid_dim[3];
    uint32_t chunk; /* the caller sets it for a fiber; loops keep it current, for fault reports */
    uint32_t sweep; /* for code that sweeps: how many blocks along x this call runs */
    uint32_t dynamic_shared_bytes;
    uint32_t cooperative;
    /* A store may pass the caches by if its address has none of these bits. */
    uint64_t unstreamed_bits;
    char *data;
    char *stack;
    uint64_t stack_bytes;
    uint64_t (*service)(struct ls_frame *frame, uint32_t which, uint32_t lane, uint32_t site,
                        uint64_t a, uint64_t b, uint64_t c, uint64_t d);
    void (*wait)(struct ls_frame *frame, uint32_t kind);
    /* Of code with probes (see probe.h). For a load it returns a taint for each lane. */
    const uint32_t *(*hear)(struct ls_frame *frame, const struct ls_warp_event *event);
    void *listening;
    /* The listener sets bit n to hear no more of the loads from shared object n that are aligned,
     * within it, and LS_EVENT_NO_SHARED_WRITE. Their values are defined. */
    uint64_t settled_objects;
    /* Where a warp on a fiber last waited, and with which lanes. `is_counting` says that the loop
     * there changes memory each time round. */
    uint32_t wait_site, is_counting;
    uint64_t waiting_lanes[2];
    /* The reference engine's cross-lane operations: operands in, result out. */
    uint32_t place;
    uint64_t exchange[2];
    _Atomic uint32_t *turn; /* an enum ls_turn; NULL for a plain fiber */
};

typedef void ls_entry(struct ls_frame *frame, const void *arguments, char *shared);

#define LS_ENTRY_SYMBOL "ls.entry"

#endif
