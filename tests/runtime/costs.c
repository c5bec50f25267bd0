/* costs.c: the profiler's model of a warp's access, against what Nsight Compute counted on an H100.
 */
#include "runtime/profiler/costs.h"

#include <criterion/criterion.h>

/* Lane l, if it is one of `lanes`, accesses element first + l % period / group * stride. */
static const struct measurement {
    uint32_t bytes, lanes, first, period, group, stride;
    uint64_t sectors, load_passes, load_conflicts, store_passes, store_conflicts;
} measurements[] = {
    {1, ~0U, 1, 32, 1, 1, 2, 1, 0, 1, 0},        {1, ~0U, 0, 32, 1, 32, 32, 8, 7, 8, 7},
    {4, ~0U, 0, 32, 1, 0, 1, 1, 0, 1, 0},        {4, ~0U, 1, 32, 1, 1, 5, 1, 0, 1, 0},
    {4, ~0U, 0, 32, 1, 2, 8, 2, 1, 2, 1},        {4, ~0U, 0, 32, 2, 16, 16, 8, 7, 8, 7},
    {8, ~0U, 0, 32, 1, 0, 1, 1, 0, 2, 0},        {8, ~0U, 0, 32, 1, 2, 16, 4, 2, 4, 2},
    {8, ~0U, 0, 8, 1, 1, 2, 2, 0, 2, 0},         {8, 0xffff, 0, 32, 1, 1, 4, 1, 0, 1, 0},
    {8, 0x55555555, 0, 32, 1, 1, 8, 2, 1, 2, 0}, {8, ~0U, 0, 32, 2, 16, 16, 16, 15, 16, 14},
    {16, ~0U, 1, 32, 1, 1, 17, 4, 0, 4, 0},      {16, ~0U, 0, 32, 2, 1, 8, 2, 0, 4, 0},
    {16, 0xffff, 0, 32, 1, 1, 8, 2, 0, 2, 0},    {16, ~0U, 0, 32, 1, 32, 32, 32, 28, 32, 28},
};

Test(costs, equal_those_measured_on_an_h100)
{
    for (size_t i = 0; i < sizeof measurements / sizeof *measurements; i++) {
        const struct measurement *row = &measurements[i];
        uint64_t addresses[32];
        for (uint64_t lane = 0; lane < 32; lane++)
            addresses[lane] =
                (row->first + lane % row->period / row->group * row->stride) * row->bytes;
        struct ls_warp_access access = {ls_profile_find("sm_80"), addresses, row->lanes, row->bytes,
                                        false};
        struct ls_cost load = ls_shared_cost(access);
        access.stores = true;
        struct ls_cost store = ls_shared_cost(access);
        cr_expect_eq(ls_global_cost(access).transactions, row->sectors, "row %zu", i);
        cr_expect_eq(load.transactions, row->load_passes, "row %zu", i);
        cr_expect_eq(load.transactions - load.fewest, row->load_conflicts, "row %zu", i);
        cr_expect_eq(store.transactions, row->store_passes, "row %zu", i);
        cr_expect_eq(store.transactions - store.fewest, row->store_conflicts, "row %zu", i);
    }
}
