// The harness every workload includes.
//
// A workload is one file with two sections: "#if KERNELS" holds HIP device
// code and "#if HOST" holds main(). A HIP compiler builds both. With
// -DBENCH_OPENCL a plain C++ compiler builds the host section, and the
// program hands its own source file to OpenCL behind prelude.cl.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#define HOST 1

#ifdef BENCH_OPENCL
#include "backend_opencl.h"
#else
#include "backend_hip.h"
#endif

inline int
env_int(const char *name, int fallback)
{
    const char *text = getenv(name);
    return text && *text ? int(strtol(text, nullptr, 10)) : fallback;
}

// A problem size: the timed one, or a tiny one when BENCH_SMALL=1.
inline int
problem_size(int full, int small)
{
    return env_int("BENCH_SMALL", 0) ? small : full;
}

inline int
ceil_div(int n, int d)
{
    return (n + d - 1) / d;
}

inline double
now_ms()
{
    timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e3 + t.tv_nsec * 1e-6;
}

// Inputs come from one fixed sequence, so every back end sees the same data.
inline uint32_t
random_bits()
{
    static uint64_t state = 1;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

inline int
random_below(int n)
{
    return int(uint64_t(random_bits()) * n >> 32);
}

inline float
random_float(float lo, float hi)
{
    return lo + (hi - lo) * (int(random_bits() >> 8) * (1.0f / 16777216));
}

inline std::vector<float>
random_floats(size_t n, float lo, float hi)
{
    std::vector<float> v(n);
    for (float &x : v)
        x = random_float(lo, hi);
    return v;
}

// Device memory; pass .ptr to LAUNCH. A buffer made without contents holds
// 0xff bytes (NaN, or -1), so an element no kernel wrote fails the check.
template <class T> struct Buffer {
    size_t count;
    DevicePointer<T> ptr;

    explicit Buffer(size_t n) : count(n), ptr(device_alloc<T>(n)) { fill(0xff); }
    explicit Buffer(const std::vector<T> &v) : count(v.size()), ptr(device_alloc<T>(count))
    {
        upload(v);
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() { device_free(ptr); }

    void fill(unsigned char byte) { device_fill(ptr, byte, count * sizeof(T)); }
    void upload(const std::vector<T> &v) { device_write(ptr, v.data(), count * sizeof(T)); }
    std::vector<T> download() const
    {
        std::vector<T> v(count);
        device_read(v.data(), ptr, count * sizeof(T));
        return v;
    }
};

// Milliseconds from the first launch in run() to the end of the sync after it:
// one warm-up, then the best of BENCH_RUNS (default 5). A slow back end stops
// early, once the timed runs add up to a second. reset() is not timed.
template <class Run, class Reset>
double
best_ms(Run run, Reset reset)
{
    auto once = [&] {
        reset();
        device_sync();
        double start = now_ms();
        run();
        device_sync();
        return now_ms() - start;
    };
    once();
    double best = once(), spent = best;
    for (int i = 1, runs = env_int("BENCH_RUNS", 5); i < runs && spent < 1000; i++) {
        double ms = once();
        best = std::min(best, ms);
        spent += ms;
    }
    return best;
}

template <class Run>
double
best_ms(Run run)
{
    return best_ms(run, [] {});
}

// Compares results with the reference. An element agrees when
// |got - want| <= absolute + relative * |want|; NaN never agrees.
struct Check {
    double absolute, relative;
    size_t allowed; // how many elements may disagree
    size_t seen = 0, bad = 0;

    explicit Check(double absolute = 0, double relative = 0, size_t allowed = 0)
        : absolute(absolute), relative(relative), allowed(allowed)
    {
    }

    void operator()(double got, double want)
    {
        if (!(std::fabs(got - want) <= absolute + relative * std::fabs(want)) && bad++ == allowed)
            fprintf(stderr, "comparison %zu: got %.9g, want %.9g\n", seen, got, want);
        seen++;
    }
    bool ok() const { return seen > 0 && bad <= allowed; }
};

// Prints one result line and returns the exit status that goes with it.
inline int
report(const char *name, double time, bool ok)
{
    printf("%s\t%.4f\t%s\n", name, time, ok ? "ok" : "WRONG");
    return ok ? 0 : 1;
}
