/* work.h: what a node of a graph does.
 *
 * Work does not change once a node has it, so clones and executable graphs share it, and new
 * parameters are new work. Most work is a command. The rest acts on the state of an event or of an
 * allocation at each launch, as the call that it stands for would. */
#ifndef LS_WORK_H
#define LS_WORK_H

#include "runtime/core/stream.h"

enum ls_work_kind {
    LS_WORK_KERNEL,
    LS_WORK_COPY,
    LS_WORK_FILL,
    LS_WORK_HOST,
    LS_WORK_CHILD,
    LS_WORK_EMPTY,
    LS_WORK_EVENT_WAIT,
    LS_WORK_EVENT_RECORD,
    LS_WORK_SEMAPHORE_SIGNAL,
    LS_WORK_SEMAPHORE_WAIT,
    LS_WORK_ALLOCATE,
    LS_WORK_FREE,
    LS_WORK_CONDITIONAL,
    LS_WORK_ACTION, /* any other command */
};

/* Which of a conditional node's bodies run, by the value of its condition. */
struct ls_choice {
    enum {
        LS_CHOICE_IF,     /* the first unless it is 0, and else the second */
        LS_CHOICE_WHILE,  /* the one body, until it is 0 */
        LS_CHOICE_SWITCH, /* the body of that number */
    } kind;
    uint32_t bodies;
};

struct ls_work {
    struct ls_object object;
    enum ls_work_kind kind;
    struct ls_device *device; /* NULL if it is of none, as a host function is */
    struct ls_command command;

    ls_handle subject; /* the event, or the graph that a child is cloned from */
    bool takes_child;  /* the node owns that graph itself, and makes no clone */
    struct ls_choice choice;
    void *address; /* that is allocated or freed */
    void *held;    /* a reference to the event, the condition, or the claim on the address */

    /* The front end's own. Captured work has neither. */
    uint32_t variant; /* which an update may not change */
    size_t description_bytes;
    alignas(max_align_t) unsigned char description[];
};

/* Work for the current device, with a command that does nothing. The description is copied; if it
 * is NULL, it is zero. */
ls_status ls_work_create(enum ls_work_kind kind, const void *description, size_t description_bytes,
                         struct ls_work **work);
ls_status ls_work_create_on(struct ls_device *device, enum ls_work_kind kind,
                            const void *description, size_t description_bytes,
                            struct ls_work **work);

/* Takes the command if it succeeds. */
ls_status ls_work_of_command(struct ls_device *device, struct ls_command *command,
                             struct ls_work **work);

/* `kind` says whether the event is recorded or waited for. */
ls_status ls_work_of_event(enum ls_work_kind kind, ls_handle event, struct ls_work **work);

const char *ls_work_name(const struct ls_work *work);

/* Whether an executable graph can take `fresh` in place of `old`, which is of the same kind. */
ls_status ls_work_check_update(const struct ls_work *old, const struct ls_work *fresh);

/* Submits the work, or records it if the stream is being captured. A kernel becomes cooperative if
 * `cooperative` is set. */
ls_status ls_work_submit(struct ls_work *work, struct ls_stream *stream, bool cooperative);

#endif
