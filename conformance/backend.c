/* backend.c: the table of back ends. */
#include "conformance/backend.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static void *
find_plain(void *library, const char *function)
{
    return dlsym(library, function);
}

/* What a program gets that is compiled with -fgpu-default-stream=per-thread. */
static void *
find_per_thread(void *library, const char *function)
{
    char twin[128];
    snprintf(twin, sizeof twin, "%s_spt", function);
    void *found = dlsym(library, twin);
    return found ? found : dlsym(library, function);
}

static const struct ls_backend backends[] = {
    {"hip", "libamdhip64.so.6", find_plain, .null_is_legacy_stream = true},
    {"hip-per-thread", "libamdhip64.so.6", find_per_thread, .null_is_legacy_stream = false},
};

bool
ls_subject_init(struct ls_subject *subject, const char *backend, const char *library,
                const char *kernels, const char *prefix)
{
    subject->backend = NULL;
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++)
        if (strcmp(backends[i].name, backend) == 0)
            subject->backend = &backends[i];
    if (!subject->backend)
        return false;

    if (library)
        snprintf(subject->library, sizeof subject->library, "%s", library);
    else
        snprintf(subject->library, sizeof subject->library, "%s/lib/%s", prefix,
                 subject->backend->library);
    if (kernels)
        snprintf(subject->kernels, sizeof subject->kernels, "%s", kernels);
    else
        snprintf(subject->kernels, sizeof subject->kernels, "%s/share/lockstep/conformance.hipfb",
                 prefix);
    return true;
}
