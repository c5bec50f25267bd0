/* tuning.h: the optimisations that LOCKSTEP_TUNE can turn off, or on wherever they are right,
 * whether or not they seem to pay. None changes a result. */
#ifndef LS_TUNING_H
#define LS_TUNING_H

#include <stdint.h>

#define LS_OPTIMIZATIONS(X)                                                                        \
    X(LS_GANGS, "gangs")                                                                           \
    X(LS_PREFETCHES, "prefetches")                                                                 \
    X(LS_RANGES, "ranges")                                                                         \
    X(LS_SELECTS, "selects")                                                                       \
    X(LS_SERIAL_LOOPS, "serial-loops")                                                             \
    X(LS_SPLIT_GATHERS, "split-gathers")                                                           \
    X(LS_STREAMING, "streaming")                                                                   \
    X(LS_SWEEPS, "sweeps")                                                                         \
    X(LS_TUPLES, "tuples")                                                                         \
    X(LS_UNROLLING, "unrolling")

#define LS_OPTIMIZATION_ID(id, name) id,
#define LS_OPTIMIZATION_NAME(id, name) name,

enum ls_optimization { LS_OPTIMIZATIONS(LS_OPTIMIZATION_ID) LS_OPTIMIZATION_COUNT };

/* A tuning is a set of these bits. With neither, the compiler decides. */
#define LS_NEVER(optimization) (1u << (optimization))
#define LS_ALWAYS(optimization) (0x10000u << (optimization))

#endif
