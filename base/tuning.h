/* tuning.h: the optimisations that LOCKSTEP_TUNE can turn off, or on wherever they are right,
 * whether or not they seem to pay. None changes a result. */
#ifndef LS_TUNING_H
#define LS_TUNING_H

#include <stdint.h>

enum ls_optimization {
    LS_GANGS,
    LS_PREFETCHES,
    LS_RANGES,
    LS_SELECTS,
    LS_SERIAL_LOOPS,
    LS_STREAMING,
    LS_SWEEPS,
    LS_TUPLES,
    LS_UNROLLING,
    LS_OPTIMIZATION_COUNT,
};

/* In that order. */
#define LS_OPTIMIZATION_NAMES                                                                      \
    "gangs", "prefetches", "ranges", "selects", "serial-loops", "streaming", "sweeps", "tuples",   \
        "unrolling"

/* A tuning is a set of these bits. With neither, the compiler decides. */
#define LS_NEVER(optimization) (1u << (optimization))
#define LS_ALWAYS(optimization) (0x10000u << (optimization))

#endif
