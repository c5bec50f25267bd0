/* pace.c: see pace.h. */
#include "runtime/core/pace.h"

#include "base/settings.h"
#include "base/util.h"
#include "jit/code.h"
#include "runtime/core/observer.h"

#include <stdlib.h>

#define MILLISECOND_NS ((int64_t)1000 * 1000)

enum ls_pace ls_pace;
const struct ls_observer *ls_observer;

static int64_t patience_ns = 300 * MILLISECOND_NS;
static uint64_t seed;

void
ls_pace_in_order(void)
{
    ls_pace = LS_PACE_IN_ORDER;
}

__attribute__((constructor(102))) static void
read_settings(void)
{
    uint64_t deterministic = false;
    ls_read_setting(LS_SET_DETERMINISTIC, &deterministic);
    bool shuffles = ls_read_setting(LS_SET_SHUFFLE, &seed);
    if (!shuffles && !deterministic)
        return;
    ls_pace = shuffles ? LS_PACE_SHUFFLED : LS_PACE_IN_ORDER;
    patience_ns = 2000 * MILLISECOND_NS;
    ls_exec_make_repeatable(shuffles ? &seed : NULL);
}

static uint64_t
choose_below(uint64_t count)
{
    static _Atomic uint64_t draws;
    return ls_scramble(seed, atomic_fetch_add(&draws, 1)) % count;
}

static bool
ends_by_itself(const struct ls_command *command)
{
    switch (command->kind) {
    case LS_COMMAND_LAUNCH:
        return !command->launch.code->polls;
    case LS_COMMAND_ACTION:
        return command->action.is_silent;
    default:
        return command->kind != LS_COMMAND_HOST;
    }
}

ls_status
ls_pace_submit(struct ls_queue *queue, struct ls_command *command, struct ls_fence *done)
{
    if (ls_pace == LS_PACE_IN_ORDER && ends_by_itself(command) &&
        ls_queue_run_if_idle(queue, command, done))
        return LS_OK;
    LS_TRY(ls_queue_push(queue, command, done));
    if (ls_pace == LS_PACE_IN_ORDER || choose_below(3) == 0)
        ls_fence_try(*done, patience_ns);
    return LS_OK;
}

bool
ls_pace_step(struct ls_queue *const *queues, size_t count)
{
    return ls_fence_try(ls_queue_next(queues[choose_below(count)]), patience_ns);
}
