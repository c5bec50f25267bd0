/* threads.h: what the checker keeps of a running kernel: the launch, its blocks and their warps.
 *
 * Each block counts time. A warp's time moves on whenever it synchronizes, and an access is stamped
 * with it. So "before the last barrier" and "before this warp's last fence" are comparisons. */
#ifndef LS_THREADS_H
#define LS_THREADS_H

#include "runtime/check/areas.h"
#include "runtime/core/observer.h"
#include "runtime/exec/listener.h"

#include <string.h>

/* The releases that a warp has acquired: for a few flags, those up to a position; and for all flags
 * those up to `horizon`, which takes over when there are too many. */
struct ls_knowledge {
    uint64_t horizon;
    uint32_t count;
    struct {
        const void *flag;
        uint64_t position;
    } flags[8];
};

struct ls_warp {
    uint32_t time, barriers, grid_barriers;
    uint32_t synced_at;               /* when all its lanes last met */
    uint32_t lanes_met[LS_MAX_LANES]; /* when each last met some of the others */
    bool has_met_in_part;             /* or else those are garbage */
    uint32_t fenced[2];               /* when, for the block and for the device */
    struct ls_knowledge knowledge;
    struct ls_wrong_mask {
        uint32_t probe, lane;
        ls_lane_set named, active;
        ls_lane_set missing, gone_on; /* those of the missing that were seen since */
    } mask;
    ls_lane_set waiting;       /* lanes last seen at a mask that names others too */
    ls_lane_set meeting_apart; /* lanes that have all come to one mask, at different places */
    ls_lane_set passed;        /* the last barrier, if not all have yet */
    uint32_t barrier_probe;
    uint8_t *private_states; /* of the stack */
    size_t private_bytes;
    uint32_t tainted_by; /* as an area's */
};

/* The first read of an undefined value by a probe. */
struct ls_taint_source {
    atomic_bool is_known;
    uint32_t parent; /* the probe that read it before it was stored there; 0 if none did */
    struct ls_bounds {
        struct ls_area *area;
        const struct ls_probed_object *object;
        enum ls_memory_space space;
        uint64_t base, size; /* the bounds that an access must keep to */
    } bounds;
    uint64_t address;
    uint8_t state;
};

struct ls_launch_state {
    const struct ls_code *code;
    const struct ls_grid *grid;
    uintptr_t workspace, workspace_bytes;
    uint32_t threads, warps;
    uint64_t blocks;
    bool signals;         /* it has fences, or waits for flags */
    bool writes_anywhere; /* not only to the areas that have its moment in `written_in` */
    bool is_lockstep;     /* the lanes of a warp are promised to run in step */
    _Atomic(struct ls_area *) *last_areas, *unwritten_areas; /* by probe */
    struct ls_taint_source *sources;                         /* by probe */

    pthread_mutex_t lock;
    struct ls_phase phase;
    uint64_t horizon, first_moment;
    uint32_t grid_barriers;
};

struct ls_block_state {
    struct ls_launch_state *launch;
    const struct ls_probe *probes;
    uint32_t width;
    struct ls_heard_block heard;
    uint64_t base;    /* its first moment */
    uint64_t horizon; /* of its phase */
    uint64_t phase_first, phase_end;
    uint32_t now, floor; /* times below the floor are before the last barrier */
    uint32_t barriers, grid_barriers;
    uint32_t fenced[2], fenced_before_barrier[2];
    bool has_knowledge, awaits_lanes;
    uint64_t tried_objects;        /* for settling, since the last barrier */
    ls_taint taints[LS_MAX_LANES]; /* the answer to a load */
    struct ls_area shared;
    struct ls_verdict verdict;
    struct ls_block_state *next_spare;
    struct ls_warp warps[LS_MAX_BLOCK_THREADS / 32];
};

struct ls_standpoint {
    uint64_t moment, horizon;
    uint64_t base, floor; /* of its block */
};

/* An access by a warp, a copy, a fill or the host. */
struct ls_actor {
    struct ls_standpoint now;
    uint64_t recent; /* a page need not note the access if it has noted one from this moment on */
    uint32_t first_thread; /* of the warp */
    uint32_t who;          /* without the thread */
    uint32_t bytes;        /* of each lane */
    bool writes;

