/* repeatable.c: runs of a grid that are the same every time, in order or shuffled by a seed.
 *
 * One thread then runs all blocks, and nothing that it decides depends on the time. */
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

/* What a reading of a kernel's clock counts for. */
enum { CLOCK_STEP_NANOSECONDS = 100 };

static bool is_repeatable, is_shuffled;
static uint64_t seed;

void
ls_exec_make_repeatable(const uint64_t *shuffle_seed)
{
    is_repeatable = true;
    is_shuffled = shuffle_seed != NULL;
    if (is_shuffled) {
        seed = *shuffle_seed;
        ls_jit_set_warp_fibers();
    }
}

bool
ls_begin_repeatable(struct ls_run *run)
{
    static _Atomic uint64_t grids;
    run->is_repeatable = is_repeatable;
    if (is_shuffled)
        run->shuffle = ls_scramble(~seed, atomic_fetch_add(&grids, 1)) | 1;
    return is_repeatable;
}

/* Each step permutes the numbers of so many bits, and is repeated until the result is in range. */
uint64_t
ls_shuffled(uint64_t key, uint64_t number, uint64_t count)
{
    if (!key || count < 2)
        return number;
    int bits = 64 - __builtin_clzll(count - 1);
    uint64_t mask = UINT64_MAX >> (64 - bits);
    do
        for (uint64_t round = 0; round < 3; round++) {
            uint64_t random = ls_scramble(key, round);
            number = (number * (random | 1) + (random >> 32)) & mask;
            number ^= number >> (bits + 1) / 2;
        }
    while (number >= count);
    return number;
}

uint64_t
ls_read_clock(void)
{
    static _Atomic uint64_t readings;
    return is_repeatable ? (atomic_fetch_add(&readings, 1) + 1) * CLOCK_STEP_NANOSECONDS
                         : (uint64_t)ls_now_ns();
}
