/* pool.c: runs cases in child processes, several at a time.
 *
 * Starting a real driver takes far longer than most cases do, so a child is given a batch: the rows
 * of one table. It goes on for as long as they pass. Sharing is never the cause of a bad result,
 * since that stands only if the case was the first in its process; any other is run again alone.
 *
 * A child sends its records down a pipe, each case ending with a line "end OUTCOME OFFSET". The
 * offset tells how far its standard output and error, which go to one file, had got. */
#include "conformance/runner/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_IN_BATCH = 512, MOST_OUTPUT = 8192, POLL_MS = 50, EXITING_POLL_MS = 1 };

struct batch {
    struct ls_task *tasks;
    size_t count;
};

struct worker {
    pid_t process; /* 0 if idle */
    int records;   /* -1 after its end */
    int output;
    off_t output_taken;
    struct batch batch;
    size_t ended; /* how many cases */
    time_t deadline;
    char *unread;
    size_t unread_size;
};

struct pool {
    const struct ls_options *options;
    bool (*finish)(struct ls_task *task);
    bool stopped;
    struct batch *queue;
    size_t started, queued;
};

static time_t
now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec;
}

static void
enqueue(struct pool *pool, struct ls_task *tasks, size_t count)
{
    if (!count)
        return;
    pool->queue = ls_grow(pool->queue, pool->queued, sizeof *pool->queue);
    pool->queue[pool->queued++] = (struct batch){tasks, count};
}

static bool
may_share(enum ls_sharing sharing, const struct ls_case *a, const struct ls_case *b)
{
    if (sharing == LS_SHARE_NOTHING || ((a->table->traits | b->table->traits) & APART))
        return false;
    return a->table == b->table || (sharing == LS_SHARE_SUITES && a->family == b->family &&
                                    strcmp(a->table->suite, b->table->suite) == 0);
}

static void
plan(struct pool *pool, struct ls_task *tasks, size_t count)
{
    for (size_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (tasks[first].done)
            continue;
        while (end < count && end - first < MOST_IN_BATCH && !tasks[end].done &&
               may_share(pool->options->sharing, tasks[first].test, tasks[end].test))
            end++;
        enqueue(pool, &tasks[first], end - first);
    }
}

static _Noreturn void
be_child(const struct ls_subject *subject, struct batch batch, int records, int output)
{
    /* A group of its own lets the runner end a partner along with it. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    FILE *report = fdopen(records, "w");
    if (!report || dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0)
        _exit(EXIT_FAILURE);
    /* By lines, so that a crash loses nothing that was observed. */
    setvbuf(report, NULL, _IOLBF, 0);
    enum ls_outcome outcome = LS_PASSED;
    for (size_t i = 0; i < batch.count && outcome != LS_FAILED; i++) {
        outcome = ls_case_run(batch.tasks[i].test, subject, report);
        fflush(stdout);
        fprintf(report, "end\t%d\t%lld\n", outcome, (long long)lseek(output, 0, SEEK_END));
    }
    /* What a failed case left behind may keep a library from ending. */
    if (outcome == LS_FAILED)
        _exit(EXIT_SUCCESS);
    exit(EXIT_SUCCESS);
}

static void
forget_records(struct ls_result *result)
{
    for (size_t i = 0; i < result->record_count; i++)
        free((char *)result->records[i].text);
    result->record_count = 0;
}

static void
start(struct pool *pool, struct worker *worker)
{
    struct batch batch = pool->queue[pool->started++];
    for (size_t i = 0; i < batch.count; i++)
        forget_records(&batch.tasks[i].result);
    int ends[2], output = memfd_create("output", MFD_CLOEXEC);
    fflush(NULL);
    pid_t process = output < 0 || pipe2(ends, O_CLOEXEC) != 0 ? -1 : fork();
    if (process < 0)
        ls_die("cannot start a case: %s", strerror(errno));
    if (process == 0) {
        close(ends[0]);
        be_child(&pool->options->subject, batch, ends[1], output);
    }
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *worker = (struct worker){.process = process,
                              .records = ends[0],
                              .output = output,
                              .batch = batch,
                              .deadline = now() + pool->options->timeout};
}

static void
add_output(struct ls_result *result, const char *line)
{
    ls_result_add(result, (struct ls_record){.kind = LS_OUTPUT, .text = ls_format("%s", line)});
}

