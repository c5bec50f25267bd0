// scalar.cu: one conversion or integer intrinsic for each thread.
#include "conformance/portable/device.h"

#if defined(__MUSACC__)
#include <musa_fp16.h>
#elif defined(__HIPCC__)
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif

// A function is known by its line in the table, times four, plus the rounding mode.
extern "C" __global__ void
convert(int function, Bits (*operands)[3])
{
    Bits &a = operands[rank_in_grid()][0];
    switch (function) {
#define CONVERT(line, mode, name, From)                                                            \
    case 4 * (line) + (mode):                                                                      \
        a = to_bits(name(from_bits<From>(a)));                                                     \
        break;
#define TO_INTEGER(name, from, From, to)                                                           \
    CONVERT(__LINE__, 0, __##name##_rn, From)                                                      \
    CONVERT(__LINE__, 1, __##name##_rz, From)                                                      \
    CONVERT(__LINE__, 2, __##name##_ru, From)                                                      \
    CONVERT(__LINE__, 3, __##name##_rd, From)
#define TO_FLOATING TO_INTEGER
#include "conformance/portable/convert.def"
    }
}

extern "C" __global__ void
integer(int function, Bits (*operands)[3])
{
    Bits *mine = operands[rank_in_grid()];
    switch (function) {
#define INTEGER(name, T, call, model)                                                              \
    case __LINE__: {                                                                               \
        [[maybe_unused]] T a = from_bits<T>(mine[0]), b = from_bits<T>(mine[1]),                   \
                           c = from_bits<T>(mine[2]);                                              \
        mine[0] = to_bits(static_cast<T>(call));                                                   \
        break;                                                                                     \
    }
#include "conformance/portable/integer.def"
    }
}
