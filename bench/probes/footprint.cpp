// The peak memory, in megabytes, of a grid of 100 million threads that has almost no buffers; and
// the processor time, in milliseconds, that the process then uses in an idle second.
#include "bench.h"

#include <sys/resource.h>
#include <unistd.h>

__global__ void
count_threads(unsigned *total)
{
    __shared__ unsigned marks[256];
    marks[threadIdx.x] = 1;
    __syncthreads();
    atomicAdd(total, marks[255 - threadIdx.x]);
}

static double
processor_ms()
{
    timespec t;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
    return t.tv_sec * 1e3 + t.tv_nsec * 1e-6;
}

int
main()
{
    const unsigned threads = 100000000;
    Buffer<unsigned> total(1);
    total.fill(0);
    LAUNCH(count_threads, threads / 256, 256, total.ptr);
    bool ok = total.download()[0] == threads;

    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double before = processor_ms();
    sleep(1);
    return report("idle", processor_ms() - before, ok) | report("peak", usage.ru_maxrss / 1e3, ok);
}
