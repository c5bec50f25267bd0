/* scale.c: scale [timed]. A million launches leave memory flat, and 10,000 streams and 100,000
 * allocations work. If timed, each of those may cost at most twice what one of a tenth as many
 * does.
 */
#include "tests/robustness/adder.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { LAUNCHES = 1000000, STREAMS = 10000, ALLOCATIONS = 100000, FLAT_KIB = 1024 };

static hipFunction_t adder;
static long *total;

static void
expect_total(long count)
{
    MUST(hipDeviceSynchronize());
    REQUIRE(*total == count);
    *total = 0;
}

static long
peak_kib_after_launches(long count)
{
    hipEvent_t event;
    MUST(hipEventCreate(&event));
    for (long i = 0; i < count; i++) {
        MUST(launch_adder(adder, 1, total, NULL));
        if (i % 1000 == 0) {
            MUST(hipEventRecord(event, NULL));
            MUST(hipEventSynchronize(event));
        }
    }
    MUST(hipEventDestroy(event));
    expect_total(count);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* Things are given back in a scattered order: 7,919 is a prime. */
static size_t
scattered(size_t i, size_t count)
{
    return i * 7919 % count;
}

static void
use_streams(size_t count)
{
    static hipStream_t streams[STREAMS];
    for (size_t i = 0; i < count; i++)
        MUST(hipStreamCreate(&streams[i]));
    for (size_t i = 0; i < count; i++)
        MUST(launch_adder(adder, 1, total, streams[i]));
    expect_total((long)count);
    for (size_t i = 0; i < count; i++)
        MUST(hipStreamDestroy(streams[scattered(i, count)]));
}

static void
use_allocations(size_t count)
{
    static void *blocks[ALLOCATIONS];
    for (size_t i = 0; i < count; i++) {
        MUST(hipMalloc(&blocks[i], 256));
        MUST(hipMemcpy(blocks[i], &i, sizeof i, hipMemcpyHostToDevice));
    }
    for (size_t i = 0, found; i < count; i++) {
        MUST(hipMemcpy(&found, blocks[scattered(i, count)], sizeof found, hipMemcpyDeviceToHost));
        REQUIRE(found == scattered(i, count));
        MUST(hipFree(blocks[found]));
    }
}

static double
microseconds_each(void (*use)(size_t), size_t count)
{
    clock_t start = clock();
    use(count);
    return (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / (double)count;
}

static bool
is_in_proportion(const char *name, void (*use)(size_t), size_t count)
{
    double few = microseconds_each(use, count / 10), many = microseconds_each(use, count);
    printf("%zu %s take %.1f us of processor time each, and a tenth as many %.1f\n", count, name,
           many, few);
    return many <= 2 * few;
}

int
main(int argc, char **argv)
{
    (void)argv;
    hipModule_t module;
    adder = load_adder(&module);
    MUST(hipMallocManaged((void **)&total, sizeof *total, hipMemAttachGlobal));
    *total = 0;
    long before = peak_kib_after_launches(LAUNCHES / 100);
    long growth = peak_kib_after_launches(LAUNCHES) - before;
    printf("%d launches raise the peak of memory by %ld KiB\n", LAUNCHES, growth);
    bool streams = is_in_proportion("streams", use_streams, STREAMS);
    bool allocations = is_in_proportion("allocations", use_allocations, ALLOCATIONS);
    return growth > FLAT_KIB || (argc > 1 && !(streams && allocations));
}
