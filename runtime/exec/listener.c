/* listener.c: tells the listener of grids and blocks. Kernels tell it the rest themselves. */
#include "runtime/exec/worker.h"

const ls_taint ls_no_taints[LS_MAX_LANES];

static const struct ls_listener *current;

void
ls_exec_listen(const struct ls_listener *listener)
{
    current = listener;
    ls_jit_set_probing(listener->probing);
}

void
ls_exec_stop(enum ls_fault fault)
{
    ls_worker.incident.is_explained = true;
    ls_fiber_fail(fault);
}

bool
ls_begin_listening(struct ls_run *run)
{
    struct ls_heard_grid heard = {.grid = run->grid,
                                  .code = run->code,
                                  .workspace = &run->workspace,
                                  .workspace_bytes = sizeof run->workspace};
    run->listener = current;
    run->listening = current ? current->begin_grid(&heard) : NULL;
    return heard.alone;
}

void
ls_end_listening(const struct ls_run *run)
{
    if (run->listening)
        run->listener->end_grid(run->listening, run->incident.fault);
}

static const ls_taint *
ignore(struct ls_frame *frame, const struct ls_warp_event *event)
{
    (void)frame, (void)event;
    return ls_no_taints;
}

void
ls_listen_to_block(struct ls_run *run, struct ls_fiber *fiber)
{
    struct ls_frame *frame = &fiber->frame;
    const uint32_t *id = frame->block_id, *size = frame->grid_dim;
    struct ls_heard_block block = {
        .id = {id[0], id[1], id[2]},
        .number = ((uint64_t)id[2] * size[1] + id[1]) * size[0] + id[0],
        .shared = fiber->shared,
        .shared_bytes = run->code->shared_bytes + frame->dynamic_shared_bytes,
    };
    frame->listening = run->listening ? run->listener->begin_block(run->listening, &block) : NULL;
    frame->settled_objects = 0;
    frame->hear = frame->listening ? run->listener->hear : ignore;
}

void
ls_leave_block(const struct ls_run *run, struct ls_fiber *fiber)
{
    if (fiber->frame.listening)
        run->listener->end_block(fiber->frame.listening);
    fiber->frame.listening = NULL;
}
