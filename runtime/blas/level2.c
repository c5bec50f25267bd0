/* level2.c: the routines on a matrix and vectors. A real Hermitian matrix is a symmetric one. */
#include "runtime/blas/work.h"

static ls_status
shape_vectors(struct ls_blas_call *call, int64_t x_length, int64_t y_length)
{
    if (call->x.step == 0 || (call->y.present && call->y.step == 0))
        return ls_fail(LS_INVALID_PITCH, "an increment is 0");
    shape_vector(&call->x, x_length);
    shape_vector(&call->y, y_length);
    return LS_OK;
}

static ls_status
measure_product(struct ls_blas_call *call)
{
    CHECK_TRANS(trans_a);
    shape_matrix(&call->a, CblasNoTrans, call->m, call->n);
    return call->trans_a == CblasNoTrans ? shape_vectors(call, call->n, call->m)
                                         : shape_vectors(call, call->m, call->n);
}

static ls_status
measure_update(struct ls_blas_call *call)
{
    shape_matrix(&call->a, CblasNoTrans, call->m, call->n);
    return shape_vectors(call, call->m, call->n);
}

static ls_status
measure_square(struct ls_blas_call *call)
{
    CHECK_UPLO();
    shape_matrix(&call->a, CblasNoTrans, call->n, call->n);
    return shape_vectors(call, call->n, call->n);
}

static ls_status
measure_triangle(struct ls_blas_call *call)
{
    CHECK_TRANS(trans_a);
    CHECK_DIAG();
    return measure_square(call);
}

LS_BLAS_WORK(gemv, measure_product)
{
    ANY(gemv, CblasColMajor, call->trans_a, call->m, call->n, alpha, OPERAND(a), OPERAND(x), beta,
        OPERAND(y));
}

LS_BLAS_WORK(ger, measure_update)
{
    EITHER(ger, geru, CblasColMajor, call->m, call->n, alpha, OPERAND(x), OPERAND(y), OPERAND(a));
}

LS_BLAS_WORK(gerc, measure_update)
{
    IF_COMPLEX(gerc, CblasColMajor, call->m, call->n, alpha, OPERAND(x), OPERAND(y), OPERAND(a));
}

LS_BLAS_WORK(hemv, measure_square)
{
    EITHER(symv, hemv, CblasColMajor, call->uplo, call->n, alpha, OPERAND(a), OPERAND(x), beta,
           OPERAND(y));
}

LS_BLAS_WORK(her, measure_square)
{
    EITHER(syr, her, CblasColMajor, call->uplo, call->n, creal(call->alpha.value), OPERAND(x),
           OPERAND(a));
}

LS_BLAS_WORK(her2, measure_square)
{
    EITHER(syr2, her2, CblasColMajor, call->uplo, call->n, alpha, OPERAND(x), OPERAND(y),
           OPERAND(a));
}

LS_BLAS_WORK(trmv, measure_triangle)
{
    ANY(trmv, CblasColMajor, call->uplo, call->trans_a, call->diag, call->n, OPERAND(a),
        OPERAND(x));
}

LS_BLAS_WORK(trsv, measure_triangle)
{
    ANY(trsv, CblasColMajor, call->uplo, call->trans_a, call->diag, call->n, OPERAND(a),
        OPERAND(x));
}
