/* report.c: explains a fault: what happened, where in the source, to which thread, in which memory.
 */
#include "base/source.h"
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

#include <inttypes.h>
#include <stdio.h>

static void
print_access(const struct ls_incident *incident)
{
    if (incident->access_bytes)
        fprintf(stderr, "%" PRIu32 "-byte %s", incident->access_bytes,
                incident->writes ? "write to" : "read of");
    else
        fputs("access to", stderr);
    if (incident->address || incident->access_bytes)
        fprintf(stderr, " the invalid address 0x%" PRIxPTR, incident->address);
    else
        fputs(" an invalid address", stderr);
}

static void
print_cause(const struct ls_run *run, const struct ls_incident *incident)
{
    switch (incident->fault) {
    case LS_FAULT_ASSERT:
        fprintf(stderr, "assertion `%s' failed", incident->reason ? incident->reason : "");
        break;
    case LS_FAULT_STACK:
        fprintf(stderr, "calls or dynamic arrays overflow a thread's stack of %" PRIu32 " bytes",
                run->grid->stack_bytes);
        break;
    case LS_FAULT_NO_MEMORY:
        fputs("the host has no memory left for the kernel's stacks or shared memory", stderr);
        break;
    default:
        if (incident->reason)
            fputs(incident->reason, stderr);
        else if (incident->fault == LS_FAULT_TRAP)
            fputs("the kernel executed a trap", stderr);
        else
            print_access(incident);
    }
    fputc('\n', stderr);
}

/* An idle lane past the end of a row or of the block stands for the last thread there. */
static void
print_thread(FILE *out, const struct ls_run *run, uint32_t chunk, uint32_t lane)
{
    const uint32_t *size = run->grid->block, width = run->code->width;
    uint32_t pitch = ls_row_pitch(run->code, size[0]);
    uint32_t position = chunk * width + lane, last = pitch * size[1] * size[2] - 1;
    position = position < last ? position : last;
    uint32_t x = position % pitch, row = position / pitch;
    fprintf(out, "(%" PRIu32 ",%" PRIu32 ",%" PRIu32 ")", x < size[0] ? x : size[0] - 1,
            row % size[1], row / size[1]);
}

static void
print_culprit(const struct ls_run *run, const struct ls_incident *incident)
{
    fprintf(stderr, "  in %s", run->code->kernel->display_name);
    if (incident->has_place) {
        const uint32_t *id = incident->block_id, *size = run->grid->block;
        bool exact = incident->lane_known || size[0] * size[1] * size[2] == 1 ||
                     run->code->width * run->code->largest_gang == 1;
        fprintf(stderr, ", block (%" PRIu32 ",%" PRIu32 ",%" PRIu32 "), %s ", id[0], id[1], id[2],
                exact ? "thread" : "one of the threads");
        print_thread(stderr, run, incident->chunk, incident->lane_known ? incident->lane : 0);
        if (!exact) {
            fputs(" to ", stderr);
            print_thread(stderr, run, incident->chunk + run->code->largest_gang - 1,
                         run->code->width - 1);
        }
    }
    fputc('\n', stderr);
}

static void
print_memory(const struct ls_run *run, const struct ls_incident *incident)
{
    const struct ls_exec_device *device = run->grid->device;
    char text[512];
    if (incident->in_shared_guard)
        fputs("  the address is outside the block's shared memory\n", stderr);
    else if ((incident->address || incident->access_bytes) && incident->address < 4096)
        fputs("  the pointer is NULL\n", stderr);
    else if (incident->address &&
             device->describe_address(device->self, incident->address, text, sizeof text))
        fprintf(stderr, "  %s\n", text);
}

static void
print_place(struct ls_site site)
{
    if (!site.line)
        fputs("lockstep", stderr);
    else
        fprintf(stderr, site.column ? "%s:%" PRIu32 ":%" PRIu32 : "%s:%" PRIu32, site.file,
                site.line, site.column);
}

