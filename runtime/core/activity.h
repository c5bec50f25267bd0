/* activity.h: timed records of kernels, copies and fills, for tracers. */
#ifndef LS_ACTIVITY_H
#define LS_ACTIVITY_H

#include "runtime/core/command.h"

struct ls_activity {
    const struct ls_command *command;
    int device;
    uint64_t queue;
    int64_t begin_ns, end_ns;
};

/* Called on the thread that ran the command, before anyone who waits for it goes on. */
typedef void (*ls_activity_listener)(const struct ls_activity *activity);

enum ls_activity_party { LS_FOR_TRACERS, LS_FOR_PROFILER, LS_PARTY_COUNT };

/* NULL stops that party's records. */
void ls_activity_listen(enum ls_activity_party party, ls_activity_listener listener);
bool ls_activity_is_heard(void);
void ls_activity_report(const struct ls_activity *activity);

/* The traced call that this thread is in. The commands that it submits carry it. */
void ls_activity_set_origin(struct ls_origin origin);
struct ls_origin ls_activity_origin(void);

#endif
