/* backend.c: the table of back ends, and how their libraries, functions and kernels are found. */
#include "conformance/backend.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct ls_stack hip = {
    .id = LS_CASE_HIP,
    .name = "hip",
    .libraries = {"libamdhip64.so.6"},
    .folder = "lib",
    .visible_devices = "HIP_VISIBLE_DEVICES",
    .spellings = (const struct ls_spelling[]){{"", "", LS_MAIN_LIBRARY}},
    .twin_suffixes = {"_spt"},
    .families = {{"hip", ""}, {"portable-hip", "portable/"}},
    .init = "hipInit",
    .driver_version = "hipDriverGetVersion",
    .device_count = "hipGetDeviceCount",
    .device_name = "hipDeviceGetName",
    .error_name = "hipDrvGetErrorName",
};

#define DRIVER_API                                                                                 \
    .twin_suffixes = {"_ptsz", "_ptds"},                                                           \
    .families = {{"driver", "driver/"},                                                            \
                 {"runtime", "runtime/"},                                                          \
                 {"portable-driver", "portable/"}},                                                \
    .init = "cuInit", .driver_version = "cuDriverGetVersion", .device_count = "cuDeviceGetCount",  \
    .device_name = "cuDeviceGetName", .error_name = "cuGetErrorName"

static const struct ls_stack musa = {
    .id = LS_CASE_MUSA,
    .name = "musa",
    .libraries = {"libmusa.so.1", "libmusart.so.5", "libmtrtc.so"},
    .folder = "lib",
    .visible_devices = "MUSA_VISIBLE_DEVICES",
    .spellings = (const struct ls_spelling[]){{"cuda", "musa", LS_RUNTIME_LIBRARY},
                                              {"musa", "musa", LS_RUNTIME_LIBRARY},
                                              {"__cuda", "__musa", LS_RUNTIME_LIBRARY},
                                              {"__musa", "__musa", LS_RUNTIME_LIBRARY},
                                              {"nvrtc", "mtrtc", LS_COMPILER_LIBRARY},
                                              {"mtrtc", "mtrtc", LS_COMPILER_LIBRARY},
                                              {"cu", "mu", LS_MAIN_LIBRARY},
                                              {"", "", LS_MAIN_LIBRARY}},
    DRIVER_API,
};

static const struct ls_stack cuda = {
    .id = LS_CASE_CUDA,
    .name = "cuda",
    .libraries = {"libcuda.so.1", "libcudart.so.13", "libnvrtc.so.13"},
    .folder = "lib/cuda",
    .visible_devices = "CUDA_VISIBLE_DEVICES",
    .spellings = (const struct ls_spelling[]){{"cuda", "cuda", LS_RUNTIME_LIBRARY},
                                              {"__cuda", "__cuda", LS_RUNTIME_LIBRARY},
                                              {"nvrtc", "nvrtc", LS_COMPILER_LIBRARY},
                                              {"", "", LS_MAIN_LIBRARY}},
    DRIVER_API,
};

static const struct ls_backend backends[] = {
    {"hip", &hip, .null_is_legacy_stream = true},   {"hip-per-thread", &hip, false},
    {"musa", &musa, .null_is_legacy_stream = true}, {"musa-per-thread", &musa, false},
    {"cuda", &cuda, .null_is_legacy_stream = true}, {"cuda-per-thread", &cuda, false},
};

const struct ls_backend *
ls_backend_named(const char *name)
{
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++)
        if (strcmp(backends[i].name, name) == 0)
            return &backends[i];
    return NULL;
}

const char *
ls_subject_name(const struct ls_subject *subject)
{
    return subject->libraries[LS_MAIN_LIBRARY] ? subject->libraries[LS_MAIN_LIBRARY] : "Lockstep";
}

const char *
ls_own_prefix(void)
{
    static char program[PATH_MAX];
    return realpath("/proc/self/exe", program) ? dirname(dirname(program)) : NULL;
}

/* Beside a vendor's main library, the others are the vendor's too: in the same folder, or else
 * wherever the loader finds them. */
void
ls_subject_library(const struct ls_subject *subject, enum ls_library library, char *path)
{
    const struct ls_stack *vendor = subject->backend->vendor;
    const char *main_library = subject->libraries[LS_MAIN_LIBRARY];
    const char *usual = vendor->libraries[library];
    if (subject->libraries[library]) {
        snprintf(path, PATH_MAX, "%s", subject->libraries[library]);
    } else if (!main_library) {
        snprintf(path, PATH_MAX, "%s/%s/%s", subject->prefix, vendor->folder, usual);
    } else {
        const char *slash = strrchr(main_library, '/');
        int folder = slash ? (int)(slash + 1 - main_library) : 0;
        snprintf(path, PATH_MAX, "%.*s%s", folder, main_library, usual);
        if (access(path, F_OK) != 0)
            snprintf(path, PATH_MAX, "%s", usual);
    }
}

bool
ls_subject_kernels(const struct ls_subject *subject, const char *name, char *path)
{
    struct stat about;
    if (!subject->kernels)
        snprintf(path, PATH_MAX, "%s/share/lockstep/conformance/%s/%s.image", subject->prefix,
                 subject->backend->vendor->name, name);
    else if (stat(subject->kernels, &about) == 0 && S_ISDIR(about.st_mode))
        snprintf(path, PATH_MAX, "%s/%s.image", subject->kernels, name);
    else
        snprintf(path, PATH_MAX, "%s", strcmp(name, "kernels") == 0 ? subject->kernels : "");
    return access(path, R_OK) == 0;
}

/* The main library comes first, so that the others find it and no namesake of it. */
void *
ls_subject_open(const struct ls_subject *subject, enum ls_library library, char *problem)
{
    static _Atomic(void *) loaded[LS_LIBRARY_COUNT];
    if (loaded[library])
        return loaded[library];
    if (library != LS_MAIN_LIBRARY && !ls_subject_open(subject, LS_MAIN_LIBRARY, problem))
        return NULL;
    char path[PATH_MAX];
    ls_subject_library(subject, library, path);
    loaded[library] = dlopen(path, RTLD_NOW);
    if (!loaded[library])
        snprintf(problem, LS_PROBLEM_SIZE, "%s", dlerror());
    return loaded[library];
}

void *
ls_subject_find(const struct ls_subject *subject, const char *function, char *problem)
{
    const struct ls_stack *vendor = subject->backend->vendor;
    const struct ls_spelling *spelling = vendor->spellings;
    while (strncmp(function, spelling->in_case, strlen(spelling->in_case)) != 0)
        spelling++;
    void *library = ls_subject_open(subject, spelling->library, problem);
    if (!library)
        return NULL;

    char symbol[256];
    const char *rest = function + strlen(spelling->in_case);
    void *found = NULL;
    for (size_t i = 0; !subject->backend->null_is_legacy_stream && !found && i < 2; i++) {
        if (!vendor->twin_suffixes[i])
            break;
        snprintf(symbol, sizeof symbol, "%s%s%s", spelling->in_library, rest,
                 vendor->twin_suffixes[i]);
        found = dlsym(library, symbol);
    }
    snprintf(symbol, sizeof symbol, "%s%s", spelling->in_library, rest);
    if (!found && !(found = dlsym(library, symbol)))
        snprintf(problem, LS_PROBLEM_SIZE, "the library has no %s", symbol);
    return found;
}
