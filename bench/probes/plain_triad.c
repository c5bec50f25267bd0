/* plain_triad.c: the triad benchmark as a plain C loop, on a thread for each core and with huge
 * pages. */
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum { COUNT = 24000001, RUNS = 6, HUGE_PAGE = 2 << 20 };

static float *a, *b, *c;
static size_t threads;
static pthread_barrier_t barrier;

static float *
filled_with(float value)
{
    size_t bytes = (COUNT * sizeof(float) / HUGE_PAGE + 1) * HUGE_PAGE;
    float *array = aligned_alloc(HUGE_PAGE, bytes);
    if (!array)
        exit(2);
    madvise(array, bytes, MADV_HUGEPAGE);
    for (size_t i = 0; i < COUNT; i++)
        array[i] = value;
    return array;
}

static void
run_part(size_t part)
{
    pthread_barrier_wait(&barrier);
    for (size_t i = COUNT * part / threads, end = COUNT * (part + 1) / threads; i < end; i++)
        a[i] = b[i] + 1.5F * c[i];
    pthread_barrier_wait(&barrier);
}

static void *
work(void *part)
{
    for (int run = 0; run < RUNS; run++)
        run_part((size_t)part);
    return NULL;
}

static double
now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

int
main(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return 2;
    threads = (size_t)CPU_COUNT(&cores);
    a = filled_with(0);
    b = filled_with(1);
    c = filled_with(2);
    pthread_barrier_init(&barrier, NULL, (unsigned)threads);
    for (size_t part = 1; part < threads; part++)
        if (pthread_create(&(pthread_t){0}, NULL, work, (void *)part) != 0)
            return 2;

    double best = 1e9;
    for (int run = 0; run < RUNS; run++) {
        double start = now_ms();
        run_part(0);
        double time = now_ms() - start;
        best = time < best ? time : best;
    }
    printf("triad\t%.4f\t%s\n", best, a[0] == 4 && a[COUNT - 1] == 4 ? "ok" : "WRONG");
    return 0;
}
