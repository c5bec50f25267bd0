/* library.h: calls the library under test, in a process of its own.
 *
 * Functions go by their symbols in CUDA's driver API, and only those that HIP has with the same
 * arguments can be used. All their arguments are integers or pointers. */
#ifndef LS_GENERATOR_LIBRARY_H
#define LS_GENERATOR_LIBRARY_H

#include "conformance/backend.h"

#include <stdint.h>

enum { MAX_CALL_ARGUMENTS = 11 };

enum outcome { AGREED, WRONG_ANSWER, API_ERROR, CRASHED, HUNG, NOT_COMPILED };

/* Calls `work` in a child, which ends with ls_finish. What the child prints goes to `text`, after
 * any word on how it died. The child sets an alarm of `seconds` for whatever may hang. */
enum outcome ls_run_apart(const struct ls_subject *library, void (*work)(void *context),
                          void *context, unsigned seconds, char *text, size_t size);

/* Zeroed memory that a child's parent sees too. Exits if there is none. */
void *ls_allocate_shared(size_t size);
void ls_free_shared(void *memory, size_t size);

/* What a program for that vendor calls the function. It lasts until the next call. */
const char *ls_function_name(const struct ls_stack *vendor, const char *symbol);

/* The rest is for the child. */

_Noreturn void ls_finish(enum outcome outcome);

int ls_call_library(const char *symbol, const uint64_t arguments[MAX_CALL_ARGUMENTS]);
/* Finishes with API_ERROR unless the call succeeds. */
void ls_require_call(const char *symbol, const uint64_t arguments[MAX_CALL_ARGUMENTS]);
#define REQUIRE_CALL(symbol, ...)                                                                  \
    ls_require_call(#symbol, (const uint64_t[MAX_CALL_ARGUMENTS]){__VA_ARGS__})
#define AT(object) ((uintptr_t)(object))

int ls_count_devices(void);
/* Makes it this thread's. Returns its warp size. */
unsigned ls_use_device(int device);

#endif
