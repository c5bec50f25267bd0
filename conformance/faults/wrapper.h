/* wrapper.h: a library that stands in front of our libcuda and goes wrong in the one way that
 * $PLANTED_FAULT names. It shows that the suite can fail. plant.py finds the names in the source.
 */
#ifndef LS_CONFORMANCE_FAULTS_WRAPPER_H
#define LS_CONFORMANCE_FAULTS_WRAPPER_H

#include <cuda.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, SYMBOL_OF(function)))
#define SYMBOL_OF(function) #function

#define FAULT(name) is_planted(#name)

static inline bool
is_planted(const char *name)
{
    const char *chosen = getenv("PLANTED_FAULT");
    return chosen && strcmp(chosen, name) == 0;
}

#endif
