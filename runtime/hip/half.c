/* half.c: the conversions that older compilers call for _Float16 in host code, and expect the HIP
 * library to have. */
#include "base/floats.h"
#include "runtime/hip/hip.h"

uint16_t
__gnu_f2h_ieee(float value)
{
    return ls_to_half(value);
}

float
__gnu_h2f_ieee(uint16_t bits)
{
    return ls_from_half(bits);
}
