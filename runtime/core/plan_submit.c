/* plan_submit.c: queues the steps of a plan.
 *
 * They usually run one after another on the stream of the launch: each kernel has all cores anyway.
 * But a step that waits for a value or a semaphore must not hold up the branch that will give it.
 * So in a plan that both forks and waits, each branch has a stream of its own. So it has at a set
 * pace, where a missing edge should show. */
#include "runtime/core/capture.h"
#include "runtime/core/condition.h"
#include "runtime/core/pace.h"
#include "runtime/core/plan.h"

#include <stdlib.h>

static ls_status submit_steps(const struct ls_step *steps, size_t count, struct ls_stream *stream,
                              bool branch);

static ls_status
submit_step(const struct ls_step *step, struct ls_stream *stream, bool branch)
{
    if (step->disabled)
        return LS_OK;
    if (step->work->kind == LS_WORK_CHILD)
        return submit_steps(step + 1, step->child_steps, stream, branch);
    if (step->work->kind != LS_WORK_CONDITIONAL)
        return ls_work_submit(step->work, stream, step->cooperative);
    struct ls_command command;
    LS_TRY(ls_choice_command(step, ls_queue_id(stream->queue), &command));
    return ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL);
}

/* Where a step went. */
struct placement {
    struct ls_stream *stream; /* a reference, until a later step goes on in that stream */
    struct ls_fence done;
};

/* A step goes on in the stream of a dependency, if it is the first to want that. */
static ls_status
place_step(const struct ls_step *step, struct placement *place, const struct ls_stream *origin,
           struct ls_fence start)
{
    for (size_t i = 0; i < step->dependency_count && !place->stream; i++) {
        struct placement *before = place - step->dependencies[i];
        place->stream = before->stream;
        before->stream = NULL;
    }
    if (!place->stream)
        LS_TRY(ls_stream_create_beside(origin, &place->stream));
    LS_TRY(ls_stream_follow(place->stream, start));
    for (size_t i = 0; i < step->dependency_count; i++)
        LS_TRY(ls_stream_follow(place->stream, (place - step->dependencies[i])->done));
    LS_TRY(submit_step(step, place->stream, true));
    place->done = ls_queue_end(place->stream->queue);
    return LS_OK;
}

static ls_status
submit_branches(const struct ls_step *steps, size_t count, struct ls_stream *origin)
{
    LS_TRY(ls_stream_apply_null_rules(origin, origin->device->ordinal));
    struct ls_fence start = ls_queue_end(origin->queue);
    struct placement *places = calloc(count, sizeof *places);
    if (!places)
        return ls_fail_no_memory();
    places[0].stream = ls_retain(origin);

    ls_status status = LS_OK;
    for (size_t i = 0; i < count && status == LS_OK; i += 1 + steps[i].child_steps)
        status = place_step(&steps[i], &places[i], origin, start);
    for (size_t i = 0; i < count; i++) {
        LS_SCOPED struct ls_stream *end = places[i].stream;
        ls_status joined = end ? ls_stream_follow(origin, ls_queue_end(end->queue)) : LS_OK;
        status = status == LS_OK ? joined : status;
    }
    free(places);
    return status;
}

static ls_status
submit_steps(const struct ls_step *steps, size_t count, struct ls_stream *stream, bool branch)
{
    if (branch && count > 0)
        return submit_branches(steps, count, stream);
    for (size_t i = 0; i < count; i += 1 + steps[i].child_steps)
        LS_TRY(submit_step(&steps[i], stream, false));
    return LS_OK;
}

static void
reset_condition(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    const struct ls_condition *condition = command->holds[0];
    __atomic_store_n(condition->word, condition->first_value, __ATOMIC_RELAXED);
}

ls_status
ls_plan_submit(const struct ls_plan *plan, struct ls_stream *stream)
{
    struct ls_command command;
    for (size_t i = 0; i < plan->conditions.count; i++) {
        struct ls_condition *condition = plan->conditions.items[i];
        if (!condition->resets)
            continue;
        LS_TRY(ls_command_init_action(&command,
                                      (struct ls_action){.run = reset_condition, .is_silent = true},
                                      "", 0, condition));
        LS_TRY(ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL));
    }
    bool shows_order = plan->waits || ls_pace != LS_PACE_FREE;
    LS_TRY(submit_steps(plan->steps, plan->count, stream,
                        plan->forks && shows_order && !ls_is_capturing(stream)));
    if (plan->keepsakes->held.count == 0)
        return LS_OK;

    ls_command_init(&command, LS_COMMAND_NOTHING);
    command.holds[0] = ls_retain(plan->keepsakes);
    return ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL);
}
