/* floats.h: the 16-bit floating-point types, as their bits. Rounding is to the nearest even. */
#ifndef LS_FLOATS_H
#define LS_FLOATS_H

#include <math.h>
#include <stdint.h>

union ls_single {
    float value;
    uint32_t bits;
};

union ls_half {
    __extension__ _Float16 value;
    uint16_t bits;
};

static inline float
ls_from_half(uint16_t bits)
{
    return (union ls_half){.bits = bits}.value;
}

static inline uint16_t
ls_to_half(float value)
{
    return (union ls_half){.value = value}.bits;
}

static inline float
ls_from_bfloat(uint16_t bits)
{
    return (union ls_single){.bits = (uint32_t)bits << 16}.value;
}

static inline uint16_t
ls_to_bfloat(float value)
{
    uint32_t bits = (union ls_single){value}.bits;
    return (uint16_t)((isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

#endif
