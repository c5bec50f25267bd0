/* ledger.h: what profiled processes leave for `lockstep profile`.
 *
 * The ledger is a file that the tool makes and every process maps. Records are appended, and
 * counted up in place, so a crash loses nothing. It lasts for one run and is no stored format. */
#ifndef LS_PROFILER_LEDGER_H
#define LS_PROFILER_LEDGER_H

#include "jit/probe.h"

#include <stdatomic.h>
#include <stddef.h>

#define LS_PROFILE_VARIABLE "LOCKSTEP_PROFILE_LEDGER"

enum { LS_LEDGER_BYTES = 1 << 30, LS_MAX_SPANS = 200000 };

struct ls_ledger {
    char version[32]; /* the tool's, which the runtime must share */
    _Atomic uint64_t used, spans;
    atomic_bool is_incomplete; /* some counts found no room */
    _Alignas(16) char records[];
};

enum ls_record_kind { LS_RECORD_UNFINISHED, LS_RECORD_KERNEL, LS_RECORD_LINE, LS_RECORD_SPAN };

struct ls_record {
    _Atomic uint32_t kind;
    uint32_t bytes;
    uint64_t kernel; /* of a line or a kernel's span: the place of its record in `records` */
};

/* A kernel, launched with one shape of block and one amount of shared memory. */
struct ls_kernel_record {
    struct ls_record head;
    char architecture[16];
    uint32_t block[3], shared_bytes;
    _Atomic uint64_t launches, blocks;
    char name[];
};

enum ls_traffic {
    LS_GLOBAL_LOADS,
    LS_GLOBAL_STORES,
    LS_SHARED_LOADS,
    LS_SHARED_STORES,
    LS_TRAFFIC_COUNT
};

/* A request is one warp's access. In shared memory, a transaction is one pass over the banks. */
struct ls_cost {
    uint64_t requests, transactions, fewest;
};

struct ls_counts {
    uint64_t instructions,
        lane_instructions; /* counted once for a warp, and for each active lane */
    uint64_t barriers;
    uint64_t atomics, colliding_atomics; /* lanes; and those whose address a lower lane has too */
    struct ls_cost traffic[LS_TRAFFIC_COUNT];
};

/* One warp's access, to draw. It has no lanes if there was none. */
struct ls_sample {
    ls_lane_set lanes;
    struct ls_cost cost;
    uint64_t block_number;
    uint32_t block[3], warp, bytes;
    enum ls_traffic traffic;
    uint64_t addresses[LS_MAX_LANES]; /* in shared memory, offsets */
};

struct ls_line_record {
    struct ls_record head;
    struct ls_counts counts;
    struct ls_sample worst[2]; /* in global and in shared memory */
    uint32_t line;
    char file[]; /* as the compiler was given it, and then the folder in which that ran */
};

enum ls_span_kind {
    LS_SPAN_KERNEL,
    LS_SPAN_COPY_TO_DEVICE,
    LS_SPAN_COPY_TO_HOST,
    LS_SPAN_COPY_ON_DEVICE,
    LS_SPAN_FILL,
};

struct ls_span_record {
    struct ls_record head;
    int64_t begin_ns, end_ns;
    uint64_t stream, bytes;
    uint32_t kind, process, device, grid[3];
};

static inline bool
ls_is_shared_traffic(enum ls_traffic traffic)
{
    return traffic >= LS_SHARED_LOADS;
}

static inline void
ls_add_cost(struct ls_cost *sum, struct ls_cost more)
{
    sum->requests += more.requests;
    sum->transactions += more.transactions;
    sum->fewest += more.fewest;
}

static inline void
ls_add_counts(struct ls_counts *sum, const struct ls_counts *more)
{
    sum->instructions += more->instructions;
    sum->lane_instructions += more->lane_instructions;
    sum->barriers += more->barriers;
    sum->atomics += more->atomics;
    sum->colliding_atomics += more->colliding_atomics;
    for (int i = 0; i < LS_TRAFFIC_COUNT; i++)
        ls_add_cost(&sum->traffic[i], more->traffic[i]);
}

/* The most wasteful, and of those the earliest in the grid, so that every run draws the same. */
static inline bool
ls_is_worse(struct ls_cost cost, uint64_t block_number, uint32_t warp, const struct ls_sample *than)
{
    uint64_t waste = cost.transactions - cost.fewest;
    uint64_t other = than->cost.transactions - than->cost.fewest;
    if (!than->lanes || waste != other)
        return !than->lanes || waste > other;
    return block_number != than->block_number ? block_number < than->block_number
                                              : warp < than->warp;
}

static inline void
ls_keep_worse(struct ls_sample *worst, const struct ls_sample *sample)
{
    if (sample->lanes && ls_is_worse(sample->cost, sample->block_number, sample->warp, worst))
        *worst = *sample;
}

/* ledger.c: the runtime's side. */

/* Maps the ledger that the environment names. False if there is none, or it cannot be used. */
bool ls_ledger_open(void);

/* A record of zeros, to fill in and then publish. NULL if the ledger is full. */
void *ls_ledger_reserve(size_t bytes);
void ls_ledger_publish(struct ls_record *record, enum ls_record_kind kind);
uint64_t ls_ledger_place(const void *record);

/* Whether the timeline has room for one more. */
bool ls_ledger_takes_span(void);
void ls_ledger_lose_counts(void);

#endif
