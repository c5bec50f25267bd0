/* work.h: each kind of stream work, in a form that shows when it ran, and gates that hold it up. */
#ifndef LS_CONFORMANCE_PORTABLE_WORK_H
#define LS_CONFORMANCE_PORTABLE_WORK_H

#include "conformance/portable/gpu.h"

#include <semaphore.h>

enum { MESSAGE = 0x51515151 };

/* A writer puts the message into the slot, and a reader takes what it finds there. */
struct mailbox {
    uint32_t *slot, *flag, *taken; /* pinned */
    uint32_t *message, *fetched;   /* on the device */
    CUfunction move_word;
    CUgraphExec writing, reading;
    sem_t gate;
};

struct work {
    const char *name;
    void (*submit)(struct mailbox *box, CUstream stream);
    CUgraphNodeType node; /* that a capture makes of it */
};

enum { WRITERS = 7, READERS = 4 };

extern const struct work writers[WRITERS], readers[READERS];

extern const struct capture_mode {
    const char *name;
    CUstreamCaptureMode value;
} capture_modes[3];

/* Does beforehand all that might wait for the device. */
struct mailbox *new_mailbox(void);

/* What the reader found. It waits for the device. */
uint32_t message_read(struct mailbox *box);

/* Holds up a stream's later work until it is opened. */
void close_mailbox_gate(struct mailbox *box, CUstream stream);
void open_mailbox_gate(struct mailbox *box);

/* Gives work that should be held up some chances to run. */
void dawdle(void);

#endif
