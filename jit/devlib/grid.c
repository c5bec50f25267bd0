/* grid.c: cooperative groups of a whole grid, and of the grids of a launch on several devices. */
#include "jit/devlib/devlib.h"

uint32_t __ockl_grid_is_valid(void) { return ls_is_cooperative(); }
void __ockl_grid_sync(void) { ls_grid_barrier(); }

HELPER uint64_t block_threads(void) { return ls_block_dim(0) * ls_block_dim(1) * ls_block_dim(2); }

HELPER uint64_t rank_in_grid(void)
{
    uint64_t row = (uint64_t)ls_block_id(2) * ls_grid_dim(1) + ls_block_id(1);
    return (row * ls_grid_dim(0) + ls_block_id(0)) * block_threads() + __ockl_get_local_linear_id();
}

HELPER const struct ls_multi_grid *given_launch(void)
{
    return (const struct ls_multi_grid *)ls_service(LS_SERVICE_MULTI_GRID, 0, 0, 0, 0);
}

/* A grid that was launched alone is a group of one. */
HELPER struct ls_multi_grid launch(void)
{
    const struct ls_multi_grid *given = given_launch();
    uint64_t threads = block_threads() * ls_grid_dim(0) * ls_grid_dim(1) * ls_grid_dim(2);
    return given ? *given : (struct ls_multi_grid){.count = 1, .threads = threads};
}

uint32_t __ockl_multi_grid_is_valid(void) { return given_launch() != NULL; }
uint32_t __ockl_multi_grid_num_grids(void) { return launch().count; }
uint32_t __ockl_multi_grid_grid_rank(void) { return launch().rank; }
uint32_t __ockl_multi_grid_size(void) { return launch().threads; }
uint32_t __ockl_multi_grid_thread_rank(void) { return launch().first_thread + rank_in_grid(); }

/* Between two barriers of its own grid, the first thread of each waits for the other grids. */
void __ockl_multi_grid_sync(void)
{
    ls_grid_barrier();
    if (rank_in_grid() == 0) {
        struct ls_multi_grid grids = launch();
        if (grids.count > 1) {
            uint64_t earlier = __atomic_fetch_add(grids.arrivals, 1, __ATOMIC_ACQ_REL);
            uint64_t all = ((earlier & ~LS_GRID_FAILED) / grids.count + 1) * grids.count, seen;
            while ((seen = __atomic_load_n(grids.arrivals, __ATOMIC_ACQUIRE)) < all)
                ls_yield();
            if ((seen & ~LS_GRID_FAILED) < all)
                ls_service(LS_SERVICE_TRAP, (uintptr_t)"the grid on another device has failed", 0,
                           0, 0);
        }
    }
    ls_grid_barrier();
}
