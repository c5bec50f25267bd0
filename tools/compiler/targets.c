/* targets.c: which devices to compile for.
 *
 * Code is always compiled for one of our profiles, never for an architecture that a profile only
 * stands in for. Libraries such as rocPRIM tune the host side by the device's reported name and
 * the device side by the compiler's, and give wrong answers if the two differ.
 */
#include "tools/common/devices.h"
#include "tools/compiler/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Each of these adds the architectures of profiles to `targets`, once each. */

static void
add_profile(struct ls_words *targets, const struct ls_profile *profile)
{
    if (!ls_words_contain(targets, profile->architecture))
        ls_words_add(targets, profile->architecture);
}

static void
add_configured(struct ls_words *targets)
{
    const struct ls_profile *devices[LS_MAX_DEVICES];
    size_t count = ls_configured_devices(LS_AMD, devices);
    for (size_t i = 0; i < count; i++)
        add_profile(targets, devices[i]);
}

static void
add_named(struct ls_words *targets, const char *name, bool quiet)
{
    /* SPIR-V is AMD's way of saying "whichever device runs it". */
    if (strcmp(name, "native") == 0 || strcmp(name, "amdgcnspirv") == 0) {
        add_configured(targets);
        return;
    }

    const struct ls_profile *profile = ls_profile_nearest(name);
    if (!profile || profile->vendor != LS_AMD)
        ls_die("\"%s\" is not an AMD architecture; `lockstep info` lists ours", name);
    if (!quiet && !ls_profile_find(name))
        fprintf(stderr, "%s: note: Lockstep has no %s, so its relative %s stands in\n",
                program_invocation_short_name, name, profile->architecture);
    add_profile(targets, profile);
}

static void
add_list(struct ls_words *targets, const char *list, bool quiet)
{
    char *copy = ls_format("%s", list), *state;
    for (char *name = strtok_r(copy, ",; ", &state); name; name = strtok_r(NULL, ",; ", &state))
        add_named(targets, name, quiet);
    free(copy);
}

/* An object of -fgpu-rdc, in an archive or not, has a section named after each of its targets. */
static void
add_those_of_object(struct ls_words *targets, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return; /* clang will say why */
    off_t size = lseek(file, 0, SEEK_END);
    void *bytes = size > 0 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED)
        return;

    size_t count;
    const struct ls_profile *profiles = ls_profiles(&count);
    for (size_t i = 0; i < count; i++) {
        char *section = ls_format("__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--%s",
                                  profiles[i].architecture);
        if (memmem(bytes, size, section, strlen(section) + 1))
            add_profile(targets, &profiles[i]);
        free(section);
    }
    munmap(bytes, size);
}

static struct ls_words
choose_targets(const struct ls_request *request)
{
    struct ls_words targets = {0};
    for (size_t i = 0; i < request->architectures.count; i++)
        add_list(&targets, request->architectures.items[i], request->quiet);

    /* Left to a default that the objects were not compiled for, clang would link no device code
     * and say nothing. */
    if (targets.count == 0 && request->relocatable)
        for (size_t i = 0; i < request->link_inputs.count; i++)
            add_those_of_object(&targets, request->link_inputs.items[i]);

    const char *list = ls_setting("HCC_AMDGPU_TARGET");
    if (targets.count == 0 && list)
        add_list(&targets, list, request->quiet);
    if (targets.count == 0)
        add_configured(&targets);
    return targets;
}

/* Clang has dropped these macros, and ROCm 6's libraries need them. */
static void
add_warp_size(struct ls_words *command, const char *pass, const struct ls_profile *profile)
{
    static const char *const macros[] = {"__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__"};
    for (size_t i = 0; i < LS_LENGTH(macros); i++) {
        ls_words_add(command, ls_format("-Xarch_%s", pass));
        ls_words_add(command, ls_format("-D%s=%u", macros[i], profile->warp_size));
    }
}

void
ls_add_target_flags(struct ls_words *command, const struct ls_request *request)
{
    struct ls_words targets = choose_targets(request);
    for (size_t i = 0; i < targets.count; i++) {
        const struct ls_profile *profile = ls_profile_find(targets.items[i]);
        if (request->needs_64_lanes && profile->warp_size != 64)
            ls_die("-mwavefrontsize64: Lockstep's %s always has %u lanes. For 64, use "
                   "--offload-arch=gfx90a",
                   profile->architecture, profile->warp_size);

        ls_words_add(command, ls_format("--offload-arch=%s", profile->architecture));
        add_warp_size(command, profile->architecture, profile);
        if (i == 0)
            add_warp_size(command, "host", profile);
    }
    free(targets.items);
}
