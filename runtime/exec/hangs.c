/* hangs.c: notices a grid that can never finish.
 *
 * A warp that waits is a suspended fiber, so all that it knows is on its stack. A worker is *stuck*
 * if round after round its fibers' stacks are the same, and they neither count in memory nor call
 * the host. If all of a grid's workers are, only something outside can end that. So the grid is
 * stopped if every other thread of the process sleeps with no time limit, and no memory is shared
 * with another process. Otherwise there is a warning, once, and the grid goes on. */
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

#define MILLISECOND ((uint64_t)1000 * 1000)
#define LOOK_INTERVAL (100 * MILLISECOND)
#define CERTAIN_AFTER (500 * MILLISECOND)
#define WARN_AFTER (10000 * MILLISECOND)

/* A look is at this many rounds in a row. */
enum { ROUNDS_IN_LOOK = 3 };
/* On a fiber's stack, besides the kernel's. */
enum { OWN_FRAMES_BYTES = 1024 };

static _Atomic uint32_t all_stuck_workers;

static bool
sleeps_for_good(const char *thread)
{
    char path[300], state[256] = "";
    snprintf(path, sizeof path, "/proc/self/task/%s/syscall", thread);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char *next = fgets(state, sizeof state, file);
    fclose(file);
    bool is_futex = next && strtol(state, &next, 10) == SYS_futex;
    unsigned long timeout = 1;
    for (int argument = 0; is_futex && argument < 4; argument++)
        timeout = strtoul(next, &next, 16);
    return timeout == 0;
}

/* No kernel waits on the checker's findings, or on clang's counts of coverage. */
static bool
shares_memory(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    bool shares = !maps;
    for (char line[512]; !shares && fgets(line, sizeof line, maps);)
        shares = strstr(line, " rw-s ") && !strstr(line, "/lockstep-check.") &&
                 !strstr(line, ".profraw");
    if (maps)
        fclose(maps);
    return shares;
}

static bool
nothing_else_can_act(void)
{
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return false;
    uint32_t awake = 0;
    for (const struct dirent *each; (each = readdir(threads));)
        awake += each->d_name[0] != '.' && !sleeps_for_good(each->d_name);
    closedir(threads);
    return awake <= all_stuck_workers && !shares_memory();
}

bool
ls_vigil_begin(struct ls_vigil *vigil, uint64_t *fingerprint)
{
    *fingerprint = ls_worker.services;
    if (vigil->matches > 0)
        return true;
    uint64_t now = ls_now_ns();
    vigil->due = vigil->due ? vigil->due : now + LOOK_INTERVAL;
    return now >= vigil->due;
}

/* What the compiler keeps in registers across a wait has been pushed by the switch. */
__attribute__((no_sanitize("address", "thread"))) void
ls_vigil_fiber(const struct ls_fiber *fiber, uint64_t *fingerprint)
{
    if (!fiber->stack)
        return;
    if (fiber->frame.is_counting)
        *fingerprint += ls_now_ns();
    const struct ls_code *code = ls_worker.run->code;
    const char *end = fiber->stack->start + fiber->stack->size;
    const char *enough =
        (const char *)fiber->context.stack_pointer + code->stack_bytes + OWN_FRAMES_BYTES;
    const uint64_t *top = (const uint64_t *)(code->grows_stack || end < enough ? end : enough);
    for (const uint64_t *word = fiber->context.stack_pointer; word < top; word++)
        *fingerprint = (*fingerprint << 5 | *fingerprint >> 59) * 3 + *word;
}

void
ls_vigil_reset(struct ls_run *run, struct ls_vigil *vigil)
{
    if (vigil->is_stuck) {
        pthread_mutex_lock(&run->barrier_lock);
        all_stuck_workers--;
        run->stuck_since = 0;
        if (--run->stuck_workers == 0)
            run->waiter_count = 0;
        pthread_mutex_unlock(&run->barrier_lock);
    }
    *vigil = (struct ls_vigil){0};
}

static void
judge(struct ls_run *run)
{
    bool is_alone = nothing_else_can_act();
    pthread_mutex_lock(&run->barrier_lock);
    uint64_t now = ls_now_ns();
    if (run->stuck_workers < run->workers || !run->stuck_since)
        run->stuck_since = now;
    /* Twice running, since a thread may have acted and gone to sleep after the last look. */
    bool is_certain = is_alone && run->was_alone;
    run->was_alone = is_alone && now - run->stuck_since >= CERTAIN_AFTER;
    if (!run->failed && is_certain && run->was_alone) {
        ls_report_hang(run, true);
        ls_fail_run(run, &(struct ls_incident){.fault = LS_FAULT_HANG, .is_explained = true});
    } else if (!run->has_warned && now - run->stuck_since >= WARN_AFTER) {
        run->has_warned = true;
        ls_report_hang(run, false);
    }
    pthread_mutex_unlock(&run->barrier_lock);
}

bool
ls_vigil_end(struct ls_run *run, struct ls_vigil *vigil, uint64_t fingerprint)
{
    if (fingerprint != vigil->fingerprint) {
        bool has_compared = vigil->matches > 0;
        ls_vigil_reset(run, vigil);
        *vigil = (struct ls_vigil){.fingerprint = fingerprint, .matches = !has_compared};
        return false;
    }
    if (++vigil->matches < ROUNDS_IN_LOOK)
        return false;
    vigil->matches = 0;
    vigil->due = 0;
    if (vigil->is_stuck) {
        judge(run);
        return false;
    }
    pthread_mutex_lock(&run->barrier_lock);
    vigil->is_stuck = true;
    run->stuck_workers++;
    all_stuck_workers++;
    pthread_mutex_unlock(&run->barrier_lock);
    return true;
}

static bool
is_before(const uint32_t a[3], const uint32_t b[3])
{
    for (int axis = 2; axis >= 0; axis--)
        if (a[axis] != b[axis])
            return a[axis] < b[axis];
    return false;
}

void
ls_note_waiter(struct ls_run *run, const struct ls_fiber *fiber)
{
    const struct ls_frame *frame = &fiber->frame;
    if (!fiber->stack)
        return;
    const uint32_t *size = frame->block_dim, width = run->code->width;
    uint32_t threads = size[0] * size[1] * size[2], first = frame->chunk * width;
    ls_lane_set lanes = (ls_lane_set)frame->waiting_lanes[1] << 64 | frame->waiting_lanes[0];
    lanes = lanes ? lanes : 1; /* the reference engine's fibers are single threads */
    struct ls_waiters own = {
        .site = frame->wait_site,
        .kind = fiber->waits_for < LS_WAIT_MEET ? fiber->waits_for : LS_WAIT_YIELD,
        .block_id = {frame->block_id[0], frame->block_id[1], frame->block_id[2]},
        .chunk = frame->chunk,
        .lane = ls_lowest_lane(lanes)};

    pthread_mutex_lock(&run->barrier_lock);
    struct ls_waiters *group = run->waiters, *end = group + run->waiter_count;
    while (group < end && (group->site != own.site || group->kind != own.kind))
        group++;
    if (group < run->waiters + sizeof run->waiters / sizeof *group) {
        if (group == end || is_before(own.block_id, group->block_id)) {
            own.threads = group == end ? 0 : group->threads;
            own.splits_warp = group != end && group->splits_warp;
            *group = own;
        }
        run->waiter_count += group == end;
        group->threads += ls_count_lanes(lanes);
        group->splits_warp |= !run->code->padded_rows && ls_count_lanes(lanes) < width &&
                              first + ls_count_lanes(lanes) < threads;
    }
    pthread_mutex_unlock(&run->barrier_lock);
}
