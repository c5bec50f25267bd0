/* profile.c: the table of device profiles, and lists of their names. */
#include "base/profile.h"

#include "base/util.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n"

#define AMD_PROFILE(gfx, lanes, capability_major, capability_minor, cache_line)                    \
    {                                                                                              \
        .vendor = LS_AMD,                                                                          \
        .architecture = #gfx,                                                                      \
        .name = "Lockstep " #gfx,                                                                  \
        .warp_size = (lanes),                                                                      \
        .major = (capability_major),                                                               \
        .minor = (capability_minor),                                                               \
        .max_threads = 1024,                                                                       \
        .max_block = {1024, 1024, 1024},                                                           \
        .max_grid = {UINT32_MAX, UINT32_MAX, UINT32_MAX},                                          \
        .transaction_bytes = (cache_line),                                                         \
        .max_threads_along = UINT32_MAX,                                                           \
        .unit_shared_bytes = 64 * 1024,                                                            \
        .shared_bytes = 64 * 1024,                                                                 \
        .registers = 64 * 1024,                                                                    \
        .threads_per_unit = 2048,                                                                  \
        .blocks_per_unit = 32,                                                                     \
    }

/* Moore Threads has published few limits. Those that it has not are taken to be CUDA's. */
#define CUDA_LIKE_PROFILE(maker, target, lanes, capability_major, capability_minor, ...)           \
    {.vendor = (maker),                                                                            \
     .architecture = #target,                                                                      \
     .name = "Lockstep " #target,                                                                  \
     .warp_size = (lanes),                                                                         \
     .major = (capability_major),                                                                  \
     .minor = (capability_minor),                                                                  \
     .max_threads = 1024,                                                                          \
     .max_block = {1024, 1024, 64},                                                                \
     .max_grid = {INT32_MAX, 65535, 65535},                                                        \
     .transaction_bytes = 32,                                                                      \
     .max_threads_along = UINT64_MAX,                                                              \
     .threads_per_unit = 2048,                                                                     \
     .blocks_per_unit = 32,                                                                        \
     __VA_ARGS__}

#define SHARED_KIB(block, opt_in, unit)                                                            \
    .shared_bytes = (block) * 1024, .opt_in_shared_bytes = (opt_in) * 1024,                        \
    .unit_shared_bytes = (unit) * 1024

/* A vendor's first profile is its default. */
static const struct ls_profile profiles[] = {
    AMD_PROFILE(gfx1100, 32, 11, 0, 128),
    AMD_PROFILE(gfx90a, 64, 9, 0, 64),
    AMD_PROFILE(gfx942, 64, 9, 4, 128),
    CUDA_LIKE_PROFILE(LS_MOORE_THREADS, mp_31, 32, 3, 1, SHARED_KIB(192, 192, 192),
                      .registers = 64 * 1024),
    CUDA_LIKE_PROFILE(LS_MOORE_THREADS, mp_21, 128, 2, 1, SHARED_KIB(28, 28, 28),
                      .registers = 256 * 1024),
    CUDA_LIKE_PROFILE(LS_MOORE_THREADS, mp_22, 128, 2, 2, SHARED_KIB(28, 28, 28),
                      .registers = 256 * 1024),
    CUDA_LIKE_PROFILE(LS_NVIDIA, sm_80, 32, 8, 0, SHARED_KIB(48, 163, 164), .registers = 64 * 1024),
};

enum { PROFILE_COUNT = sizeof profiles / sizeof *profiles };

const struct ls_profile *
ls_profiles(size_t *count)
{
    *count = PROFILE_COUNT;
    return profiles;
}

const struct ls_profile *
ls_profile_default(enum ls_vendor vendor)
{
    const struct ls_profile *profile = profiles;
    while (profile->vendor != vendor)
        profile++;
    return profile;
}

static const struct ls_profile *
find(const char *name, size_t length)
{
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        const char *known = profiles[i].architecture;
        if (strlen(known) == length && strncasecmp(known, name, length) == 0)
            return &profiles[i];
    }
    return NULL;
}

const struct ls_profile *
ls_profile_find(const char *architecture)
{
    return find(architecture, strcspn(architecture, ":"));
}

const struct ls_profile *
ls_profile_nearest(const char *architecture)
{
    /* A relative has the same warp size, and the same matrix instructions if any. */
    static const char *const relatives[][2] = {
        {"gfx9[45][0-9]", "gfx942"},
        {"gfx9-4-generic", "gfx942"},
        {"gfx[6-9][0-9][0-9a-f]", "gfx90a"},
        {"gfx9-generic", "gfx90a"},
        {"gfx1[0-9][0-9][0-9a-f]", "gfx1100"},
        {"gfx1[0-9]-*generic", "gfx1100"},
        {"mp_[12][0-9]", "mp_21"},
        {"mp_[3-9][0-9]", "mp_31"},
        {"sm_[1-9][0-9]*", "sm_80"},
        {"compute_[1-9][0-9]*", "sm_80"},
    };
    char name[32];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(architecture, ":"), architecture);
    const struct ls_profile *profile = ls_profile_find(name);
    for (size_t i = 0; !profile && i < sizeof relatives / sizeof *relatives; i++)
        if (fnmatch(relatives[i][0], name, 0) == 0)
            profile = ls_profile_find(relatives[i][1]);
    return profile;
}

uint32_t
ls_profile_resident_blocks(const struct ls_profile *profile, uint32_t threads, size_t shared_bytes)
{
    size_t blocks = ls_min(profile->blocks_per_unit,
                           profile->threads_per_unit / ls_round_up(threads, profile->warp_size));
    return (uint32_t)(shared_bytes ? ls_min(blocks, profile->unit_shared_bytes / shared_bytes)
                                   : blocks);
}

static void
explain_unknown(const char *name, size_t length, char *error, size_t size)
{
    size_t used = (size_t)snprintf(error, size, "there is no device \"%.*s\"; the choices are",
                                   (int)length, name);
    for (size_t i = 0; i < PROFILE_COUNT && used < size; i++)
        used += (size_t)snprintf(error + used, size - used, "%s %s", i ? "," : "",
                                 profiles[i].architecture);
}

size_t
ls_profile_parse(const char *list, const struct ls_profile *devices[LS_MAX_DEVICES], char *error,
                 size_t error_size)
{
    for (size_t count = 0; count < LS_MAX_DEVICES;) {
        list += strspn(list, BLANKS);
        size_t length = strcspn(list, ":," BLANKS);
        devices[count] = find(list, length);
        if (!devices[count++]) {
            explain_unknown(list, length, error, error_size);
            return 0;
        }
        list += strcspn(list, "," BLANKS); /* past features, as in gfx90a:xnack+ */
        list += strspn(list, BLANKS);
        if (!*list)
            return count;
        if (*list++ != ',') {
            (void)snprintf(error, error_size, "put a comma before \"%s\"", list - 1);
            return 0;
        }
    }
    (void)snprintf(error, error_size, "there can be at most %d devices", LS_MAX_DEVICES);
    return 0;
}
