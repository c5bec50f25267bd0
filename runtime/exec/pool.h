/* pool.h: the worker threads, one for each usable core but the caller's. */
#ifndef LS_POOL_H
#define LS_POOL_H

#include <stdbool.h>
#include <stdint.h>

/* Calls `share` on this thread, and on up to `helpers` workers that are free before that call
 * returns. It must take work until none is left. Returns when every call has. */
void ls_pool_run(void (*share)(void *context), void *context, uint64_t helpers);

enum { LS_MAX_SHARES = 64 };

/* Numbers to hand out. A thread starts with the same share of them in every job, so it finds in its
 * own cache what the last job left there. Then it helps with the others. */
struct ls_shares {
    uint32_t count;
    struct ls_share {
        _Alignas(64) _Atomic uint64_t next;
        uint64_t end;
    } of[LS_MAX_SHARES];
};

/* Of [begin, end). With `in_order` there is one share, so that no number is taken before a lower.
 */
void ls_divide_shares(struct ls_shares *shares, uint64_t begin, uint64_t end, bool in_order);

/* Takes the next piece: large at first, so that neighbours stay on one core, and small at the end,
 * so that all finish together. It is empty if none is left. */
uint64_t ls_take_piece(struct ls_shares *shares, uint64_t largest, uint64_t *end);

bool ls_any_is_left(const struct ls_shares *shares);

/* Those of the process's affinity and quota; under an MPI launcher, its share of them. */
uint64_t ls_usable_cores(void);

#endif
