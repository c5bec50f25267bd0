/* pace.h: when submitted commands run. Normally that is as soon as they can, on their streams'
 * threads. LOCKSTEP_DETERMINISTIC and LOCKSTEP_SHUFFLE make it repeatable: one command runs at a
 * time, while the submitter waits. A command that waits for something else is left running after a
 * while, so no correct program is held up for good. */
#ifndef LS_PACE_H
#define LS_PACE_H

#include "runtime/core/queue.h"

enum ls_pace {
    LS_PACE_FREE,
    LS_PACE_IN_ORDER, /* each before its call returns */
    LS_PACE_SHUFFLED, /* each either then, or as late as possible */
};

extern enum ls_pace ls_pace;

/* Before the runtime starts. */
void ls_pace_in_order(void);

/* Takes the place of pushing, when the pace is not free. */
ls_status ls_pace_submit(struct ls_queue *queue, struct ls_command *command, struct ls_fence *done);
/* Runs one command of one of the queues, which are all busy. False if it does not end in time. */
bool ls_pace_step(struct ls_queue *const *queues, size_t count);

#endif