    struct ls_block_state *block; /* NULL outside kernels */
    const struct ls_warp_event *event;
    const struct ls_probe *probe;
    const struct ls_frame *frame;
    const struct ls_phase *phase; /* the host's has the host's queue, and a stack */
    struct ls_verdict *verdict;
};

static inline uint32_t
ls_needed_alignment(const struct ls_probe *probe)
{
    enum { WIDEST_ACCESS = 16 };
    return (uint32_t)ls_min(probe->alignment, WIDEST_ACCESS);
}

static inline struct ls_actor
ls_actor_of(struct ls_block_state *block, const struct ls_frame *frame,
            const struct ls_warp_event *event)
{
    const struct ls_probe *probe = &block->probes[event->probe];
    uint32_t who =
        event->probe >> (32 - LS_WHO_PROBE_SHIFT) ? 0 : event->probe << LS_WHO_PROBE_SHIFT;
    if (probe->flags & LS_PROBE_IS_ATOMIC)
        who |= probe->scope == LS_SCOPE_BLOCK ? LS_WHO_NARROW : LS_WHO_ATOMIC;
    else if (probe->flags & LS_PROBE_IS_VOLATILE)
        who |= LS_WHO_VOLATILE;
    return (struct ls_actor){
        .now = {block->base + block->warps[event->warp].time, block->horizon, block->base,
                block->floor},
        .recent = block->phase_first,
        .first_thread = event->warp * block->width,
        .who = who,
        .bytes = probe->bytes,
        .writes = probe->kind != LS_PROBE_LOAD,
        .block = block,
        .event = event,
        .probe = probe,
        .frame = frame,
        .phase = &block->launch->phase,
        .verdict = &block->verdict,
    };
}

/* accesses.c */

const ls_taint *ls_check_access(struct ls_block_state *block, struct ls_frame *frame,
                                const struct ls_warp_event *event);

struct ls_bounds ls_bounds_of(const struct ls_actor *actor, uint32_t lane);
void ls_declare_private(const struct ls_actor *actor);

/* attendance.c */

void ls_check_masks(struct ls_block_state *block, const struct ls_warp_event *event);
/* After a barrier. Returns false if these lanes only follow others of their warp past it. */
bool ls_check_arrivals(struct ls_block_state *block, const struct ls_warp_event *event);
/* At the end of the block. */
void ls_give_up_on_lanes(struct ls_block_state *block);

static inline ls_lane_set
ls_lanes_of_warp(const struct ls_block_state *block, uint32_t warp)
{
    return ls_lanes_below(
        (uint32_t)ls_min(block->width, block->launch->threads - warp * block->width));
}

/* runs.c */

/* Checks and records the lanes of a warp as far as they are aligned, within bounds and
 * defined, and returns the rest. */
ls_lane_set ls_check_runs(const struct ls_actor *actor, const struct ls_bounds *bounds);
/* These look only for races: of one lane, and of a copy or a fill. */
void ls_race_lane(const struct ls_actor *actor, struct ls_area *area, uint64_t address,
                  uint32_t lane);
void ls_race_range(const struct ls_actor *actor, struct ls_area *area, uint64_t address,
                   uint64_t bytes);

/* readers.c: checks and records a load, unless anything about it is out of the ordinary. */
bool ls_read_unwritten(struct ls_block_state *block, const struct ls_warp_event *event,
                       struct ls_area *area);

/* races.c */

/* Checks a byte that the host touches, and returns whether that is a race. */
bool ls_race_host(const struct ls_actor *actor, struct ls_area *area, uint64_t address);

/* signals.c: order that threads make themselves, with fences and flags. */

void ls_signals_reset(void);
void ls_signal_release(struct ls_block_state *block, uint32_t warp, uint64_t address);
void ls_signal_acquire(struct ls_block_state *block, uint32_t warp, uint64_t address);
void ls_signal_share(struct ls_block_state *block);
/* Whether the warp has acquired a release that came after the access. */
bool ls_signal_orders(const struct ls_block_state *block, uint32_t warp, struct ls_record access,
                      uint32_t width);