static void
print_launch(const struct ls_run *run)
{
    const uint32_t *grid = run->grid->grid, *block = run->grid->block;
    fprintf(stderr,
            "  launched with (%" PRIu32 ",%" PRIu32 ",%" PRIu32 ") blocks of (%" PRIu32 ",%" PRIu32
            ",%" PRIu32 ") threads\n",
            grid[0], grid[1], grid[2], block[0], block[1], block[2]);
}

void
ls_report(const struct ls_run *run, const struct ls_incident *incident, struct ls_site site)
{
    if (!site.line && incident->file)
        site = (struct ls_site){incident->file, "", incident->line, 0};
    flockfile(stderr);
    print_place(site);
    fputs(": error: ", stderr);
    print_cause(run, incident);
    if (site.line)
        ls_print_source(stderr, site);
    print_culprit(run, incident);
    if (incident->fault == LS_FAULT_ADDRESS)
        print_memory(run, incident);
    print_launch(run);
    funlockfile(stderr);
}

/* Hangs. */

static void
describe_waiters(const struct ls_run *run, const struct ls_waiters *waiters,
                 struct ls_waiting_group *group)
{
    FILE *out = fmemopen(group->text, sizeof group->text, "w");
    group->site = waiters->site;
    if (!out)
        return;
    const uint32_t *id = waiters->block_id;
    fprintf(out, "block (%" PRIu32 ",%" PRIu32 ",%" PRIu32 "), thread ", id[0], id[1], id[2]);
    print_thread(out, run, waiters->chunk, waiters->lane);
    if (waiters->threads > 1)
        fprintf(out, " and %" PRIu64 " more threads", waiters->threads - 1);
    fprintf(out, " wait%s %s", waiters->threads > 1 ? "" : "s",
            waiters->kind == LS_WAIT_BARRIER        ? "at the barrier"
            : waiters->kind == LS_WAIT_GRID_BARRIER ? "at the grid's barrier"
                                                    : "in the loop");
    fclose(out);
}

static struct ls_hang
describe_hang(const struct ls_run *run)
{
    struct ls_hang hang = {0};
    for (int loops_first = 1; loops_first >= 0; loops_first--)
        for (uint32_t i = 0; i < run->waiter_count; i++) {
            const struct ls_waiters *waiters = &run->waiters[i];
            bool loops = waiters->kind != LS_WAIT_BARRIER && waiters->kind != LS_WAIT_GRID_BARRIER;
            if (loops == loops_first)
                describe_waiters(run, waiters, &hang.groups[hang.count++]);
            if (loops && waiters->splits_warp && !hang.advice)
                hang.advice =
                    "lanes of a warp run in step: one that has left the loop or never entered it, "
                    "perhaps holding a lock, cannot go on until the others leave it";
        }
    if (!hang.advice && ls_any_is_left(run->blocks))
        hang.advice = "the remaining blocks cannot start until some of these have finished";
    return hang;
}

void
ls_report_hang(const struct ls_run *run, bool is_certain)
{
    struct ls_hang hang = describe_hang(run);
    if (is_certain && run->listening && run->listener->hang) {
        run->listener->hang(run->listening, &hang);
        return;
    }
    flockfile(stderr);
    print_place(run->code->sites[hang.groups[0].site]);
    fputs(is_certain
              ? ": error: the kernel can never finish\n"
              : ": warning: the kernel cannot finish, unless the host or another stream acts\n",
          stderr);
    fprintf(stderr, "  in %s\n", run->code->kernel->display_name);
    for (uint32_t i = 0; i < hang.count; i++) {
        struct ls_site site = run->code->sites[hang.groups[i].site];
        fprintf(stderr, site.line ? "  %s at %s:%" PRIu32 "\n" : "  %s\n", hang.groups[i].text,
                site.file, site.line);
        if (site.line)
            ls_print_source(stderr, site);
    }
    if (hang.advice)
        fprintf(stderr, "  %s\n", hang.advice);
    print_launch(run);
    funlockfile(stderr);
}
