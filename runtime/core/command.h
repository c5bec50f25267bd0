/* command.h: a piece of stream work, as a value.
 *
 * A command is checked when it is made and owns all that it needs, so it can be queued, recorded,
 * copied and run later. copy.h and launch.h make the commands of their kinds. */
#ifndef LS_COMMAND_H
#define LS_COMMAND_H

#include "runtime/core/allocation.h"
#include "runtime/core/device.h"

#include <stdalign.h>

enum ls_command_kind {
    LS_COMMAND_NOTHING,
    LS_COMMAND_LAUNCH, /* the payload is the packed arguments; it holds the function */
    LS_COMMAND_COPY,   /* the payload, if any, stands in for the source; it holds both sides */
    LS_COMMAND_FILL,
    LS_COMMAND_HOST,
    LS_COMMAND_ACTION, /* anything else */
};

/* A box of memory: `depth` slices of `height` rows of `width` bytes. */
struct ls_extent {
    size_t width, height, depth;
};

/* Where a box lies: its first byte, and the bytes from row to row and from slice to slice. */
struct ls_place {
    char *address;
    size_t pitch, slice;
};

struct ls_copy {
    struct ls_place to, from;
    struct ls_extent extent;
    enum ls_memory_kind to_kind, from_kind; /* found when the command is made, as is the next */
    unsigned devices;                       /* those, a bit each, whose own memory it touches */
};

struct ls_fill {
    struct ls_place to;
    struct ls_extent extent;
    uint32_t value, element_bytes; /* 1, 2 or 4 */
};

struct ls_host_call {
    void (*function)(void *data);
    void *data;
};

struct ls_command;

/* An action runs even after its device has faulted, since others may be waiting for it. */
struct ls_action {
    void (*run)(const struct ls_command *command, struct ls_device *device);
    bool calls_program; /* so it must run on the stream's own thread */
    bool is_silent;     /* it neither waits for anything outside the queues, nor signals to it */
};

/* The traced call that submitted a command, in the terms of its front end. Zero if none did. */
struct ls_origin {
    uint64_t correlation;
    uint32_t function;
};

enum { LS_INLINE_PAYLOAD_BYTES = 192 };

struct ls_command {
    enum ls_command_kind kind;
    bool synchronous;         /* its memory wants a blocking call to wait until the work is done */
    bool skipped_after_fault; /* a host function, as all but HIP's are */
    struct ls_origin origin;
    union {
        struct ls_grid launch;
        struct ls_copy copy;
        struct ls_fill fill;
        struct ls_host_call host;
        struct ls_action action;
    };
    void *holds[2]; /* references to objects that must outlive the command */

    size_t payload_bytes, payload_alignment;
    void *large_payload;
    alignas(max_align_t) unsigned char small_payload[LS_INLINE_PAYLOAD_BYTES];
};

/* Starts a command that holds nothing. */
void ls_command_init(struct ls_command *command, enum ls_command_kind kind);
void ls_command_init_host(struct ls_command *command, struct ls_host_call call);

/* Starts an action with a copy of `payload`, and a reference to `held`, which may be NULL. */
ls_status ls_command_init_action(struct ls_command *command, struct ls_action action,
                                 const void *payload, size_t payload_bytes, void *held);

/* Makes room for the payload. NULL means that the host has none. */
void *ls_command_reserve(struct ls_command *command, size_t bytes, size_t alignment);
const void *ls_command_payload(const struct ls_command *command);

/* `to` must hold nothing. After a move, `from` holds nothing. */
ls_status ls_command_clone(struct ls_command *to, const struct ls_command *from);
void ls_command_move(struct ls_command *to, struct ls_command *from);

/* Gives up what the command holds. */
void ls_command_clear(struct ls_command *command);

/* Whether it runs the program's own code, which must not happen on one of the program's threads. */
bool ls_command_calls_program(const struct ls_command *command);

/* Does the work on the calling thread. A kernel's fault goes to the device, which skips kernels,
 * copies and fills from then on. `queue` identifies the stream to tracers. */
void ls_command_run(const struct ls_command *command, struct ls_device *device, uint64_t queue);

#endif
