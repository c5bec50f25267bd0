/* support.h: cases for the checker, written once for HIP, MUSA and CUDA.
 *
 * A case runs twice: with `bug` it makes a mistake, and without it is a correct look-alike. The
 * comments are the table of what must be found. "FINDS kind" at the end of a line asks for a
 * finding of that kind that names the line. Any other finding is an error. After the kind, "in hip
 * musa" says that only those vendors' builds must have it. */
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#if defined(FOR_MUSA)
#define API(name) musa##name
#include <cooperative_groups.h>
#elif defined(FOR_CUDA)
#define API(name) cuda##name
#include <cooperative_groups.h>
#else
#define API(name) hip##name
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>
#define hipMallocHost hipHostMalloc
#define hipFreeHost hipHostFree
#endif

#define OK(call) expect((call) == API(Success), __FILE__, __LINE__)

inline void
expect(bool holds, const char *file, int line)
{
    if (!holds) {
        printf("%s:%d: a call failed\n", file, line);
        exit(3);
    }
}

struct Case {
    const char *topic;
    void (*run)(bool bug);

    static std::vector<Case> &all()
    {
        static std::vector<Case> cases;
        return cases;
    }
    Case(const char *topic, void (*run)(bool)) : topic(topic), run(run) { all().push_back(*this); }
};

#define CASE(topic, name)                                                                          \
    static void run_##name(bool);                                                                  \
    static const Case case_##name(#topic, run_##name);                                             \
    static void run_##name([[maybe_unused]] bool bug)

enum Contents { ZEROS, UNSET };

template <class T = int> struct Buffer {
    T *data = nullptr;

    explicit Buffer(size_t count, Contents contents = ZEROS)
    {
        OK(API(Malloc)(&data, count * sizeof(T)));
        if (contents == ZEROS)
            OK(API(Memset)(data, 0, count * sizeof(T)));
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() { (void)API(Free)(data); }
    operator T *() const { return data; }
};

constexpr int THREADS = 256, WORDS = 4096;

/* A case that is one kernel. `data` has WORDS zeros, and `unset` as many that nothing has written.
 */
#define KERNEL(topic, name, blocks, threads)                                                       \
    __global__ void name(bool, int *, int *);                                                      \
    CASE(topic, name)                                                                              \
    {                                                                                              \
        Buffer<> data(WORDS), unset(WORDS, UNSET);                                                 \
        name<<<blocks, threads, THREADS * sizeof(int)>>>(bug, data, unset);                        \
    }                                                                                              \
    __global__ void name([[maybe_unused]] bool bug, [[maybe_unused]] int *data,                    \
                         [[maybe_unused]] int *unset)

#define TID (int(threadIdx.x))
#define GID (int(blockIdx.x * blockDim.x + threadIdx.x))

#if defined(FOR_MUSA) || defined(FOR_CUDA)
using Mask = unsigned;
#define MASK_LANES 32
#else
using Mask = unsigned long long;
#define MASK_LANES warpSize
#endif
constexpr Mask ALL_LANES = ~Mask();

extern __shared__ int dynamic_words[];
