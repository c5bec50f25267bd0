/* plan.h: a snapshot of a graph as a list of steps, in an order that respects its edges.
 *
 * The steps of a child graph follow that of its node. Those of a conditional node are followed, for
 * each body, by a step that heads the body and then by the body's own. */
#ifndef LS_PLAN_H
#define LS_PLAN_H

#include "runtime/core/graph.h"
#include "runtime/core/list.h"

struct ls_step {
    ls_handle node; /* 0 at the head of a body */
    struct ls_work *work;
    size_t *dependencies; /* how many steps back each is */
    size_t dependency_count;
    size_t child_steps;
    bool cooperative, disabled;
};

/* References that a launch keeps until it is over. */
struct ls_keepsakes {
    struct ls_object object;
    struct ls_list held;
};

struct ls_plan {
    struct ls_step *steps;
    size_t count;
    struct ls_keepsakes *keepsakes; /* user objects and conditions */
    struct ls_list conditions;      /* which those keep alive */
    bool forks, waits; /* some steps have no order between them; some may wait for anything */
};

/* Why a graph that exists has no plan. */
struct ls_plan_fault {
    enum {
        LS_PLAN_NO_FAULT,
        LS_PLAN_CYCLE,
        LS_PLAN_WRONG_IN_BODY,
        LS_PLAN_UNUSED_CONDITION,
    } kind;
    ls_handle node;
};

/* `plan` starts as zero, and needs clearing even after a failure. `fault` may be NULL. */
ls_status ls_plan_make(ls_handle graph, struct ls_plan *plan, struct ls_plan_fault *fault);
void ls_plan_clear(struct ls_plan *plan);

#define LS_SCOPED_PLAN __attribute__((cleanup(ls_plan_clear)))

/* Queues all steps, or records them if the stream is being captured. */
ls_status ls_plan_submit(const struct ls_plan *plan, struct ls_stream *stream);

/* A command that runs a conditional step, with its bodies as they are now. */
ls_status ls_choice_command(const struct ls_step *step, uint64_t queue, struct ls_command *command);

#endif
