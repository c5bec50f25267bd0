/* backend.h: the library under test.
 *
 * Cases name functions as HIP does, because HIP has a driver-style twin of nearly every call in the
 * other vendors' APIs, with the same arguments and codes. A back end says what its library calls
 * each one. A case that needs a function for which it has no name is skipped. */
#ifndef LS_CONFORMANCE_BACKEND_H
#define LS_CONFORMANCE_BACKEND_H

#include <stdbool.h>
#include <stddef.h>

struct ls_backend {
    const char *name;
    const char *library; /* the usual file name */
    /* Finds the function that stands for one of HIP's. NULL if there is none. */
    void *(*find)(void *library, const char *function);
    bool null_is_legacy_stream;
};

/* What to test, and with what. */
struct ls_subject {
    const struct ls_backend *backend;
    char library[4096];
    char kernels[4096]; /* kernels.hip as a code object for it */
};

/* Fills in a subject. A NULL library or kernels means those in the Lockstep prefix. False means
 * that there is no such back end. */
bool ls_subject_init(struct ls_subject *subject, const char *backend, const char *library,
                     const char *kernels, const char *prefix);

#endif
