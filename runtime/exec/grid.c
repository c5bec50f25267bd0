/* grid.c: one launch from start to end, and each thread's part in it. */
#include "runtime/exec/machine.h"
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

#include <stdio.h>

/* How much idle address space a thread keeps for its next kernel. */
enum { KEPT_STACK_BYTES = 64 << 20, KEPT_SHARED_BYTES = 2 << 20 };

_Thread_local struct ls_worker ls_worker;

static pthread_key_t at_thread_exit;

static void
retire_worker(void *unused)
{
    (void)unused;
    ls_release_watch();
    ls_release_signal_stack();
    ls_region_trim(&ls_worker.stacks, 0);
    ls_region_trim(&ls_worker.shared_memory, 0);
}

static void
create_key(void)
{
    pthread_key_create(&at_thread_exit, retire_worker);
}

static void
become_worker(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    pthread_setspecific(at_thread_exit, &ls_worker);
    ls_catch_faults();
}

void
ls_fail_run(struct ls_run *run, const struct ls_incident *incident)
{
    if (!atomic_exchange(&run->failed, true))
        run->incident = *incident;
}

void
ls_fail_for_memory(struct ls_run *run)
{
    ls_fail_run(run, &(struct ls_incident){.fault = LS_FAULT_NO_MEMORY});
}

void
ls_work_with(struct ls_run *run, void (*work)(struct ls_run *run, void *context), void *context)
{
    if (!ls_worker.signal_stack)
        become_worker();
    uint64_t float_state = ls_enter_device_arithmetic();
    ls_worker.run = run;
    ls_worker.incident = (struct ls_incident){0};

    ls_begin_watch(run);
    work(run, context);
    ls_end_watch(run);

    ls_printf_discard();
    ls_region_trim(&ls_worker.stacks, KEPT_STACK_BYTES);
    ls_region_trim(&ls_worker.shared_memory, KEPT_SHARED_BYTES);
    ls_worker.run = NULL;
    ls_leave_device_arithmetic(float_state);
}

static void
run_blocks(struct ls_run *run, void *unused)
{
    (void)unused;
    ls_run_blocks(run);
}

void
ls_work_on(struct ls_run *run)
{
    ls_work_with(run, run_blocks, NULL);
}

static void
share_run(void *run)
{
    ls_work_on(run);
}

static bool
is_small(const struct ls_grid *grid)
{
    for (int axis = 0; axis < 3; axis++)
        if ((uint64_t)grid->grid[axis] * grid->block[axis] > INT32_MAX)
            return false;
    return true;
}

enum ls_fault
ls_exec_run(const struct ls_grid *grid)
{
    static _Atomic uint64_t grids;
    struct ls_run run = {
        .number = atomic_fetch_add_explicit(&grids, 1, memory_order_relaxed) + 1,
        .grid = grid,
        .code = grid->code,
        .block_count = (uint64_t)grid->grid[0] * grid->grid[1] * grid->grid[2],
        .barrier_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    struct ls_jit_error error;
    if (run.code->small_grid && !is_small(grid) &&
        !ls_code_sibling(grid->code, LS_CODE_ANY_GRID, &run.code, &error)) {
        fprintf(stderr, "lockstep: error: %s\n", error.text);
        return LS_FAULT_NO_MEMORY;
    }

    ls_claim_faults();
    run.deadline = ls_find_deadline();
    /* A debugger sees one block after another, in order. */
    bool alone = ls_begin_repeatable(&run) || run.code->debuggable;
    alone |= ls_begin_listening(&run);
    struct ls_shares blocks;
    ls_divide_shares(&blocks, 0, run.block_count, alone || run.code->polls || grid->cooperative);
    run.blocks = &blocks;
    ls_pool_run(share_run, &run, alone ? 0 : run.block_count - 1);
    ls_end_listening(&run);

    if (run.failed && grid->multi_grid)
        __atomic_fetch_or(grid->multi_grid->arrivals, LS_GRID_FAILED, __ATOMIC_RELAXED);
    if (run.printed)
        fflush(stdout);
    if (!run.failed || run.incident.is_explained)
        return run.incident.fault;
    struct ls_site site = run.code->sites[run.incident.site];
    if (run.incident.fault == LS_FAULT_ADDRESS && !run.incident.reason)
        ls_investigate(&run, &run.incident, &site);
    ls_report(&run, &run.incident, site);
    return run.incident.fault;
}
