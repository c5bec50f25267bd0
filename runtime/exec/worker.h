/* worker.h: what the files of this folder share: a grid in progress, and a thread working on it. */
#ifndef LS_WORKER_H
#define LS_WORKER_H

#include "base/util.h"
#include "jit/code.h"
#include "runtime/exec/listener.h"
#include "runtime/exec/regions.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

/* All that is known of a fault. Its pointers stay valid in a forked copy of the process. */
struct ls_incident {
    enum ls_fault fault;
    bool has_place; /* the block and the chunk */
    uint32_t block_id[3];
    uint32_t chunk, lane;
    bool lane_known;
    uint32_t site;

    /* Of a wild access. */
    uintptr_t address;     /* 0 if the processor does not say */
    uint32_t access_bytes; /* 0 if unknown */
    bool writes;
    bool in_shared_guard;

    bool is_explained;  /* a listener has stopped the grid, and says why itself */
    const char *reason; /* of a trap or a bad free, or the text of an assertion */
    const char *file;   /* of an assertion, with its line */
    uint32_t line;
};

/* Warps that wait at one place in the same way. The first is the lowest. */
struct ls_waiters {
    uint32_t site;
    enum ls_wait kind;
    uint64_t threads;
    uint32_t block_id[3], chunk, lane;
    bool splits_warp; /* some warp has lanes that are elsewhere */
};

struct ls_run {
    const struct ls_grid *grid;
    const struct ls_code *code;
    uint64_t number, block_count;
    uint64_t deadline; /* by ls_now_ns; 0 if there is none */
    bool is_replay;    /* so it prints nothing */
    bool is_repeatable;
    uint64_t shuffle; /* the key to the order of blocks and warps; 0 leaves them in order */
    uint64_t rounds;  /* of warps, so far, in a shuffled run */
    const struct ls_listener *listener;
    void *listening; /* the listener's own, for this grid */

    struct ls_shares *blocks; /* those that no worker has taken */
    atomic_bool failed, printed;
    struct ls_incident incident; /* the first */

    /* The grid's barrier. Blocks that have finished count as arrived. */
    pthread_mutex_t barrier_lock;
    uint64_t arrived, finished;
    _Atomic uint64_t barriers_passed;

    /* Under that lock too (see hangs.c). */
    _Atomic uint32_t workers;
    uint32_t stuck_workers, waiter_count;
    uint64_t stuck_since;
    bool has_warned, was_alone;
    struct ls_waiters waiters[6];
    uint32_t workspace[4]; /* for code that makes such a barrier itself */
};

struct ls_named_barriers {
    struct ls_named_barrier {
        uint32_t phase, arrived, expected; /* the last two count warps */
        uint32_t votes, total;             /* of this phase so far, and of the one before */
    } named[LS_NAMED_BARRIERS];
    bool has_released;
};

/* A context that can be left and resumed. */
struct ls_context {
    void *stack_pointer;
    void *sanitizer_state;
    const void *stack;
    size_t stack_bytes;
};

/* A warp, or in the reference engine a thread; or a worker's whole share of a grid of loops. */
struct ls_fiber {
    struct ls_frame frame; /* first, so that compiled code's frame leads back here */
    struct ls_context context;
    struct ls_region *stack; /* NULL before it starts and after it ends */
    void (*body)(struct ls_fiber *fiber);
    char *shared;
    struct ls_named_barriers *barriers; /* its block's, unless that runs as loops */
    bool finished;
    enum ls_wait waits_for;

    /* The reference engine's: the places of the calls that it is in. */
    uint32_t *calls, call_count, call_capacity;
};

struct ls_worker {
    struct ls_run *run;
    struct ls_fiber *fiber; /* running now; NULL outside kernels */
    struct ls_context context;
    struct ls_region_store stacks, shared_memory;
    struct ls_region *signal_stack;
    struct ls_watch *watch;
    struct ls_incident incident; /* being put together */
    uint64_t services;           /* called so far */
    struct ls_message *messages; /* printf calls that have begun */
};

/* grid.c */

/* The calling thread's. A signal handler may read it. */
extern _Thread_local struct ls_worker ls_worker __attribute__((tls_model("initial-exec")));
/* This thread's part in a run. */
void ls_work_on(struct ls_run *run);
/* Calls `work` with this thread set up to run the kernel's code. */
void ls_work_with(struct ls_run *run, void (*work)(struct ls_run *run, void *context),
                  void *context);
void ls_fail_run(struct ls_run *run, const struct ls_incident *incident);
void ls_fail_for_memory(struct ls_run *run);

/* blocks.c */

void ls_run_blocks(struct ls_run *run);

