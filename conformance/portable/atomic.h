/* atomic.h: what atomic.c and its kernels agree on. */
#ifndef LS_CONFORMANCE_PORTABLE_ATOMIC_H
#define LS_CONFORMANCE_PORTABLE_ATOMIC_H

enum { ATOMIC_THREADS = 128, IDLE = -1 };

/* What one thread does to a cell of 64 bits, or to its lower half. */
struct update {
    unsigned long long value, wanted, old;
    int cell;
};

enum atomic {
#define ATOMIC(function, name, T, result) function##_on_##name,
#define SWAP ATOMIC
#include "conformance/portable/atomic.def"
};

#endif