static void
take_output(struct worker *worker, struct ls_result *result, off_t end)
{
    char text[MOST_OUTPUT + 1];
    off_t size = end - worker->output_taken;
    ssize_t got = pread(worker->output, text, size < MOST_OUTPUT ? (size_t)size : MOST_OUTPUT,
                        worker->output_taken);
    text[got > 0 ? got : 0] = '\0';
    for (char *rest, *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        add_output(result, line);
    worker->output_taken = end;
}

static void
take_line(const struct pool *pool, struct worker *worker, const char *line)
{
    if (worker->ended == worker->batch.count)
        return;
    struct ls_result *result = &worker->batch.tasks[worker->ended].result;
    if (strncmp(line, "end\t", 4) != 0) {
        ls_read_record(result, line);
        return;
    }
    char *offset;
    result->outcome = (enum ls_outcome)strtol(line + 4, &offset, 10);
    take_output(worker, result, strtoll(offset, NULL, 10));
    worker->ended++;
    worker->deadline = now() + pool->options->timeout;
}

/* Returns whether there may be more. */
static bool
read_records(const struct pool *pool, struct worker *worker)
{
    char piece[65536];
    ssize_t got = worker->records < 0 ? -1 : read(worker->records, piece, sizeof piece);
    if (got == 0) {
        close(worker->records);
        worker->records = -1;
    }
    for (ssize_t i = 0; i < got; i++) {
        worker->unread = ls_grow(worker->unread, worker->unread_size, 1);
        worker->unread[worker->unread_size++] = piece[i] == '\n' ? '\0' : piece[i];
        if (piece[i] == '\n') {
            take_line(pool, worker, worker->unread);
            worker->unread_size = 0;
        }
    }
    return got > 0;
}

static void
accept_task(struct pool *pool, struct ls_task *task)
{
    task->done = true;
    pool->stopped |= !pool->finish(task);
}

static void
blame(struct worker *worker, struct ls_result *result, int status, int timeout)
{
    take_output(worker, result, lseek(worker->output, 0, SEEK_END));
    char *line = timeout               ? ls_format("it did not end within %d s", timeout)
                 : WIFSIGNALED(status) ? ls_format("it ended with: %s", strsignal(WTERMSIG(status)))
                                       : ls_format("it exited with status %d", WEXITSTATUS(status));
    add_output(result, line);
    free(line);
    result->outcome = timeout ? LS_TIMED_OUT : LS_CRASHED;
}

/* `timeout` is 0 unless the process had to be stopped. */
static void
settle(struct pool *pool, struct worker *worker, int status, int timeout)
{
    struct ls_task *tasks = worker->batch.tasks;
    size_t count = worker->batch.count, bad = worker->ended;
    if (bad && tasks[bad - 1].result.outcome == LS_FAILED) {
        bad--;
    } else if (bad < count) {
        blame(worker, &tasks[bad].result, status, timeout);
    } else if (status != 0 && count == 1) {
        blame(worker, &tasks[--bad].result, status, timeout);
    } else if (status != 0) {
        /* It went wrong on the way out, for which any of the cases may be the cause. */
        for (size_t i = 0; i < count; i++)
            enqueue(pool, &tasks[i], 1);
        return;
    }
    size_t accepted = bad ? bad : 1;
    for (size_t i = 0; i < accepted; i++)
        accept_task(pool, &tasks[i]);
    /* A case to be tried again leads the rest, and so has the fresh process. */
    enqueue(pool, &tasks[accepted], count - accepted);
}

static void
attend(struct pool *pool, struct worker *worker)
{
    read_records(pool, worker);
    int status = 0;
    bool has_ended = waitpid(worker->process, &status, WNOHANG) > 0;
    if (!has_ended && !pool->stopped && now() <= worker->deadline)
        return;
    kill(-worker->process, SIGKILL);
    if (!has_ended) {
        kill(worker->process, SIGKILL);
        waitpid(worker->process, &status, 0);
    }
    while (read_records(pool, worker))
        ;
    if (!pool->stopped)
        settle(pool, worker, status, has_ended ? 0 : pool->options->timeout);
    if (worker->records >= 0)
        close(worker->records);
    close(worker->output);
    free(worker->unread);
    *worker = (struct worker){0};
}

void
ls_run_tasks(const struct ls_options *options, struct ls_task *tasks, size_t count,
             bool (*finish)(struct ls_task *task))
{
    /* Static, so that a leak checker in a child finds them. */
    static struct pool pool;
    static struct worker *workers;
    static struct pollfd *watched;
    pool = (struct pool){.options = options, .finish = finish};
    workers = ls_zeros((size_t)options->jobs, sizeof *workers);
    watched = ls_zeros((size_t)options->jobs, sizeof *watched);
    plan(&pool, tasks, count);
    for (;;) {
        nfds_t busy = 0;
        int patience = POLL_MS;
        for (struct worker *worker = workers; worker < workers + options->jobs; worker++) {
            if (!worker->process && !pool.stopped && pool.started < pool.queued)
                start(&pool, worker);
            if (worker->process)
                watched[busy++] = (struct pollfd){.fd = worker->records, .events = POLLIN};
            if (worker->process && worker->records < 0)
                patience = EXITING_POLL_MS;
        }
        if (!busy)
            break;
        poll(watched, busy, patience);
        for (struct worker *worker = workers; worker < workers + options->jobs; worker++)
            if (worker->process)
                attend(&pool, worker);
    }
    free(watched);
    free(workers);
    free(pool.queue);
}
