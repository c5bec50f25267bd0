/* starve.h: runs the conformance cases again and again, and each time fails one of the runtime's
 * requests for memory, a mapping or a thread. */
#ifndef LS_TESTS_STARVE_H
#define LS_TESTS_STARVE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_PLACES = 1 << 20 };

/* One run of a case. It is shared with the process that runs it. A request has a *place*: a hash of
 * so many of its callers, or with a depth of 0 its number. */
struct trial {
    int depth;
    bool only_looks; /* fail nothing */
    uint64_t wanted; /* the place to fail; with 0, the first that has not been tried */
    long most_held;  /* blocks and files that may be left at the end */
    atomic_ullong requests;
    atomic_bool saw_untried;
    _Atomic uint64_t failed; /* the place */
    char where[256];         /* its callers, for addr2line */
    char call[64];           /* the function of the API; empty on a thread of the runtime */
    int code, second_code;   /* what it gave, and gave when it was called again */
    bool was_thread;
    long held;
};

extern struct trial *trial;

/* requests.c */

/* Call it once the libraries are loaded, and before any fork. */
void find_runtime(void);
void forget_tried_places(void);
void begin_trial(void);
long count_held(void);

/* How many of this thread's requests have been failed. */
extern _Thread_local int failures_here;

#endif
