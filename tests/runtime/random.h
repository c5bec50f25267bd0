/* random.h: numbers that are the same in every run. */
#ifndef LS_TESTS_RUNTIME_RANDOM_H
#define LS_TESTS_RUNTIME_RANDOM_H

#include <stdlib.h>

static inline size_t
random_below(size_t limit)
{
    static unsigned short state[3] = {1, 2, 3};
    return (size_t)nrand48(state) % limit;
}

#endif
