/* elements.h: the element types, and conversions between them. */
#ifndef LS_BLAS_ELEMENTS_H
#define LS_BLAS_ELEMENTS_H

#include "runtime/blas/blas.h"

size_t ls_blas_bytes(enum ls_blas_type type);
bool ls_blas_is_complex(enum ls_blas_type type);
bool ls_blas_is_integer(enum ls_blas_type type);

/* The type in which OpenBLAS computes on behalf of another. */
enum ls_blas_type ls_blas_working_type(enum ls_blas_type compute);

/* Every type's values are exact as complex doubles, but for the largest of LS_BLAS_INT64. */
double _Complex ls_blas_load(enum ls_blas_type type, const void *array, int64_t index);
void ls_blas_store(enum ls_blas_type type, void *array, int64_t index, double _Complex value);

/* Copies the elements of `from`, converting them. The increments' signs are ignored. */
void ls_blas_convert(const struct ls_blas_operand *to, const struct ls_blas_operand *from);

#endif
