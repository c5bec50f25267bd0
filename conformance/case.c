/* case.c: runs one case, and writes down what it observes. docs/conformance.md gives the format. */
#include "conformance/case.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern const struct ls_case *const __start_ls_cases[], *const __stop_ls_cases[];

static struct {
    const struct ls_subject *subject;
    _Atomic(void *) library;
    FILE *report;
    atomic_bool failed;
    bool skipped;
    jmp_buf end;
} current;

static int
compare_cases(const void *a, const void *b)
{
    const struct ls_case *left = *(const struct ls_case *const *)a;
    const struct ls_case *right = *(const struct ls_case *const *)b;
    int order = strcmp(left->suite, right->suite);
    return order ? order : strcmp(left->name, right->name);
}

const struct ls_case *const *
ls_cases(size_t *count)
{
    static const struct ls_case **sorted;
    *count = ((uintptr_t)__stop_ls_cases - (uintptr_t)__start_ls_cases) / sizeof(void *);
    if (!sorted && (sorted = calloc(*count, sizeof(void *)))) {
        memcpy(sorted, __start_ls_cases, *count * sizeof(void *));
        qsort(sorted, *count, sizeof(void *), compare_cases);
    }
    return sorted ? sorted : __start_ls_cases;
}

const struct ls_subject *
ls_case_subject(void)
{
    return current.subject;
}

void
ls_case_stop(void)
{
    current.failed = true;
    longjmp(current.end, 1);
}

void
ls_case_skip(const char *reason)
{
    if (current.report)
        fprintf(current.report, "skip\t%s\n", reason);
    current.skipped = true;
    longjmp(current.end, 1);
}

/* The wrong file must fail, not pass with every case skipped. */
static void *
open_library(const struct ls_subject *subject)
{
    void *library = dlopen(subject->library, RTLD_NOW);
    if (library && subject->backend->find(library, "hipInit"))
        return library;
    if (library)
        fprintf(stderr, "%s is not a library of the back end %s\n", subject->library,
                subject->backend->name);
    else
        fprintf(stderr, "%s\n", dlerror());
    ls_case_stop();
}

void *
ls_case_function(const char *name)
{
    if (!current.library)
        current.library = open_library(current.subject);
    void *function = current.subject->backend->find(current.library, name);
    if (!function) {
        char reason[256];
        snprintf(reason, sizeof reason, "the library has no %s", name);
        ls_case_skip(reason);
    }
    if (current.report)
        fprintf(current.report, "use\t%s\n", name);
    return function;
}

bool
ls_case_call(struct ls_line line, int code, int expected, const char *function,
             const char *arguments)
{
    if (current.report)
        fprintf(current.report, "call\t%s\t%s\t%d\t%d\n", function, arguments, code, expected);
    if (code != expected) {
        fprintf(stderr, "%s:%d: %s(%s) gave %d, not %d\n", line.file, line.number, function,
                arguments, code, expected);
        current.failed = true;
    }
    return code == expected;
}

bool
ls_case_check(struct ls_line line, long long observed, long long expected, const char *text)
{
    if (current.report)
        fprintf(current.report, "check\t%s\t%lld\t%lld\n", text, observed, expected);
    if (observed != expected) {
        fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", line.file, line.number, text, observed,
                expected);
        current.failed = true;
    }
    return observed == expected;
}

void
ls_case_observe(long long value, const char *text)
{
    if (current.report)
        fprintf(current.report, "value\t%s\t%lld\n", text, value);
}

/* The partner keeps its observations until the case is waiting for it, so that reports have the
 * same order every time. */
static _Noreturn void
be_partner(void (*run)(int socket), int socket)
{
    static char *text;
    static size_t size;
    FILE *report = current.report;
    current.report = report ? open_memstream(&text, &size) : NULL;
    if (setjmp(current.end) == 0)
        run(socket);

    shutdown(socket, SHUT_WR);
    for (char byte; read(socket, &byte, 1) > 0;)
        ;
    if (current.report) {
        fclose(current.report);
        fwrite(text, 1, size, report);
        fflush(report);
    }
    _exit(current.failed || current.skipped);
}

struct ls_partner
ls_case_start_partner(void (*run)(int socket))
{
    int sockets[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets) == 0);
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        close(sockets[0]);
        be_partner(run, sockets[1]);
    }
    close(sockets[1]);
    REQUIRE(process > 0);
    return (struct ls_partner){process, sockets[0]};
}

void
ls_case_await_partner(struct ls_partner partner)
{
    int partner_status = -1;
    close(partner.socket);
    waitpid(partner.process, &partner_status, 0);
    EXPECT_EQ(partner_status, 0);
}

enum ls_verdict
ls_case_run(const struct ls_case *test, const struct ls_subject *subject, FILE *report)
{
    current.subject = subject;
    current.report = report;
    if (setjmp(current.end) == 0)
        test->run();
    return current.failed ? LS_FAILED : current.skipped ? LS_SKIPPED : LS_PASSED;
}
