/* half.c: the conversions that older compilers call for _Float16 in host code, and expect the HIP
 * library to have. */
#include "runtime/hip/hip.h"

union half {
    __extension__ _Float16 value;
    uint16_t bits;
};

uint16_t
__gnu_f2h_ieee(float value)
{
    return (union half){.value = value}.bits;
}

float
__gnu_h2f_ieee(uint16_t bits)
{
    return (union half){.bits = bits}.value;
}
