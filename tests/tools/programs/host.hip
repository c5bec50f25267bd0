// A program that forks, is interrupted or never finishes, as its argument says; see host_test.c.
#include <hip/hip_runtime.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

struct Gate {
    volatile unsigned reached, open, turns;
};

// It counts, or it would be stopped at once as a kernel that can never finish.
static __global__ void
wait_at(Gate *gate)
{
    gate->reached = 1;
    while (!gate->open)
        gate->turns = gate->turns + 1;
}

static __global__ void
circle(int *out, int step)
{
    for (int value = (int)threadIdx.x; value != -1; value = (value + step) % 1000)
        out[threadIdx.x] += value;
}

static __global__ void
count(int *out)
{
    atomicAdd(out, 1);
}

static Gate *gate;
static volatile sig_atomic_t presses;
static bool handler_exits;

static void
on_interrupt(int /*number*/)
{
    presses = presses + 1;
    if (handler_exits && presses == 1)
        exit(3); // NOLINT(bugprone-signal-handler): programs do this
}

static void *
press_until_stopped(void *once)
{
    // If the handler ran on this thread and called exit, nobody would press again.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    while (!gate->reached)
        sched_yield();
    kill(getpid(), SIGINT);
    while (!presses)
        sched_yield();
    if (once)
        gate->open = 1;
    else
        kill(getpid(), SIGINT);
    return nullptr;
}

static void
count_in_shapes(const char *who)
{
    int *total = nullptr;
    hipError_t error = hipMallocManaged(&total, sizeof *total);
    for (int threads = 1; threads <= 6 && error == hipSuccess; threads++)
        count<<<1, threads>>>(total);
    if (error == hipSuccess && hipDeviceSynchronize() == hipSuccess)
        printf("%s counted %d\n", who, *total);
    else
        printf("%s got %s\n", who, hipGetErrorName(error));
}

static void
count_in_child()
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        count_in_shapes("the child");
        exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    printf("the child ended with %d\n", status);
}

int
main(int argc, char **argv)
{
    auto is = [&](const char *mode) { return argc > 1 && strcmp(argv[1], mode) == 0; };
    if (is("fork-first"))
        count_in_child();
    if (argc == 1 || is("fork-first")) {
        count_in_shapes("the program");
        return 0;
    }
    handler_exits = is("press-and-exit");
    signal(SIGINT, is("press-unhandled") ? SIG_DFL : on_interrupt);
    if (hipHostMalloc(&gate, 4096) != hipSuccess)
        return 1;
    memset(static_cast<void *>(gate), 0, 4096);
    if (is("circle"))
        circle<<<8, 64>>>(reinterpret_cast<int *>(gate), 7);
    else
        wait_at<<<1, 1>>>(gate);

    pthread_t presser;
    if (is("fork")) {
        count_in_child();
        gate->open = 1;
    } else if (strncmp(argv[1], "press", 5) == 0) {
        pthread_create(&presser, nullptr, press_until_stopped, is("press-once") ? gate : nullptr);
    }
    puts(hipGetErrorName(hipDeviceSynchronize()));
    return 0;
}
