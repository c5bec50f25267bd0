/* retry.c: hands the cases stand-ins for the API's functions. One that gave an error because it was
 * starved is called again, so a case passes only if the failure left no trace.
 *
 * A stand-in knows nothing of its function's type. It passes on the registers in which arguments
 * come, and more of the stack than any function's arguments fill. */
#include "conformance/backend.h"
#include "tests/robustness/starve/starve.h"

#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define EIGHT(each, stem)                                                                          \
    each(stem##0), each(stem##1), each(stem##2), each(stem##3), each(stem##4), each(stem##5),      \
        each(stem##6), each(stem##7)
#define ALL(word, real)                                                                            \
    EIGHT(word, a), EIGHT(word, b), EIGHT(word, c), EIGHT(word, d), EIGHT(word, e), EIGHT(real, x)
#define WORD(name) long name
#define REAL(name) double name
#define NAME(name) name

enum { STAND_INS = 128 };

typedef long any_function(ALL(WORD, REAL));

static struct function {
    any_function *real;
    char name[sizeof trial->call];
} functions[STAND_INS];

static const struct ls_subject *tested;

void *__real_ls_subject_find(const struct ls_subject *subject, const char *name, char *problem);

/* The runtime API keeps its last error until someone asks. */
static void
forget_last_error(void)
{
    char problem[LS_PROBLEM_SIZE];
    int (*ask)(void) = __real_ls_subject_find(tested, "cudaGetLastError", problem);
    if (ask)
        ask();
}

static long
call(const struct function *function, ALL(WORD, REAL))
{
    int before = failures_here;
    long result = function->real(ALL(NAME, NAME));
    if (failures_here == before || trial->call[0])
        return result;
    memcpy(trial->call, function->name, sizeof trial->call);
    trial->code = trial->second_code = (int)result;
    if (trial->code == 0 || fnmatch("__*Register*", function->name, 0) == 0)
        return result;
    if (strncmp(function->name, "cuda", strlen("cuda")) == 0)
        forget_last_error();
    result = function->real(ALL(NAME, NAME));
    trial->second_code = (int)result;
    return result;
}

/* Their numbers are octal. */
#define ROW(each, n)                                                                               \
    each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7)
#define FOUR_ROWS(each, a, b, c, d) ROW(each, a) ROW(each, b) ROW(each, c) ROW(each, d)
#define SQUARE(each, n)                                                                            \
    FOUR_ROWS(each, n##0, n##1, n##2, n##3) FOUR_ROWS(each, n##4, n##5, n##6, n##7)
#define DEFINE(n)                                                                                  \
    static long stand_in_##n(ALL(WORD, REAL))                                                      \
    {                                                                                              \
        return call(&functions[n], ALL(NAME, NAME));                                               \
    }
#define LIST(n) stand_in_##n,

SQUARE(DEFINE, 00)
SQUARE(DEFINE, 01)

/* The linker sends the cases' look-ups here. */
void *
__wrap_ls_subject_find(const struct ls_subject *subject, const char *name, char *problem)
{
    static any_function *const stand_ins[STAND_INS] = {SQUARE(LIST, 00) SQUARE(LIST, 01)};
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    any_function *real = __real_ls_subject_find(subject, name, problem);
    pthread_mutex_lock(&lock);
    tested = subject;
    size_t i = 0;
    while (i < STAND_INS && functions[i].real && functions[i].real != real)
        i++;
    if (real && i < STAND_INS && !functions[i].real) {
        functions[i].real = real;
        snprintf(functions[i].name, sizeof functions[i].name, "%s", name);
    }
    pthread_mutex_unlock(&lock);
    return real && i < STAND_INS ? stand_ins[i] : real;
}
