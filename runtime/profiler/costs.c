/* costs.c: see costs.h. */
#include "runtime/profiler/costs.h"

#include "base/util.h"

enum { PASS_BYTES = LS_BANK_COUNT * LS_BANK_BYTES };

/* By insertion, since most warps are in order already. Returns how many there are. */
static uint32_t
sort_addresses(struct ls_warp_access access, uint64_t sorted[LS_MAX_LANES])
{
    uint32_t count = 0;
    for (ls_lane_set left = access.lanes; left; count++) {
        uint64_t address = access.addresses[ls_take_lane(&left)];
        uint32_t place = count;
        for (; place > 0 && sorted[place - 1] > address; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = address;
    }
    return count;
}

/* Counts the aligned units that the accesses touch. `in_bank`, if given, gets them by bank too. */
static uint64_t
count_units(const uint64_t *sorted, uint32_t count, uint32_t bytes, uint32_t unit_bytes,
            uint32_t in_bank[LS_BANK_COUNT])
{
    int shift = __builtin_ctz(unit_bytes);
    uint64_t units = 0, next = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t first = ls_max(sorted[i] >> shift, next);
        next = ((sorted[i] + bytes - 1) >> shift) + 1;
        units += next - first;
        for (uint64_t unit = first; in_bank && unit < next; unit++)
            in_bank[unit % LS_BANK_COUNT]++;
    }
    return units;
}

struct ls_cost
ls_global_cost(struct ls_warp_access access)
{
    uint64_t sorted[LS_MAX_LANES];
    uint32_t count = sort_addresses(access, sorted), piece = access.profile->transaction_bytes;
    return (struct ls_cost){
        .requests = 1,
        .transactions = count_units(sorted, count, access.bytes, piece, NULL),
        .fewest = (count_units(sorted, count, access.bytes, 1, NULL) + piece - 1) / piece,
    };
}

/* Whether every active lane has the address of the lane at that distance, if that one is active. */
static bool
is_paired(struct ls_warp_access access, uint32_t distance)
{
    for (ls_lane_set left = access.lanes; left;) {
        uint32_t lane = ls_take_lane(&left), other = lane ^ distance;
        if (access.lanes >> other & 1 && access.addresses[other] != access.addresses[lane])
            return false;
    }
    return true;
}

/* A pass has room for a word in each bank, so wide accesses are served a part of the warp at a
 * time. NVIDIA's are twice as large for a load whose lanes go in pairs. */
static uint32_t
lanes_in_pass(struct ls_warp_access access)
{
    uint32_t lanes = (uint32_t)ls_max(PASS_BYTES / ls_max(access.bytes, LS_BANK_BYTES), 1);
    bool pairs = access.profile->vendor == LS_NVIDIA && !access.stores && lanes < LS_BANK_COUNT &&
                 (is_paired(access, 1) || is_paired(access, 2));
    return pairs ? 2 * lanes : lanes;
}

struct ls_cost
ls_shared_cost(struct ls_warp_access access)
{
    struct ls_cost cost = {.requests = 1};
    uint32_t width = lanes_in_pass(access);
    for (uint32_t first = 0; first < access.profile->warp_size; first += width) {
        struct ls_warp_access part = access;
        part.lanes &= ls_lanes_below(width) << first;
        uint64_t sorted[LS_MAX_LANES];
        uint32_t in_bank[LS_BANK_COUNT] = {0}, deepest = 0;
        count_units(sorted, sort_addresses(part, sorted), access.bytes, LS_BANK_BYTES, in_bank);
        for (int bank = 0; bank < LS_BANK_COUNT; bank++)
            deepest = (uint32_t)ls_max(deepest, in_bank[bank]);
        cost.transactions += deepest;
        cost.fewest += deepest > 0;
    }
    return cost;
}

uint32_t
ls_colliding_lanes(struct ls_warp_access access)
{
    uint64_t sorted[LS_MAX_LANES];
    uint32_t count = sort_addresses(access, sorted), colliding = 0;
    for (uint32_t i = 1; i < count; i++)
        colliding += sorted[i] == sorted[i - 1];
    return colliding;
}
