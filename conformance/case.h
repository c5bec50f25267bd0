/* case.h: how a conformance case is written.
 *
 *     CASE(memory, a_fill_is_read_back, FROM_MANUAL)
 *     {
 *         OK(hipMemset, data, 1, 4);
 *         EXPECT_EQ(read_int(data), 0x01010101);
 *         GIVES(hipErrorInvalidValue, hipMemset, NULL, 1, 4);
 *     }
 *
 * Every case runs in a process of its own, so it starts with a fresh library and need not tidy up.
 * Each call and check also goes into the report, with what was observed. */
#ifndef LS_CONFORMANCE_CASE_H
#define LS_CONFORMANCE_CASE_H

#include "conformance/backend.h"

#include <stdio.h>

/* Where a case's expectations come from. */
enum ls_source {
    FROM_MANUAL,      /* the vendor's manual */
    FROM_VENDOR_CODE, /* the vendor's published runtime or tests */
    FROM_HARDWARE,    /* a measurement */
    OUR_CHOICE,       /* the vendor leaves it undefined, or does otherwise */
};

struct ls_case {
    const char *suite, *name;
    enum ls_source source;
    void (*run)(void);
};

/* The linker gathers the table, so a new file of cases needs no entry anywhere. */
#define CASE(suite, name, source)                                                                  \
    static void suite##_##name(void);                                                              \
    __attribute__((                                                                                \
        used, section("ls_cases"))) static const struct ls_case *const suite##_##name##_entry =    \
        &(const struct ls_case){#suite, #name, source, suite##_##name};                            \
    static void suite##_##name(void)

/* A function of the library under test, by HIP's name and with HIP's type. */
#define API(function) ((__typeof__(&function))ls_case_function(LS_CASE_TEXT(function)))

/* The call must give this code. The case goes on if it does not. */
#define GIVES(code, function, ...)                                                                 \
    ls_case_call(LS_CASE_HERE, API(function)(__VA_ARGS__), code, LS_CASE_TEXT(function),           \
                 #__VA_ARGS__)

/* The call must succeed, or the case ends. For the case's first thread only. */
#define OK(function, ...) ls_case_require(GIVES(0, function, __VA_ARGS__))

#define EXPECT_EQ(observed, expected)                                                              \
    ls_case_check(LS_CASE_HERE, (long long)(observed), (long long)(expected), #observed)

/* Use this for addresses and times, whose values would make every report differ. */
#define EXPECT(condition) ls_case_check(LS_CASE_HERE, !!(condition), 1, #condition)
#define REQUIRE(condition) ls_case_require(EXPECT(condition))

/* Puts a value into the report without judging it. */
#define OBSERVE(value) ls_case_observe((long long)(value), #value)

#define LS_CASE_TEXT(name) #name
#define LS_CASE_HERE ((struct ls_line){__FILE__, __LINE__})

struct ls_line {
    const char *file;
    int number;
};

void *ls_case_function(const char *name);
bool ls_case_call(struct ls_line line, int code, int expected, const char *function,
                  const char *arguments);
bool ls_case_check(struct ls_line line, long long observed, long long expected, const char *text);
void ls_case_observe(long long value, const char *text);
_Noreturn void ls_case_stop(void);
_Noreturn void ls_case_skip(const char *reason);
const struct ls_subject *ls_case_subject(void);

static inline void
ls_case_require(bool held)
{
    if (!held)
        ls_case_stop();
}

/* Runs part of a case in a second process, with a socket between the two. Start it before the
 * first call, since a vendor's runtime does not survive a fork. */
struct ls_partner {
    int process, socket;
};

struct ls_partner ls_case_start_partner(void (*run)(int socket));
void ls_case_await_partner(struct ls_partner partner);

/* For runners. */

enum ls_verdict { LS_PASSED, LS_FAILED, LS_SKIPPED };

/* All cases, sorted by suite and name. */
const struct ls_case *const *ls_cases(size_t *count);

/* Runs a case in this process, once. Failures go to stderr. `report` may be NULL. */
enum ls_verdict ls_case_run(const struct ls_case *test, const struct ls_subject *subject,
                            FILE *report);

#endif