/* undefined.c */

static inline bool
ls_are_defined(const uint8_t *states, uint64_t count)
{
    static const uint8_t defined[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    _Static_assert(LS_DEFINED == 1, "as in the table");
    if (count == 4)
        return memcmp(states, defined, 4) == 0;
    for (; count >= sizeof defined; count -= sizeof defined, states += sizeof defined)
        if (memcmp(states, defined, sizeof defined) != 0)
            return false;
    while (count > 0 && states[count - 1] == LS_DEFINED)
        count--;
    return count == 0;
}

static inline __attribute__((always_inline)) bool
ls_is_defined(const struct ls_area *area, uint64_t address, uint64_t bytes)
{
    if (atomic_load_explicit(&area->is_defined, memory_order_relaxed))
        return true;
    uint64_t offset = address - area->start, end = offset + bytes;
    for (uint64_t next; offset < end; offset = next) {
        next = ls_end_of_piece(offset, end);
        if (atomic_load_explicit(&area->pages[offset / LS_PAGE_BYTES].is_defined,
                                 memory_order_acquire))
            continue;
        if (!ls_are_defined(area->states + offset, next - offset))
            return false;
    }
    return true;
}

/* Before a phase touches an area: opens it, and finds out what the host has written. */
void ls_prepare_area(const struct ls_actor *actor, struct ls_area *area);
/* Notes it if a whole page is defined, so that its bytes need not be looked at. */
void ls_settle_page(struct ls_area *area, uint64_t number);
void ls_define_range(struct ls_area *area, uint64_t address, uint64_t bytes);
/* `from` is NULL for the program's own memory. */
void ls_copy_definedness(struct ls_area *to, uint64_t to_address, struct ls_area *from,
                         uint64_t from_address, uint64_t bytes);
/* The states of some bytes, to be read or changed one by one. */
uint8_t *ls_states_at(struct ls_area *area, uint64_t address, uint64_t bytes);
/* A lane's access to bytes with these states. A load returns its taint. */
ls_taint ls_touch_states(const struct ls_actor *actor, const struct ls_bounds *bounds,
                         uint32_t lane, uint8_t *states);

/* explain.c: a function for each thing that can be found. */

void ls_explain_bounds(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                       bool stops);
void ls_explain_freed(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                      bool stops);
void ls_explain_host_pointer(const struct ls_actor *actor, uint32_t lane);
void ls_explain_alignment(const struct ls_actor *actor, const struct ls_bounds *bounds,
                          uint32_t lane, uint32_t alignment);
void ls_explain_undefined(const struct ls_actor *actor, uint32_t lane, ls_taint taint,
                          const char *what);
void ls_explain_barrier(struct ls_block_state *block, uint32_t warp, uint32_t probe,
                        ls_lane_set passed);
void ls_explain_mask(struct ls_block_state *block, uint32_t warp, const struct ls_wrong_mask *mask);

void ls_explain_hang(const struct ls_phase *phase, const struct ls_hang *hang);

/* explain_race.c */

struct ls_race {
    const struct ls_area *area;
    uint64_t address;
    uint32_t lane;
    struct ls_record other;
    const struct ls_phase *other_phase;
    bool other_writes;
};

bool ls_race_is_known(const struct ls_actor *actor, const struct ls_race *race);
void ls_explain_race(const struct ls_actor *actor, const struct ls_race *race);

/* explain_host.c */

void ls_explain_host_access(const struct ls_area *area, uint64_t address, bool writes,
                            const struct ls_stack *stack);
void ls_explain_refusal(uint64_t address, size_t bytes, enum ls_memory_use use);
void ls_explain_leak(const struct ls_area *area);

/* Notes that several findings have. */
void ls_note_area(struct ls_finding *finding, const struct ls_area *area, uint64_t address,
                  const char *lead);

/* kernels.c */

extern const struct ls_listener ls_check_listener;
/* After a fault a program cannot free its memory. */
extern atomic_bool ls_check_has_faulted;

#endif
