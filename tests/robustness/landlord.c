/* landlord.c: landlord LIBRARY STEP... A program that knows nothing of GPUs, and loads guest.cu. */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *path;
static void *library;
static struct sigaction before_chaining, before_restoring;
static sem_t has_counted, may_end;
static pthread_t thread;

static void
call(const char *function, const char *where)
{
    if (!library && !(library = dlopen(path, RTLD_NOW))) {
        puts(dlerror());
        exit(1);
    }
    ((void (*)(const char *))dlsym(library, function))(where);
}

static void
say(const char *text)
{
    if (write(STDOUT_FILENO, text, strlen(text)) < 0)
        _exit(1);
}

static void
end(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
    say("the ending handler\n");
    _exit(7);
}

static void
chain(int number, siginfo_t *info, void *context)
{
    say("the chaining handler\n");
    before_chaining.sa_sigaction(number, info, context);
}

static void
restore(int number, siginfo_t *info, void *context)
{
    (void)info, (void)context;
    say("the restoring handler\n");
    sigaction(number, &before_restoring, NULL);
}

static void
install(void (*handler)(int, siginfo_t *, void *), struct sigaction *before)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO},
              before);
}

static void *
count_and_wait(void *unused)
{
    call("guest_count", "thread");
    sem_post(&has_counted);
    sem_wait(&may_end);
    return unused;
}

static void
count_at_exit(void)
{
    call("guest_count", "atexit");
}

static void
take(const char *step)
{
#define STEP(name, ...)                                                                            \
    if (strcmp(step, name) == 0) {                                                                 \
        __VA_ARGS__;                                                                               \
        return;                                                                                    \
    }
    STEP("close", dlclose(library), library = NULL)
    STEP("is-closed", say(dlopen(path, RTLD_NOW | RTLD_NOLOAD) ? "open\n" : "closed\n"))
    STEP("atexit", atexit(count_at_exit))
    STEP("thread", pthread_create(&thread, NULL, count_and_wait, NULL), sem_wait(&has_counted))
    STEP("join", sem_post(&may_end), pthread_join(thread, NULL))
    STEP("ending", install(end, NULL))
    STEP("chaining", install(chain, &before_chaining))
    STEP("restoring", install(restore, &before_restoring))
    STEP("unrestoring", sigaction(SIGSEGV, &before_restoring, NULL))
    STEP("crash", *(volatile char *)"read-only" = 0)
    char function[64];
    snprintf(function, sizeof function, "guest_%s", step);
    call(function, step);
}

int
main(int argc, char **argv)
{
    sem_init(&has_counted, 0, 0);
    sem_init(&may_end, 0, 0);
    path = argv[1];
    for (int i = 2; i < argc; i++)
        take(argv[i]);
    return 0;
}