/* What a warp is doing when it gives up the thread. */
enum ls_warp_state { LS_WARP_READY, LS_WARP_AT_BARRIER, LS_WARP_AT_GRID_BARRIER, LS_WARP_FINISHED };

enum ls_warp_state ls_state_of(const struct ls_fiber *fiber);

/* barriers.c */

uint32_t ls_arrive_at_named_barrier(uint32_t number, uint32_t threads, uint32_t votes, bool waits);
/* Once all warps have had a turn: has a barrier let any go since the last call? */
bool ls_named_barriers_advance(struct ls_named_barriers *all, uint32_t finished_warps);

/* threads.c: runs the lanes of one warp of the reference engine, until the warp as a whole waits.
 */
enum ls_warp_state ls_advance_lanes(struct ls_fiber *lanes, uint32_t count);
void ls_thread_wait(struct ls_frame *frame, uint32_t kind);

/* carriers.c: for debuggable code. A fiber that has a carrier has a `turn` in its frame. */

void ls_carriers_assign(struct ls_fiber *fibers, uint32_t count);
void ls_carrier_resume(struct ls_fiber *fiber);
void ls_carrier_release(struct ls_fiber *fiber);
void ls_debuggable_wait(struct ls_frame *frame, uint32_t kind);

/* fiber.c */

/* Runs the fiber until it suspends or ends; starts it if need be. A fault ends it. */
void ls_fiber_resume(struct ls_fiber *fiber);
void ls_fiber_suspend(struct ls_fiber *fiber);
/* Ends the current fiber and the run, with what the worker's incident says. */
_Noreturn void ls_fiber_fail(enum ls_fault fault);
/* Takes back the stack, whether or not the fiber has ended. */
void ls_fiber_discard(struct ls_fiber *fiber);

/* faults.c */

/* Together they make wild accesses end the kernel, not the process: the first before each grid, and
 * the second once on each thread. */
void ls_claim_faults(void);
void ls_catch_faults(void);
void ls_release_signal_stack(void);
/* Replays the faulting block, to learn the thread and the access. */
void ls_investigate(const struct ls_run *run, struct ls_incident *incident, struct ls_site *site);

/* watchdog.c */

/* Of a run that begins now. */
uint64_t ls_find_deadline(void);
/* Round this thread's part in a run, and at the thread's end. */
void ls_begin_watch(const struct ls_run *run);
void ls_end_watch(const struct ls_run *run);
void ls_release_watch(void);
/* For a signal handler. The reason is NULL if the thread's run may go on. */
bool ls_is_watchdog_signal(const siginfo_t *info);
const char *ls_reason_to_stop(void);

/* report.c */

void ls_report_hang(const struct ls_run *run, bool is_certain);
void ls_report(const struct ls_run *run, const struct ls_incident *incident, struct ls_site site);

/* services.c */

uint64_t ls_serve(struct ls_frame *frame, uint32_t which, uint32_t lane, uint32_t site, uint64_t a,
                  uint64_t b, uint64_t c, uint64_t d);

/* hangs.c */

/* One worker's vigil over its fibers. Zero is how it starts. */
struct ls_vigil {
    uint64_t due, fingerprint;
    uint32_t matches; /* rounds in a row with that fingerprint, in this look */
    bool is_stuck;
};

/* After each round in which all fibers have waited. If it returns true, show it each fiber and then
 * call ls_vigil_end. */
bool ls_vigil_begin(struct ls_vigil *vigil, uint64_t *fingerprint);
void ls_vigil_fiber(const struct ls_fiber *fiber, uint64_t *fingerprint);
/* Returns true if the worker has just become stuck; then give each fiber to ls_note_waiter. */
bool ls_vigil_end(struct ls_run *run, struct ls_vigil *vigil, uint64_t fingerprint);
void ls_note_waiter(struct ls_run *run, const struct ls_fiber *fiber);
void ls_vigil_reset(struct ls_run *run, struct ls_vigil *vigil);

/* listener.c */

/* Returns whether the listener wants the grid on one thread. */
bool ls_begin_listening(struct ls_run *run);
void ls_end_listening(const struct ls_run *run);
/* The fiber is the block's first, or the model of them all. */
void ls_listen_to_block(struct ls_run *run, struct ls_fiber *fiber);
void ls_leave_block(const struct ls_run *run, struct ls_fiber *fiber);

/* repeatable.c */

/* Returns whether the grid must stay on one thread. */
bool ls_begin_repeatable(struct ls_run *run);
/* A permutation of the numbers below `count`; with the key 0, the identity. */
uint64_t ls_shuffled(uint64_t key, uint64_t number, uint64_t count);
uint64_t ls_read_clock(void);

/* printf.c */

uint64_t ls_printf_serve(enum ls_service step, uint64_t message, uint64_t operand);
void ls_printf_discard(void);

#endif
