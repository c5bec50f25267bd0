/* ptx.h: what the parts of the device library that serve jit/ptx share. The options that these
 * functions take are constants once the call is inlined. */
#ifndef LS_DEVLIB_PTX_H
#define LS_DEVLIB_PTX_H

#include "jit/devlib/packed.h"

#define PTX(name) __ls_ptx_##name

enum { WARP = 32 };

/* A half or a bfloat, from its bits and to them. Every NaN becomes 0x7fff. */
HELPER float from_half(uint16_t bits, bool is_bfloat)
{
    return float_field(bits, is_bfloat ? BF16 : F16, 0);
}

uint16_t PTX(to_half)(float x);
uint16_t PTX(to_bfloat)(float x);

#endif
