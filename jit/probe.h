/* probe.h: how instrumented code tells a listener what a warp does, in one call for all its lanes.
 *
 * A *probe* is a place in the code, described by a table that comes with it. An *event* is a warp
 * passing one. Instrumented code always runs at the full warp width, so lane l of warp w is thread
 * w * warp size + l of its block. Nothing here depends on the vendor or on who listens. */
#ifndef LS_PROBE_H
#define LS_PROBE_H

#include "jit/abi.h"

#include <stdbool.h>

enum ls_probing {
    LS_PROBING_NONE,
    /* Before the optimiser: every access that the source makes, and the flow of undefined values.
     */
    LS_PROBING_SOURCE,
    /* After it: what a GPU would execute. */
    LS_PROBING_OPTIMIZED,
};

enum ls_probe_kind {
    /* Just before an access. */
    LS_PROBE_LOAD,
    LS_PROBE_STORE,
    LS_PROBE_EXCHANGE, /* an atomic one */
    LS_PROBE_UPDATE,   /* any other atomic read-modify-write */

    /* Just after the warp has passed. */
    LS_PROBE_FENCE,
    LS_PROBE_WARP_SYNC, /* a warp barrier, a vote or a shuffle */
    LS_PROBE_BARRIER,
    LS_PROBE_GRID_BARRIER,

    /* One lane passes these for its warp, before and after a barrier that counts its threads. The
     * barrier's number is in `values`, and `addresses` says whether the warp has waited. */
    LS_PROBE_ARRIVE,
    LS_PROBE_DEPART,

    /* Only with LS_PROBING_OPTIMIZED. */
    LS_PROBE_LINE, /* `bytes` instructions of one source line follow, with no branch among them */

    /* Only with LS_PROBING_SOURCE. */
    LS_PROBE_OBSERVED,    /* after an atomic or volatile read whose result is used */
    LS_PROBE_NAMED_LANES, /* the mask of a _sync function: in `values`, and above 64 `addresses` */
    LS_PROBE_DECLARE,     /* a private object begins its life, undefined */
    LS_PROBE_UNSET,       /* never passed: a read of a variable that has no value yet */
    LS_PROBE_WRITES_THROUGH, /* never passed: a pointer that global memory may be written through */
    LS_PROBE_BRANCH_ON,      /* these three are passed only if some lane's value is undefined */
    LS_PROBE_ADDRESS_FROM,
    LS_PROBE_HAND_OVER, /* to printf, a vote, or anything else that cannot carry a taint */
};

enum ls_memory_space {
    LS_MEMORY_SPACE_UNKNOWN,
    LS_MEMORY_SPACE_GLOBAL,
    LS_MEMORY_SPACE_CONSTANT,
    LS_MEMORY_SPACE_SHARED,
    LS_MEMORY_SPACE_PRIVATE,
    LS_MEMORY_SPACE_ARGUMENT, /* a structure that the kernel takes by value */
};

enum ls_scope { LS_SCOPE_BLOCK, LS_SCOPE_DEVICE, LS_SCOPE_SYSTEM };

enum ls_probe_flag {
    LS_PROBE_IS_ATOMIC = 1,
    LS_PROBE_IS_VOLATILE = 2,
    LS_PROBE_ACQUIRES = 4,
    LS_PROBE_RELEASES = 8,
    LS_PROBE_IN_LIBRARY = 16, /* so it may read the runtime's own descriptors */
};

struct ls_probe {
    uint8_t kind, flags;
    uint8_t space; /* if the compiler knows it */
    uint8_t scope; /* of a fence or an atomic */
    uint32_t site;
    uint32_t bytes, alignment; /* of each lane's access; the alignment is what the source states */
    uint32_t object; /* of LS_PROBE_DECLARE and LS_PROBE_UNSET; of LS_PROBE_WRITES_THROUGH, the
                        pointer's offset among the arguments */
};

#define LS_UNKNOWN_POINTER UINT32_MAX

/* A variable that pointers derive from. Object 0 stands for all that the compiler cannot see. */
struct ls_probed_object {
    char name[48];  /* may be empty */
    uint64_t bytes; /* LS_UNSIZED for dynamic shared memory, and arrays of a variable size */
    uint32_t space, site;
};

#define LS_UNSIZED UINT64_MAX

/* What is undefined in a value; 0 if nothing. The upper half is the number of the probe at which
 * it was read. A value that has only been copied since then has LS_TAINT_COPIED, and a bit for each
 * of its bytes that is defined. */
typedef uint32_t ls_taint;
enum { LS_TAINT_DEFINED_BYTES = 0xff, LS_TAINT_COPIED = 0x100, LS_TAINT_SHIFT = 16 };
enum { LS_MAX_TAINT_SOURCE = 0xffff }; /* it stands for all later probes too */

typedef unsigned __int128 ls_lane_set;

enum ls_event_flag {
    LS_EVENT_ONE_ORIGIN = 1, /* only the first of `origins` and of `objects` is set */
    LS_EVENT_HAS_TAINTS = 2,
    LS_EVENT_NO_SHARED_WRITE = 4, /* no thread makes one between the barriers around this load */
};

/* Arrays are indexed by lane. Idle lanes, and arrays that the kind has no use for, hold garbage. */
struct ls_warp_event {
    ls_lane_set active;
    /* The lanes whose address is `bytes` above that of the lane before, and those with the same. */
    ls_lane_set follows, repeats;
    uint32_t probe, warp, flags;
    _Alignas(64) uint64_t addresses[LS_MAX_LANES];
    /* The rest only with LS_PROBING_SOURCE. */
    uint64_t origins[LS_MAX_LANES]; /* the pointer that the address derives from */
    uint32_t objects[LS_MAX_LANES]; /* the variable that starts there, if one is known to */
    uint64_t values[LS_MAX_LANES];  /* that a store of at most 8 bytes writes */
    ls_taint taints[LS_MAX_LANES];  /* of what is written or used */
};

static inline bool
ls_probe_is_access(const struct ls_probe *probe)
{
    return probe->kind <= LS_PROBE_UPDATE;
}

static inline bool
ls_probe_is_use(const struct ls_probe *probe)
{
    return probe->kind >= LS_PROBE_BRANCH_ON;
}

/* The set must not be empty. */
static inline uint32_t
ls_lowest_lane(ls_lane_set lanes)
{
    return (uint32_t)((uint64_t)lanes ? __builtin_ctzll((uint64_t)lanes)
                                      : 64 + __builtin_ctzll((uint64_t)(lanes >> 64)));
}

static inline uint32_t
ls_count_lanes(ls_lane_set lanes)
{
    return (uint32_t)(__builtin_popcountll((uint64_t)lanes) +
                      __builtin_popcountll((uint64_t)(lanes >> 64)));
}

static inline ls_lane_set
ls_lanes_below(uint32_t count)
{
    return count < LS_MAX_LANES ? ((ls_lane_set)1 << count) - 1 : ~(ls_lane_set)0;
}

/* Takes the lowest lane out of the set: `for (left = lanes; left;) lane = ls_take_lane(&left);` */
static inline uint32_t
ls_take_lane(ls_lane_set *lanes)
{
    uint32_t lane = ls_lowest_lane(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

#endif
