/* level3.c: the routines on matrices. */
#include "runtime/blas/work.h"

static ls_status
measure_product(struct ls_blas_call *call)
{
    CHECK_TRANS(trans_a);
    CHECK_TRANS(trans_b);
    shape_matrix(&call->a, call->trans_a, call->m, call->k);
    shape_matrix(&call->b, call->trans_b, call->k, call->n);
    shape_matrix(&call->c, CblasNoTrans, call->m, call->n);
    shape_matrix(&call->d, CblasNoTrans, call->m, call->n);
    return LS_OK;
}

/* A square A on one side of B. */
static ls_status
measure_square(struct ls_blas_call *call)
{
    CHECK_SIDE();
    CHECK_UPLO();
    int64_t order = call->side == CblasLeft ? call->m : call->n;
    shape_matrix(&call->a, CblasNoTrans, order, order);
    shape_matrix(&call->b, CblasNoTrans, call->m, call->n);
    shape_matrix(&call->c, CblasNoTrans, call->m, call->n);
    return LS_OK;
}

static ls_status
measure_triangle(struct ls_blas_call *call)
{
    CHECK_TRANS(trans_a);
    CHECK_DIAG();
    return measure_square(call);
}

static ls_status
measure_update(struct ls_blas_call *call, int forbidden_if_complex)
{
    CHECK_UPLO();
    CHECK_TRANS(trans_a);
    if (call->trans_a == forbidden_if_complex && ls_blas_is_complex(call->compute))
        return ls_fail(LS_INVALID_VALUE, "that is the other kind of update's transposition");
    shape_matrix(&call->a, call->trans_a, call->n, call->k);
    shape_matrix(&call->c, CblasNoTrans, call->n, call->n);
    return LS_OK;
}

static ls_status
measure_symmetric_update(struct ls_blas_call *call)
{
    return measure_update(call, CblasConjTrans);
}

static ls_status
measure_hermitian_update(struct ls_blas_call *call)
{
    return measure_update(call, CblasTrans);
}

/* rocBLAS's Ex form leaves C alone, and writes D. */
LS_BLAS_WORK(gemm, measure_product)
{
    const struct ls_blas_operand *out = call->d.present ? &call->d : &call->c;
    if (out->data != call->c.data)
        ls_blas_convert(out, &call->c);
    ANY(gemm, CblasColMajor, call->trans_a, call->trans_b, call->m, call->n, call->k, alpha,
        OPERAND(a), OPERAND(b), beta, out->data, out->step);
}

LS_BLAS_WORK(symm, measure_square)
{
    ANY(symm, CblasColMajor, call->side, call->uplo, call->m, call->n, alpha, OPERAND(a),
        OPERAND(b), beta, OPERAND(c));
}

LS_BLAS_WORK(hemm, measure_square)
{
    IF_COMPLEX(hemm, CblasColMajor, call->side, call->uplo, call->m, call->n, alpha, OPERAND(a),
               OPERAND(b), beta, OPERAND(c));
}

LS_BLAS_WORK(syrk, measure_symmetric_update)
{
    ANY(syrk, CblasColMajor, call->uplo, call->trans_a, call->n, call->k, alpha, OPERAND(a), beta,
        OPERAND(c));
}

LS_BLAS_WORK(herk, measure_hermitian_update)
{
    IF_COMPLEX(herk, CblasColMajor, call->uplo, call->trans_a, call->n, call->k,
               creal(call->alpha.value), OPERAND(a), creal(call->beta.value), OPERAND(c));
}

/* The vendors write to C, and CBLAS works in place. */
LS_BLAS_WORK(trmm, measure_triangle)
{
    if (call->c.data != call->b.data)
        ls_blas_convert(&call->c, &call->b);
    ANY(trmm, CblasColMajor, call->side, call->uplo, call->trans_a, call->diag, call->m, call->n,
        alpha, OPERAND(a), OPERAND(c));
}

LS_BLAS_WORK(trsm, measure_triangle)
{
    ANY(trsm, CblasColMajor, call->side, call->uplo, call->trans_a, call->diag, call->m, call->n,
        alpha, OPERAND(a), OPERAND(b));
}

/* The rest are not BLAS's, and go element by element. */

static double complex
element(const struct ls_blas_operand *matrix, int trans, int64_t row, int64_t column)
{
    int64_t index =
        trans == CblasNoTrans ? row + column * matrix->step : column + row * matrix->step;
    double complex value = ls_blas_load(matrix->type, matrix->data, index);
    return trans == CblasConjTrans ? conj(value) : value;
}

/* A complex product would turn a real infinity into a NaN. */
static double complex
times(double complex a, double complex b)
{
    return cimag(a) == 0 ? creal(a) * b : a * b;
}

static ls_status
measure_sum(struct ls_blas_call *call)
{
    CHECK_TRANS(trans_a);
    CHECK_TRANS(trans_b);
    /* A matrix whose factor is 0 need not be there. */
    call->a.present = call->a.data || !call->b.data;
    call->b.present = call->b.data != NULL;
    shape_matrix(&call->a, call->trans_a, call->m, call->n);
    shape_matrix(&call->b, call->trans_b, call->m, call->n);
    shape_matrix(&call->c, CblasNoTrans, call->m, call->n);
    return LS_OK;
}

LS_BLAS_WORK(geam, measure_sum)
{
    for (int64_t column = 0; column < call->n; column++) {
        for (int64_t row = 0; row < call->m; row++) {
            double complex sum = 0;
            if (call->a.present && call->alpha.value != 0)
                sum = times(call->alpha.value, element(&call->a, call->trans_a, row, column));
            if (call->b.present && call->beta.value != 0)
                sum += times(call->beta.value, element(&call->b, call->trans_b, row, column));
            ls_blas_store(call->c.type, call->c.data, row + column * call->c.step, sum);
        }
    }
}

static ls_status
measure_scaling(struct ls_blas_call *call)
{
    CHECK_SIDE();
    shape_matrix(&call->a, CblasNoTrans, call->m, call->n);
    shape_matrix(&call->c, CblasNoTrans, call->m, call->n);
    shape_vector(&call->x, call->side == CblasLeft ? call->m : call->n);
    return LS_OK;
}

LS_BLAS_WORK(dgmm, measure_scaling)
{
    int64_t first = call->x.step < 0 ? (1 - call->x.columns) * call->x.step : 0;
    for (int64_t column = 0; column < call->n; column++) {
        for (int64_t row = 0; row < call->m; row++) {
            int64_t index = first + (call->side == CblasLeft ? row : column) * call->x.step;
            ls_blas_store(call->c.type, call->c.data, row + column * call->c.step,
                          times(ls_blas_load(call->x.type, call->x.data, index),
                                element(&call->a, CblasNoTrans, row, column)));
        }
    }
}
