/* case.c: runs one case, and writes down what it observes. docs/conformance.md gives the format. */
#include "conformance/catalog.h"

#include <fcntl.h>
#include <limits.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    const struct ls_subject *subject;
    FILE *report;
    atomic_bool failed;
    bool skipped;
    jmp_buf end;
} current;

const struct ls_subject *
ls_case_subject(void)
{
    return current.subject;
}

enum ls_case_vendor
ls_case_vendor(void)
{
    return current.subject->backend->vendor->id;
}

long long
ls_case_choose(struct ls_by_vendor values)
{
    enum ls_case_vendor vendor = ls_case_vendor();
    return vendor == LS_CASE_HIP ? values.hip : vendor == LS_CASE_MUSA ? values.musa : values.cuda;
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

void *
ls_case_function(const char *name)
{
    char problem[LS_PROBLEM_SIZE];
    void *function = ls_subject_find(current.subject, name, problem);
    if (!function)
        ls_case_skip(problem);
    if (current.report)
        fprintf(current.report, "use\t%s\n", name);
    return function;
}

const char *
ls_case_kernels(const char *name)
{
    static char path[PATH_MAX];
    if (!ls_subject_kernels(current.subject, name, path)) {
        char reason[256];
        snprintf(reason, sizeof reason, "%s was not compiled for this back end", name);
        ls_case_skip(reason);
    }
    return path;
}

/* An image may be text, so a zero follows it. */
const void *
ls_case_image(const char *name)
{
    const char *path = ls_case_kernels(name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat about = {0};
    void *image = MAP_FAILED;
    if (file >= 0 && fstat(file, &about) == 0)
        image = mmap(NULL, (size_t)about.st_size + 1, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (image == MAP_FAILED || read(file, image, (size_t)about.st_size) != about.st_size) {
        perror(path);
        ls_case_stop();
    }
    close(file);
    return image;
}

/* Where a source file lies differs from machine to machine. */
static const char *
within_suite(const char *file)
{
    for (const char *later; (later = strstr(file + 1, "conformance/"));)
        file = later;
    return file;
}

bool
ls_case_call(struct ls_line line, int code, int expected, const char *function,
             const char *arguments)
{
    if (current.report)
        fprintf(current.report, "call\t%s\t%s\t%d\t%d\n", function, arguments, code, expected);
    if (code != expected) {
        fprintf(stderr, "%s:%d: %s(%s) gave %d, not %d\n", within_suite(line.file), line.number,
                function, arguments, code, expected);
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
        fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", within_suite(line.file), line.number, text,
                observed, expected);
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

void
ls_case_measure(const char *name, double value)
{
    if (current.report)
        fprintf(current.report, "measure\t%s\t%.6g\n", name, value);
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

enum ls_outcome
ls_case_run(const struct ls_case *test, const struct ls_subject *subject, FILE *report)
{
    current.subject = subject;
    current.report = report;
    current.failed = current.skipped = false;
    if (setjmp(current.end) == 0)
        test->table->run(test->rows);
    return current.failed ? LS_FAILED : current.skipped ? LS_SKIPPED : LS_PASSED;
}
