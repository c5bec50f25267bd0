/* pool.h: the worker threads, one for each usable core but the caller's. */
#ifndef LS_POOL_H
#define LS_POOL_H

#include <stdint.h>

/* Calls `share` on this thread, and on up to `helpers` workers that are free before that call
 * returns. It must take work until none is left. Returns when every call has. */
void ls_pool_run(void (*share)(void *context), void *context, uint64_t helpers);

/* Takes the next piece of [0, count) from a shared counter: large at first, so that neighbours
 * stay on one core, and small at the end, so that all finish together. */
uint64_t ls_pool_take(_Atomic uint64_t *next, uint64_t count, uint64_t largest, uint64_t *end);

/* Those of the process's affinity and quota; under an MPI launcher, its share of them. */
uint64_t ls_usable_cores(void);

#endif
