/* level1.c: the routines on vectors. As in the reference BLAS, a length below 1 is no error, and
 * nor is an increment below 1 where there is one vector: there is then nothing to do. */
#include "runtime/blas/work.h"

static ls_status
measure_vectors(struct ls_blas_call *call)
{
    if (call->n < 0 || (!call->y.present && call->x.step <= 0))
        call->n = 0;
    shape_vector(&call->x, call->n);
    shape_vector(&call->y, call->n);
    shape_vector(&call->result, 1);
    return LS_OK;
}

static void
give(const struct ls_blas_call *call, double complex result)
{
    ls_blas_store(call->result.type, call->result.data, 0, result);
}

/* Calls one of four functions on x, by its type. */
#define REDUCE(s, d, c, z)                                                                         \
    (call->compute == LS_BLAS_FLOAT           ? cblas_##s(call->n, OPERAND(x))                     \
     : call->compute == LS_BLAS_DOUBLE        ? cblas_##d(call->n, OPERAND(x))                     \
     : call->compute == LS_BLAS_COMPLEX_FLOAT ? cblas_##c(call->n, OPERAND(x))                     \
                                              : cblas_##z(call->n, OPERAND(x)))

/* CBLAS counts from 0, and the vendors from 1. */
LS_BLAS_WORK(amax, measure_vectors)
{
    give(call, call->n ? REDUCE(isamax, idamax, icamax, izamax) + 1 : 0);
}

LS_BLAS_WORK(amin, measure_vectors)
{
    give(call, call->n ? REDUCE(isamin, idamin, icamin, izamin) + 1 : 0);
}

LS_BLAS_WORK(asum, measure_vectors)
{
    give(call, REDUCE(sasum, dasum, scasum, dzasum));
}

LS_BLAS_WORK(nrm2, measure_vectors)
{
    give(call, REDUCE(snrm2, dnrm2, scnrm2, dznrm2));
}

static void
give_product(const struct ls_blas_call *call, bool conjugate)
{
    union {
        float single;
        double wide;
        float complex single_complex;
        double complex wide_complex;
    } sum = {.wide_complex = 0};
    if (call->compute == LS_BLAS_FLOAT)
        sum.single = (float)cblas_dsdot(call->n, OPERAND(x), OPERAND(y));
    else if (call->compute == LS_BLAS_DOUBLE)
        sum.wide = cblas_ddot(call->n, OPERAND(x), OPERAND(y));
    else if (conjugate)
        IF_COMPLEX(dotc_sub, call->n, OPERAND(x), OPERAND(y), &sum);
    else
        IF_COMPLEX(dotu_sub, call->n, OPERAND(x), OPERAND(y), &sum);
    give(call, ls_blas_load(call->compute, &sum, 0));
}

LS_BLAS_WORK(dot, measure_vectors)
{
    give_product(call, false);
}

LS_BLAS_WORK(dotc, measure_vectors)
{
    give_product(call, true);
}

LS_BLAS_WORK(axpy, measure_vectors)
{
    ANY(axpy, call->n, alpha, OPERAND(x), OPERAND(y));
}

LS_BLAS_WORK(copy, measure_vectors)
{
    ANY(copy, call->n, OPERAND(x), OPERAND(y));
}

LS_BLAS_WORK(scal, measure_vectors)
{
    ANY(scal, call->n, alpha, OPERAND(x));
}

LS_BLAS_WORK(swap, measure_vectors)
{
    ANY(swap, call->n, OPERAND(x), OPERAND(y));
}

/* alpha is the cosine, and beta the sine. */
LS_BLAS_WORK(rot, measure_vectors)
{
    double cosine = creal(call->alpha.value), sine = creal(call->beta.value);
    IF_REAL(rot, call->n, OPERAND(x), OPERAND(y), cosine, sine);
    if (call->compute == LS_BLAS_COMPLEX_FLOAT)
        cblas_csrot(call->n, OPERAND(x), OPERAND(y), cosine, sine);
    if (call->compute == LS_BLAS_COMPLEX_DOUBLE)
        cblas_zdrot(call->n, OPERAND(x), OPERAND(y), cosine, sine);
}
