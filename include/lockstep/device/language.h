/* language.h: the part of the device language that every vendor spells alike. A vendor's runtime
 * header defines dim3, the vector types and warpSize, and then includes this. */
#ifndef LOCKSTEP_DEVICE_LANGUAGE_H
#define LOCKSTEP_DEVICE_LANGUAGE_H

#include "atomics.h"
#include "conversions.h"
#include "indices.h"
#include "integers.h"
#include "target.h"
#include "warp.h"

/* A load through the read-only cache, which a CPU does not have. These are overloads because
 * programs add a template for all other types. The vendor's header adds those for vectors. */
#define __LS_LDG(T)                                                                                \
    __LS_DEVICE T __ldg(const T *address) { return *address; }
__LS_EACH_NARROW(__LS_LDG)
__LS_EACH_WORD(__LS_LDG)
__LS_LDG(float)
__LS_LDG(double)
#undef __LS_LDG

#endif
