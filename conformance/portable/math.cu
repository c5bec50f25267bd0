// math.cu: one mathematical function for each thread. A function is known by its line in the table.
#include "conformance/portable/device.h"

extern "C" __global__ void
math_float(int function, Bits (*operands)[3])
{
    Bits *mine = operands[rank_in_grid()];
    float x = from_bits<float>(mine[0]), y = from_bits<float>(mine[1]);
    switch (function) {
#define UNARY(name, ...)                                                                           \
    case __LINE__:                                                                                 \
        x = name##f(x);                                                                            \
        break;
#define BINARY(name, ...)                                                                          \
    case __LINE__:                                                                                 \
        x = name##f(x, y);                                                                         \
        break;
#include "conformance/portable/math.def"
    }
    mine[0] = to_bits(x);
}

extern "C" __global__ void
math_double(int function, Bits (*operands)[3])
{
    Bits *mine = operands[rank_in_grid()];
    double x = from_bits<double>(mine[0]), y = from_bits<double>(mine[1]);
    switch (function) {
#define UNARY(name, ...)                                                                           \
    case __LINE__:                                                                                 \
        x = name(x);                                                                               \
        break;
#define BINARY(name, ...)                                                                          \
    case __LINE__:                                                                                 \
        x = name(x, y);                                                                            \
        break;
#include "conformance/portable/math.def"
    }
    mine[0] = to_bits(x);
}
