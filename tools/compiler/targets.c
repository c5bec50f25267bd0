/* targets.c: which devices to compile for.
 *
 * Code is always compiled for one of our profiles, never for an architecture that a profile only
 * stands in for. Libraries such as rocPRIM tune the host side by the device's reported name and
 * the device side by the compiler's, and give wrong answers if the two differ.
 *
 * Clang knows no other vendor's architectures in HIP mode, so each of those is compiled under the
 * name of an AMD one, its *carrier*, of which nothing reaches the code.
 */
#include "tools/common/devices.h"
#include "tools/compiler/compiler.h"

#include "tools/compiler/clang_versions.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *const carriers[][2] = {
    {"mp_31", "gfx1150"},
    {"mp_21", "gfx1151"},
    {"mp_22", "gfx1152"},
    {"sm_80", LS_CARRIER_OF_CUDA},
};

/* The AMD architecture under whose name clang compiles for a profile. */
static const char *
carrier_of(const struct ls_profile *profile)
{
    for (size_t i = 0; i < LS_COUNT_OF(carriers); i++)
        if (strcmp(carriers[i][0], profile->architecture) == 0)
            return carriers[i][1];
    return profile->architecture;
}

const struct ls_profile *
ls_carried_by(const char *text)
{
    for (size_t i = 0; i < LS_COUNT_OF(carriers); i++) {
        const char *found = strstr(text, carriers[i][1]);
        if (found && strcmp(found, carriers[i][1]) == 0)
            return ls_profile_find(carriers[i][0]);
    }
    return NULL;
}

/* Each of these adds the architectures of profiles to `targets`, once each. */

static void
add_profile(struct ls_words *targets, const struct ls_profile *profile)
{
    if (!ls_words_contain(targets, profile->architecture))
        ls_words_add(targets, profile->architecture);
}

static void
add_configured(struct ls_words *targets, enum ls_vendor vendor)
{
    const struct ls_profile *devices[LS_MAX_DEVICES];
    size_t count = ls_configured_devices(vendor, devices);
    for (size_t i = 0; i < count; i++)
        add_profile(targets, devices[i]);
}

static void
add_named(struct ls_words *targets, const char *name, const struct ls_request *request)
{
    /* SPIR-V is AMD's way of saying "whichever device runs it". */
    if (strcmp(name, "native") == 0 || strcmp(name, "amdgcnspirv") == 0) {
        add_configured(targets, request->vendor);
        return;
    }

    const struct ls_profile *profile = ls_profile_nearest(name);
    if (!profile || profile->vendor != request->vendor)
        ls_die("\"%s\" is not %s architecture; `lockstep info` lists ours", name,
               ls_dialects[request->vendor].maker);
    /* PTX for an older architecture runs on a newer one anyway. */
    bool stands_in = !ls_profile_find(name) && !ls_matches(name, "@(sm|compute)_@([1-7][0-9]|80)");
    if (stands_in && !request->quiet)
        fprintf(stderr, "%s: note: Lockstep has no %s, so its relative %s stands in\n",
                program_invocation_short_name, name, profile->architecture);
    add_profile(targets, profile);
}

static void
add_list(struct ls_words *targets, const char *list, const struct ls_request *request)
{
    char *copy = ls_format("%s", list), *state;
    for (char *name = strtok_r(copy, ",; ", &state); name; name = strtok_r(NULL, ",; ", &state))
        add_named(targets, name, request);
    free(copy);
}

/* An object of -fgpu-rdc, in an archive or not, has a section named after each of its targets. */
static void
add_those_of_object(struct ls_words *targets, const char *path, enum ls_vendor vendor)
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
                                  carrier_of(&profiles[i]));
        if (profiles[i].vendor == vendor && memmem(bytes, size, section, strlen(section) + 1))
            add_profile(targets, &profiles[i]);
        free(section);
    }
    munmap(bytes, size);
}

bool
ls_has_relocatable_code(const char *path, enum ls_vendor vendor)
{
    struct ls_words targets = {0};
    add_those_of_object(&targets, path, vendor);
    free(targets.items);
    return targets.count > 0;
}

static struct ls_words
choose_targets(const struct ls_request *request)
{
    struct ls_words targets = {0};
    for (size_t i = 0; i < request->architectures.count; i++)
        add_list(&targets, request->architectures.items[i], request);

    /* Left to a default that the objects were not compiled for, clang would link no device code
     * and say nothing. */
    if (targets.count == 0 && request->relocatable)
        for (size_t i = 0; i < request->link_inputs.count; i++)
            add_those_of_object(&targets, request->link_inputs.items[i], request->vendor);

    const char *list = ls_setting("HCC_AMDGPU_TARGET");
    if (targets.count == 0 && list && request->vendor == LS_AMD)
        add_list(&targets, list, request);
    if (targets.count == 0)
        add_configured(&targets, request->vendor);
    return targets;
}

static void
define_in(struct ls_words *command, const char *pass, const char *macro, unsigned int value)
{
    /* Clang 19 has a warp size of its own, which is 64 in every host pass. */
    ls_words_add(command, ls_format("-Xarch_%s", pass));
    ls_words_add(command, ls_format("-U%s", macro));
    ls_words_add(command, ls_format("-Xarch_%s", pass));
    ls_words_add(command, ls_format("-D%s=%u", macro, value));
}

static void
add_warp_size(struct ls_words *command, const char *pass, const struct ls_profile *profile)
{
    if (profile->vendor != LS_AMD) {
        define_in(command, pass, "__LS_WARP_SIZE", profile->warp_size);
        return;
    }
    /* Clang has dropped these macros, and ROCm 6's libraries need them. */
    define_in(command, pass, "__AMDGCN_WAVEFRONT_SIZE", profile->warp_size);
    define_in(command, pass, "__AMDGCN_WAVEFRONT_SIZE__", profile->warp_size);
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

        const char *carrier = carrier_of(profile);
        const char *macro = ls_dialects[profile->vendor].architecture_macro;
        ls_words_add(command, ls_format("--offload-arch=%s", carrier));
        if (macro)
            define_in(command, carrier, macro, 100 * profile->major + 10 * profile->minor);
        add_warp_size(command, carrier, profile);
        if (i == 0)
            add_warp_size(command, "host", profile);
    }
    free(targets.items);
}
