/* elements.c: see elements.h. */
#include "runtime/blas/elements.h"

#include "base/util.h"

#include "base/floats.h"

#include <complex.h>
#include <hip/library_types.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* For each type: its size, hipDataType, rocblas_datatype, and first and last compute type. */
static const struct {
    size_t bytes;
    int data, rocblas, first_compute, last_compute;
} types[] = {
    [LS_BLAS_HALF] = {2, HIP_R_16F, 150, 64, 65},
    [LS_BLAS_BFLOAT16] = {2, HIP_R_16BF, 168, 0, -1},
    [LS_BLAS_FLOAT] = {4, HIP_R_32F, 151, 68, 69},
    [LS_BLAS_DOUBLE] = {8, HIP_R_64F, 152, 70, 71},
    [LS_BLAS_COMPLEX_FLOAT] = {8, HIP_C_32F, 154, 0, -1},
    [LS_BLAS_COMPLEX_DOUBLE] = {16, HIP_C_64F, 155, 0, -1},
    [LS_BLAS_INT8] = {1, HIP_R_8I, 160, 0, -1},
    [LS_BLAS_INT32] = {4, HIP_R_32I, 162, 72, 73},
    [LS_BLAS_INT64] = {8, HIP_R_64I, HIP_R_64I, 0, -1},
};

/* The compute types that allow floats to be rounded to 16 or 19 bits. We keep all 32. */
enum { FIRST_FAST_FLOAT = 74, LAST_FAST_FLOAT = 77 };

enum ls_blas_type
ls_blas_type_of(int code)
{
    for (size_t type = LS_BLAS_HALF; type < LS_COUNT_OF(types); type++) {
        if (code == types[type].data || code == types[type].rocblas ||
            (code >= types[type].first_compute && code <= types[type].last_compute))
            return (enum ls_blas_type)type;
    }
    return code >= FIRST_FAST_FLOAT && code <= LAST_FAST_FLOAT ? LS_BLAS_FLOAT : LS_BLAS_UNKNOWN;
}

size_t
ls_blas_bytes(enum ls_blas_type type)
{
    return types[type].bytes;
}

bool
ls_blas_is_complex(enum ls_blas_type type)
{
    return ls_blas_real_type(type) != type;
}

bool
ls_blas_is_integer(enum ls_blas_type type)
{
    return type >= LS_BLAS_INT8;
}

enum ls_blas_type
ls_blas_real_type(enum ls_blas_type type)
{
    return type == LS_BLAS_COMPLEX_FLOAT    ? LS_BLAS_FLOAT
           : type == LS_BLAS_COMPLEX_DOUBLE ? LS_BLAS_DOUBLE
                                            : type;
}

/* Sums of products of bytes are exact in a double. */
enum ls_blas_type
ls_blas_working_type(enum ls_blas_type compute)
{
    return ls_blas_is_integer(compute) ? LS_BLAS_DOUBLE
           : compute < LS_BLAS_FLOAT   ? LS_BLAS_FLOAT
                                       : compute;
}

/* The compiler's own conversion is a call, where this vectorises. */
static inline float
from_half(uint16_t half)
{
    union ls_single scaled = {.bits = (uint32_t)(half & 0x7fff) << 13};
    scaled.value *= 0x1p112F;
    scaled.bits |= (half & 0x7c00) == 0x7c00 ? 0x7f800000 : 0;
    scaled.bits |= (uint32_t)(half & 0x8000) << 16;
    return scaled.value;
}

double _Complex ls_blas_load(enum ls_blas_type type, const void *array, int64_t index)
{
    switch (type) {
    case LS_BLAS_HALF:
        return from_half(((const uint16_t *)array)[index]);
    case LS_BLAS_BFLOAT16:
        return ls_from_bfloat(((const uint16_t *)array)[index]);
    case LS_BLAS_FLOAT:
        return ((const float *)array)[index];
    case LS_BLAS_DOUBLE:
        return ((const double *)array)[index];
    case LS_BLAS_COMPLEX_FLOAT:
        return ((const float complex *)array)[index];
    case LS_BLAS_COMPLEX_DOUBLE:
        return ((const double complex *)array)[index];
    case LS_BLAS_INT8:
        return ((const int8_t *)array)[index];
    case LS_BLAS_INT32:
        return ((const int32_t *)array)[index];
    default:
        return (double)((const int64_t *)array)[index];
    }
}

void
ls_blas_store(enum ls_blas_type type, void *array, int64_t index, double _Complex value)
{
    __extension__ typedef _Float16 half;
    switch (type) {
    case LS_BLAS_HALF:
        ((half *)array)[index] = (half)(float)creal(value);
        break;
    case LS_BLAS_BFLOAT16:
        ((uint16_t *)array)[index] = ls_to_bfloat((float)creal(value));
        break;
    case LS_BLAS_FLOAT:
        ((float *)array)[index] = (float)creal(value);
        break;
    case LS_BLAS_DOUBLE:
        ((double *)array)[index] = creal(value);
        break;
    case LS_BLAS_COMPLEX_FLOAT:
        ((float complex *)array)[index] = (float complex)value;
        break;
    case LS_BLAS_COMPLEX_DOUBLE:
        ((double complex *)array)[index] = value;
        break;
    case LS_BLAS_INT8:
        ((int8_t *)array)[index] = (int8_t)llrint(creal(value));
        break;
    case LS_BLAS_INT32:
        ((int32_t *)array)[index] = (int32_t)llrint(creal(value));
        break;
    default:
        ((int64_t *)array)[index] = llrint(creal(value));
    }
}

static void
convert_run(enum ls_blas_type to_type, void *to, enum ls_blas_type from_type, const void *from,
            int64_t count)
{
    if (to_type == from_type) {
        memmove(to, from, count * ls_blas_bytes(to_type));
    } else if (to_type == LS_BLAS_FLOAT && from_type == LS_BLAS_HALF) {
        for (int64_t i = 0; i < count; i++)
            ((float *)to)[i] = from_half(((const uint16_t *)from)[i]);
    } else if (to_type == LS_BLAS_FLOAT && from_type == LS_BLAS_BFLOAT16) {
        for (int64_t i = 0; i < count; i++)
            ((float *)to)[i] = ls_from_bfloat(((const uint16_t *)from)[i]);
    } else {
        for (int64_t i = 0; i < count; i++)
            ls_blas_store(to_type, to, i, ls_blas_load(from_type, from, i));
    }
}

void
ls_blas_convert(const struct ls_blas_operand *to, const struct ls_blas_operand *from)
{
    int64_t rows = from->rows, columns = from->columns;
    if (llabs(to->step) == rows && llabs(from->step) == rows) {
        rows *= columns;
        columns = rows > 0;
    }
    size_t to_pitch = llabs(to->step) * ls_blas_bytes(to->type);
    size_t from_pitch = llabs(from->step) * ls_blas_bytes(from->type);
    for (int64_t column = 0; column < columns; column++)
        convert_run(to->type, (char *)to->data + column * to_pitch, from->type,
                    (const char *)from->data + column * from_pitch, rows);
}
