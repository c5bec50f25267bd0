// Uses the device from wherever a program can, as a library for HIP or CUDA.
#if defined(__HIP__)
#include <hip/hip_runtime.h>
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

#include <cstdio>
#include <cstdlib>

static __global__ void
count(int *out)
{
    atomicAdd(out, 1);
}

// With a NULL `total`, the kernel faults.
static GPU(Error_t) count_into(int *total)
{
    count<<<2, 21>>>(total);
    GPU(Error_t) error = GPU(GetLastError)();
    return error ? error : GPU(DeviceSynchronize)();
}

extern "C" void
guest_count(const char *where)
{
    int *total = nullptr;
    GPU(Error_t) error = GPU(MallocManaged)(&total, sizeof *total);
    if (!error) {
        *total = 0;
        error = count_into(total);
    }
    if (error)
        printf("%s: %s\n", where, GPU(GetErrorName)(error));
    else
        printf("%s: %d\n", where, *total);
    fflush(stdout);
    (void)GPU(Free)(total);
}

extern "C" void
guest_fault(const char *where)
{
    printf("%s: %s\n", where, GPU(GetErrorName)(count_into(nullptr)));
    fflush(stdout);
}

extern "C" void
guest_leave_work(const char *)
{
    int *total = nullptr;
    for (int i = 0; i < 100 && (total || !GPU(Malloc)(&total, sizeof *total)); i++)
        count<<<2, 21>>>(total);
}

static struct Global {
    Global() noexcept
    {
        // Clang registers a file's kernels after the file's globals are made.
        int *word = nullptr;
        if (getenv("GUEST_GLOBALS") && !GPU(Malloc)(&word, sizeof *word) &&
            !GPU(Memset)(word, 0, sizeof *word) && !GPU(Free)(word))
            puts("constructor: filled");
    }
    ~Global()
    {
        if (getenv("GUEST_GLOBALS"))
            guest_count("destructor");
    }
} global;
