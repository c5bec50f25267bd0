/* work.h: what the routines' implementations share: their options, their shapes, and calls of
 * OpenBLAS in whichever of its four types the call has. */
#ifndef LS_BLAS_WORK_H
#define LS_BLAS_WORK_H

#include "runtime/blas/elements.h"

#include <cblas.h>
#include <complex.h>

/* Defines the routine ls_blas_NAME. The body of its `run` follows. */
#define LS_BLAS_WORK(name, measure)                                                                \
    static void run_##name(const struct ls_blas_call *call);                                       \
    const struct ls_blas_work ls_blas_##name = {measure, run_##name};                              \
    static void run_##name(const struct ls_blas_call *call)

/* An operand as CBLAS takes it. */
#define OPERAND(name) call->name.data, (blasint)call->name.step

/* Calls cblas_sNAME or cblas_dNAME, and its twin cblas_cNAME or cblas_zNAME. Each does nothing for
 * the other's types. `alpha` and `beta` may be among the arguments. */
#define IF_REAL(name, ...)                                                                         \
    do {                                                                                           \
        __attribute__((unused)) double alpha = creal(call->alpha.value),                           \
                                       beta = creal(call->beta.value);                             \
        if (call->compute == LS_BLAS_FLOAT)                                                        \
            cblas_s##name(__VA_ARGS__);                                                            \
        if (call->compute == LS_BLAS_DOUBLE)                                                       \
            cblas_d##name(__VA_ARGS__);                                                            \
    } while (0)

#define IF_COMPLEX(name, ...)                                                                      \
    do {                                                                                           \
        bool single = call->compute == LS_BLAS_COMPLEX_FLOAT;                                      \
        float complex narrow[] = {call->alpha.value, call->beta.value};                            \
        __attribute__((unused))                                                                    \
        const void *alpha = single ? (void *)&narrow[0] : &call->alpha.value,                      \
                   *beta = single ? (void *)&narrow[1] : &call->beta.value;                        \
        if (single)                                                                                \
            cblas_c##name(__VA_ARGS__);                                                            \
        if (call->compute == LS_BLAS_COMPLEX_DOUBLE)                                               \
            cblas_z##name(__VA_ARGS__);                                                            \
    } while (0)

#define EITHER(real_name, complex_name, ...)                                                       \
    do {                                                                                           \
        IF_REAL(real_name, __VA_ARGS__);                                                           \
        IF_COMPLEX(complex_name, __VA_ARGS__);                                                     \
    } while (0)

#define ANY(name, ...) EITHER(name, name, __VA_ARGS__)

static inline ls_status
check_option(const char *name, int value, int first, int last)
{
    if (value < first || value > last)
        return ls_fail(LS_INVALID_VALUE, "%s is %d, and must be from %d to %d", name, value, first,
                       last);
    return LS_OK;
}

#define CHECK_TRANS(name) LS_TRY(check_option(#name, call->name, CblasNoTrans, CblasConjTrans))
#define CHECK_UPLO() LS_TRY(check_option("uplo", call->uplo, CblasUpper, CblasLower))
#define CHECK_SIDE() LS_TRY(check_option("side", call->side, CblasLeft, CblasRight))
#define CHECK_DIAG() LS_TRY(check_option("diag", call->diag, CblasNonUnit, CblasUnit))

/* These do nothing to an operand that the call lacks. */

static inline void
shape_matrix(struct ls_blas_operand *matrix, int trans, int64_t rows, int64_t columns)
{
    if (!matrix->present)
        return;
    matrix->rows = trans == CblasNoTrans ? rows : columns;
    matrix->columns = trans == CblasNoTrans ? columns : rows;
}

static inline void
shape_vector(struct ls_blas_operand *vector, int64_t length)
{
    shape_matrix(vector, CblasNoTrans, 1, length);
}

#endif
