/* profile.h: the kinds of device that Lockstep can be. The compiler driver, the run-time compiler
 * and the property calls all read this table, so it depends on nothing else in the project. */
#ifndef LS_PROFILE_H
#define LS_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ls_profile {
    const char *architecture; /* as in --offload-arch */
    const char *name;         /* the product name that programs print */
    uint32_t warp_size;
    uint32_t major, minor;     /* the compute capability */
    uint32_t max_threads;      /* in a block, and along each of its axes */
    uint32_t shared_bytes;     /* for a block, and for a compute unit */
    uint32_t registers;        /* for a block, and for a compute unit */
    uint32_t threads_per_unit; /* resident on a compute unit */
    uint32_t blocks_per_unit;
};

enum { LS_MAX_DEVICES = 16 };

/* All profiles. The first is the default. */
const struct ls_profile *ls_profiles(size_t *count);

/* The profile of an architecture, which may carry features ("gfx90a:xnack-"), or NULL. */
const struct ls_profile *ls_profile_find(const char *architecture);

/* The profile that stands in for any AMD architecture, or NULL if the name is not of one. */
const struct ls_profile *ls_profile_nearest(const char *architecture);

/* Reads a list like that of LOCKSTEP_DEVICES, "gfx942,gfx942". Returns the number of devices. If
 * the list is bad, it returns 0 and says why in `error`. */
size_t ls_profile_parse(const char *list, const struct ls_profile *devices[LS_MAX_DEVICES],
                        char *error, size_t error_size);

#endif
