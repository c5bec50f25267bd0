// check.h: stops an example at the first HIP call that fails.
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) check(call, #call)

inline void
check(hipError_t error, const char *call)
{
    if (error != hipSuccess) {
        std::fprintf(stderr, "%s: %s\n", call, hipGetErrorString(error));
        std::exit(1);
    }
}

#endif
