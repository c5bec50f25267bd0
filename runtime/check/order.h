/* order.h: which commands happen before which, by what the program has asked for and not by when
 * they happened to run.
 *
 * Each queue and the host have a vector clock of tickets. All of the host's threads share one,
 * since what orders them is out of sight. A *phase* is a command's accesses to memory: a copy, a
 * fill, or a grid as far as its next grid barrier. It has a serial number for each of its blocks,
 * and a *moment* is such a number above a time within the block. A phase that everything still to
 * come is ordered after is forgotten. */
#ifndef LS_ORDER_H
#define LS_ORDER_H

#include "runtime/check/findings.h"

enum { LS_TIME_BITS = 28, LS_HOST_QUEUE = 0 };

#define LS_MOMENTS_PER_BLOCK ((uint64_t)1 << LS_TIME_BITS)

struct ls_phase {
    uint64_t first, end; /* moments */
    uint64_t queue, ticket;
    uint64_t submission;   /* counts the commands of all queues */
    struct ls_stack stack; /* of the call that submitted it */

    const struct ls_code *code; /* NULL unless it is a kernel's */
    uint32_t grid[3], block[3];
    bool spans_devices;
    bool frees; /* it counts as a write of all that it frees */
};

/* What the core reports (see observer.h). */
void ls_order_submitted(uint64_t queue, uint64_t ticket);
void ls_order_follows(uint64_t queue, uint64_t other, uint64_t ticket);
void ls_order_waited(uint64_t queue, uint64_t ticket);
void ls_order_begin(uint64_t queue);
void ls_order_end(void);

/* For this thread's command, if it may talk to others in ways that we cannot follow: the host
 * counts as having waited for it, and it as having waited for the host, or for all that has
 * begun. */
void ls_order_tell_host(void);
void ls_order_hear_host(void);
void ls_order_catch_up(void);

uint64_t ls_order_submissions(void);

/* Starts a phase of this thread's command; false if it is running none. */
bool ls_phase_of_command(struct ls_phase *phase);
/* Gives the phase new moments. Returns its *horizon*: all moments below that are before it. */
uint64_t ls_phase_open(struct ls_phase *phase, uint64_t blocks);

/* Whether the moment is not ordered before what the queue is doing now. `last` starts as zero, is
 * kept between calls to save work, and gets the moment's phase if the answer is yes. */
struct ls_verdict {
    struct ls_phase phase;
    bool is_concurrent;
};

bool ls_is_concurrent(uint64_t moment, uint64_t queue, struct ls_verdict *last);

#endif
