/* advice.h: what a program has said about pages of managed memory. There is only one memory here,
 * so advice changes nothing, but programs can read it back. */
#ifndef LS_ADVICE_H
#define LS_ADVICE_H

#include "runtime/core/status.h"

#include <stddef.h>
#include <stdint.h>

/* Locations are device ordinals or these. All vendors use these values. */
enum { LS_LOCATION_HOST = -1, LS_LOCATION_NONE = -2 };

enum ls_advice_topic {
    LS_ADVICE_READ_MOSTLY,  /* 0 or 1 */
    LS_ADVICE_COARSE_GRAIN, /* 0 or 1 */
    LS_ADVICE_PREFERRED,    /* a location */
    LS_ADVICE_PREFETCHED,   /* a location */
    LS_ADVICE_ACCESSED_BY,  /* 0 or 1; add the location + 1 to this topic */
};

/* What a program can say. All vendors use these values. */
enum ls_advice {
    LS_SET_READ_MOSTLY = 1,
    LS_UNSET_READ_MOSTLY,
    LS_SET_PREFERRED,
    LS_UNSET_PREFERRED,
    LS_SET_ACCESSED_BY,
    LS_UNSET_ACCESSED_BY,
};

/* The location must be good, if the advice uses it. */
ls_status ls_advice_give(const void *address, size_t size, enum ls_advice advice, int location);

/* Lists the locations that access all of a range: devices, the host, then LS_LOCATION_NONE. */
void ls_advice_list_accessors(const void *address, size_t size, int *list, size_t capacity);

/* Advice covers every page that the range touches. */
ls_status ls_advice_set(const void *address, size_t size, int topic, int value);

/* The value that all pages of the range have, or `mixed`. Where nothing was said it is `unset`. */
int ls_advice_get(const void *address, size_t size, int topic, int unset, int mixed);

void ls_advice_forget(const void *address, size_t size);

#endif
