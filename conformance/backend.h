/* backend.h: the libraries under test.
 *
 * Cases name functions as HIP or CUDA does. A back end says in which library each one lives and
 * what it is called there. A case that needs a function that is not there is skipped. */
#ifndef LS_CONFORMANCE_BACKEND_H
#define LS_CONFORMANCE_BACKEND_H

#include <stdbool.h>
#include <stddef.h>

enum ls_case_vendor { LS_CASE_HIP, LS_CASE_MUSA, LS_CASE_CUDA };

enum ls_library { LS_MAIN_LIBRARY, LS_RUNTIME_LIBRARY, LS_COMPILER_LIBRARY, LS_LIBRARY_COUNT };

enum { LS_PROBLEM_SIZE = 1024 };

/* The cases that are written against one header, and built into one module. */
struct ls_family {
    const char *module;
    const char *prefix; /* of its cases' names */
};

/* Functions whose names begin one way in a case, and another way in a library. */
struct ls_spelling {
    const char *in_case, *in_library;
    enum ls_library library;
};

struct ls_stack {
    enum ls_case_vendor id;
    const char *name;
    const char *libraries[LS_LIBRARY_COUNT]; /* their usual file names */
    const char *folder;                      /* of Lockstep's, within its prefix */
    const char *visible_devices;             /* the environment variable */
    const struct ls_spelling *spellings;     /* the first that fits counts; the last fits all */
    const char *twin_suffixes[2];            /* of the functions with a per-thread null stream */
    struct ls_family families[3];
    /* The functions that tell whether it works, and what it is. */
    const char *init, *driver_version, *device_count, *device_name, *error_name;
};

struct ls_backend {
    const char *name;
    const struct ls_stack *vendor;
    bool null_is_legacy_stream;
};

/* What to test, and with what. What is NULL is taken from the prefix. */
struct ls_subject {
    const struct ls_backend *backend;
    const char *prefix; /* Lockstep's, or the bundle's */
    const char *libraries[LS_LIBRARY_COUNT];
    const char *kernels; /* a folder of images, or the image of kernels.hip alone */
};

/* NULL if there is no such back end. */
const struct ls_backend *ls_backend_named(const char *name);

/* "Lockstep", or the library that stands in its place. */
const char *ls_subject_name(const struct ls_subject *subject);

/* The folder above the one that holds this program; NULL if it cannot be found. */
const char *ls_own_prefix(void);

/* A path in the result has room for PATH_MAX bytes, and a problem for LS_PROBLEM_SIZE. */
void ls_subject_library(const struct ls_subject *subject, enum ls_library library, char *path);
bool ls_subject_kernels(const struct ls_subject *subject, const char *name, char *path);

/* These load libraries, and keep them for the life of the process. They give NULL and a problem. */
void *ls_subject_open(const struct ls_subject *subject, enum ls_library library, char *problem);
void *ls_subject_find(const struct ls_subject *subject, const char *function, char *problem);

#endif
