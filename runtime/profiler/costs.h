/* costs.h: what one warp's access would cost on a GPU. docs/profiling.md states the model. */
#ifndef LS_PROFILER_COSTS_H
#define LS_PROFILER_COSTS_H

#include "base/profile.h"
#include "runtime/profiler/ledger.h"

enum { LS_BANK_COUNT = 32, LS_BANK_BYTES = 4 };

struct ls_warp_access {
    const struct ls_profile *profile;
    const uint64_t *addresses; /* by lane */
    ls_lane_set lanes;
    uint32_t bytes;
    bool stores;
};

struct ls_cost ls_global_cost(struct ls_warp_access access);
struct ls_cost ls_shared_cost(struct ls_warp_access access);

/* The lanes that have the address of a lower one. */
uint32_t ls_colliding_lanes(struct ls_warp_access access);

#endif
