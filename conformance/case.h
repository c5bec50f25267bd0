/* case.h: how a conformance case is written.
 *
 *     CASE(memory, a_fill_is_read_back, FROM_MANUAL)
 *     {
 *         OK(hipMemset, data, 1, 4);
 *         EXPECT_EQ(read_int(data), 0x01010101);
 *         GIVES(hipErrorInvalidValue, hipMemset, NULL, 1, 4);
 *     }
 *
 * A CASE runs in a process of its own, so it starts with a fresh library and need not tidy up. The
 * rows of a TABLE share one for as long as they pass; one that does not is run again alone. Each
 * call and check also goes into the report, with what was observed. */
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
    LS_SOURCE_COUNT
};

/* These may be added to a source with `|`. */
enum {
    LS_SOURCE_MASK = 7,
    APART = 8,      /* each row needs a fresh process */
    NO_DEVICE = 16, /* it works on a machine that has none */
    ONLY_HIP = 32 << LS_CASE_HIP,
    ONLY_MUSA = 32 << LS_CASE_MUSA,
    ONLY_CUDA = 32 << LS_CASE_CUDA,
};

/* An array of structures, each of which begins with its name as a `const char *`. */
struct ls_axis {
    const void *rows;
    size_t count, stride;
};

enum { LS_MOST_AXES = 3 };

/* One case for each way to take a row from every axis. */
struct ls_table {
    const char *suite, *name;
    unsigned traits;
    void (*run)(const void *const *rows);
    struct ls_axis axes[LS_MOST_AXES];
};

#define CASE(suite, name, source)                                                                  \
    static void suite##_##name(void);                                                              \
    LS_CASE_DEFINE(suite, name, source, (), {0})                                                   \
    static void suite##_##name(void)

/* A case for each element of an array, which the body knows as `row`. */
#define TABLE(suite, name, source, array)                                                          \
    static void suite##_##name(LS_CASE_ROW(array));                                                \
    LS_CASE_DEFINE(suite, name, source, (ls_rows[0]), LS_CASE_AXIS(array))                         \
    static void suite##_##name(LS_CASE_ROW(array) row)

/* A case for each pair of elements, which the body knows as `a` and `b`. */
#define PRODUCT(suite, name, source, as, a, bs, b)                                                 \
    static void suite##_##name(LS_CASE_ROW(as), LS_CASE_ROW(bs));                                  \
    LS_CASE_DEFINE(suite, name, source, (ls_rows[0], ls_rows[1]), LS_CASE_AXIS(as),                \
                   LS_CASE_AXIS(bs))                                                               \
    static void suite##_##name(LS_CASE_ROW(as) a, LS_CASE_ROW(bs) b)

#define PRODUCT3(suite, name, source, as, a, bs, b, cs, c)                                         \
    static void suite##_##name(LS_CASE_ROW(as), LS_CASE_ROW(bs), LS_CASE_ROW(cs));                 \
    LS_CASE_DEFINE(suite, name, source, (ls_rows[0], ls_rows[1], ls_rows[2]), LS_CASE_AXIS(as),    \
                   LS_CASE_AXIS(bs), LS_CASE_AXIS(cs))                                             \
    static void suite##_##name(LS_CASE_ROW(as) a, LS_CASE_ROW(bs) b, LS_CASE_ROW(cs) c)

/* A value that depends on the vendor: BY_VENDOR(.cuda = 1, .musa = 801). */
#define BY_VENDOR(...) ls_case_choose((struct ls_by_vendor){__VA_ARGS__})

struct ls_by_vendor {
    long long hip, musa, cuda;
};

/* A function of the library under test, with the name and the type that the header gives it. */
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

/* Puts a value into the report without judging it. `lockstep parity` compares it. */
#define OBSERVE(value) ls_case_observe((long long)(value), #value)

#define LS_CASE_ROW(array) const __typeof__((array)[0]) *
#define LS_CASE_AXIS(array) {array, sizeof(array) / sizeof *(array), sizeof *(array)}

/* A table enters itself when its module is loaded, so a new file needs no entry anywhere. */
#define LS_CASE_DEFINE(suite, name, source, arguments, ...)                                        \
    static void suite##_##name##_run(__attribute__((unused)) const void *const *ls_rows)           \
    {                                                                                              \
        suite##_##name arguments;                                                                  \
    }                                                                                              \
    __attribute__((constructor)) static void suite##_##name##_enter(void)                          \
    {                                                                                              \
        static const struct ls_table table = {                                                     \
            #suite, #name, source, suite##_##name##_run, {__VA_ARGS__}};                           \
        ls_case_enter(&table);                                                                     \
    }

#define LS_CASE_TEXT(name) #name
#define LS_CASE_HERE ((struct ls_line){__FILE__, __LINE__})

struct ls_line {
    const char *file;
    int number;
};

void ls_case_enter(const struct ls_table *table);
void *ls_case_function(const char *name);
bool ls_case_call(struct ls_line line, int code, int expected, const char *function,
                  const char *arguments);
bool ls_case_check(struct ls_line line, long long observed, long long expected, const char *text);
void ls_case_observe(long long value, const char *text);
_Noreturn void ls_case_stop(void);
_Noreturn void ls_case_skip(const char *reason);
const struct ls_subject *ls_case_subject(void);
enum ls_case_vendor ls_case_vendor(void);
long long ls_case_choose(struct ls_by_vendor values);

/* Reports a figure in which two right implementations may differ, such as an error in ulp. */
void ls_case_measure(const char *name, double value);

/* The path and the bytes of what this back end's compiler made of conformance/NAME.cu. The case is
 * skipped if that was not built. */
const char *ls_case_kernels(const char *name);
const void *ls_case_image(const char *name);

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

#endif
