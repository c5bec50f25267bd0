/* profile.h: the kinds of device that Lockstep can be. The compiler driver, the run-time compiler
 * and the property calls all read this table. */
#ifndef LS_PROFILE_H
#define LS_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whose API and compiler a profile describes. A device has a profile for each. */
enum ls_vendor { LS_AMD, LS_MOORE_THREADS, LS_NVIDIA, LS_VENDOR_COUNT };

struct ls_profile {
    enum ls_vendor vendor;
    const char *architecture; /* as in --offload-arch */
    const char *name;         /* the product name that programs print */
    uint32_t warp_size;
    uint32_t major, minor; /* the compute capability */
    uint32_t max_threads;  /* in a block */
    uint32_t max_block[3], max_grid[3];
    uint64_t max_threads_along;   /* an axis of the grid */
    uint32_t shared_bytes;        /* for a block */
    uint32_t opt_in_shared_bytes; /* for a block whose kernel asks; 0 if asking changes nothing */
    uint32_t unit_shared_bytes;
    uint32_t registers;        /* for a block, and for a compute unit */
    uint32_t threads_per_unit; /* resident on a compute unit */
    uint32_t blocks_per_unit;
    uint32_t transaction_bytes; /* the pieces in which a warp reads and writes global memory */
};

enum { LS_MAX_DEVICES = 16 };

const struct ls_profile *ls_profiles(size_t *count);
const struct ls_profile *ls_profile_default(enum ls_vendor vendor);

/* The profile of an architecture, which may carry features ("gfx90a:xnack-"), or NULL. */
const struct ls_profile *ls_profile_find(const char *architecture);

/* The profile that stands in for an architecture, or NULL if the name is of no vendor's. */
const struct ls_profile *ls_profile_nearest(const char *architecture);

/* How many blocks with so many threads and so much shared memory a compute unit holds at once. */
uint32_t ls_profile_resident_blocks(const struct ls_profile *profile, uint32_t threads,
                                    size_t shared_bytes);

/* Reads a list like that of LOCKSTEP_DEVICES, "gfx942,gfx942". Returns the number of devices. If
 * the list is bad, it returns 0 and says why in `error`. */
size_t ls_profile_parse(const char *list, const struct ls_profile *devices[LS_MAX_DEVICES],
                        char *error, size_t error_size);

#endif
