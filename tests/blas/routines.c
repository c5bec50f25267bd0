/* routines.c: each routine against its definition. The numbers are small integers, so every result
 * is exact. Matrices are stored by columns, with room between those. */
#include "tests/blas/support.h"
#include "tests/runtime/random.h"

#include <complex.h>

TestSuite(routines, .init = create_handle, .timeout = 60);

enum { M = 5, N = 4, K = 3, LD = 7, SIZE = LD * LD };

typedef double complex number;

#define Z(pointer) ((hipDoubleComplex *)(pointer))
#define EACH(i, count) for (int i = 0; i < (count); i++)
#define AT(matrix, row, column) (matrix)[(row) + (column) * LD]

static const number alpha = 2 - I, beta = -1 + 3 * I, one = 1;
static const hipblasOperation_t operations[] = {HIPBLAS_OP_N, HIPBLAS_OP_T, HIPBLAS_OP_C};

static number *
random_matrix(void)
{
    number values[SIZE];
    EACH (i, SIZE)
        values[i] = (int)random_below(9) - 4 + ((int)random_below(9) - 4) * I;
    return device_copy(values, sizeof values);
}

static number *
copy_of(const number *matrix)
{
    return device_copy(matrix, SIZE * sizeof *matrix);
}

static void
expect_equal(const number *got, const number *wanted)
{
    EACH (i, SIZE)
        cr_assert(got[i] == wanted[i], "element %d is %g%+gi, and should be %g%+gi", i,
                  creal(got[i]), cimag(got[i]), creal(wanted[i]), cimag(wanted[i]));
}

static number *
apply(hipblasOperation_t operation, const number *a)
{
    number *result = copy_of(a);
    for (int i = 0; i < SIZE && operation != HIPBLAS_OP_N; i++)
        AT(result, i / LD, i % LD) = operation == HIPBLAS_OP_C ? conj(a[i]) : a[i];
    return result;
}

/* scale a b + keep c. */
static number *
product(int m, int n, int k, number scale, const number *a, const number *b, number keep,
        const number *c)
{
    number *result = copy_of(c);
    EACH (i, m * n) {
        number sum = 0;
        EACH (j, k)
            sum += AT(a, i % m, j) * AT(b, j, i / m);
        AT(result, i % m, i / m) = scale * sum + keep * AT(c, i % m, i / m);
    }
    return result;
}

enum meaning { SYMMETRIC, HERMITIAN, UNIT_TRIANGULAR };

/* The whole matrix for which a lower triangle stands. */
static number *
whole(enum meaning meaning, const number *lower)
{
    number *result = apply(meaning == HERMITIAN ? HIPBLAS_OP_C : HIPBLAS_OP_T, lower);
    EACH (i, SIZE) {
        if (i % LD > i / LD)
            result[i] = lower[i];
        else if (meaning == UNIT_TRIANGULAR)
            result[i] = i % LD == i / LD;
        else if (meaning == HERMITIAN && i % LD == i / LD)
            result[i] = creal(lower[i]);
    }
    return result;
}

static void
expect_lower(const number *got, number *wanted, const number *before)
{
    EACH (i, SIZE)
        wanted[i] = i % LD >= i / LD ? wanted[i] : before[i];
    expect_equal(got, wanted);
}

Test(routines, gemm_and_geam_with_every_transposition)
{
    EACH (i, 9) {
        hipblasOperation_t left = operations[i / 3], right = operations[i % 3];
        number *a = random_matrix(), *b = random_matrix(), *c = random_matrix();
        number *op_a = apply(left, a), *op_b = apply(right, b);
        number *wanted = product(M, N, K, alpha, op_a, op_b, beta, c);
        DONE(hipblasZgemm(handle, left, right, M, N, K, Z(&alpha), Z(a), LD, Z(b), LD, Z(&beta),
                          Z(c), LD));
        expect_equal(c, wanted);

        EACH (j, M * N)
            AT(wanted, j % M, j / M) =
                alpha * AT(op_a, j % M, j / M) + beta * AT(op_b, j % M, j / M);
        DONE(hipblasZgeam(handle, left, right, M, N, Z(&alpha), Z(a), LD, Z(&beta), Z(b), LD, Z(c),
                          LD));
        expect_equal(c, wanted);
    }
}

Test(routines, gemv_and_the_updates_of_a_general_matrix)
{
    number *a = random_matrix(), *x = random_matrix(), *y = random_matrix();
    EACH (i, 3) {
        number *wanted =
            product(i ? N : M, 1, i ? M : N, alpha, apply(operations[i], a), x, beta, y);
        DONE(hipblasZgemv(handle, operations[i], M, N, Z(&alpha), Z(a), LD, Z(x), 1, Z(&beta), Z(y),
                          1));
        expect_equal(y, wanted);
    }
    /* With an increment of LD, y is a row. */
    number *wanted = product(M, N, 1, alpha, x, y, 1, a);
    DONE(hipblasZgeru(handle, M, N, Z(&alpha), Z(x), 1, Z(y), LD, Z(a), LD));
    expect_equal(a, wanted);
    wanted = product(M, N, 1, alpha, x, apply(HIPBLAS_OP_C, y), 1, a);
    DONE(hipblasZgerc(handle, M, N, Z(&alpha), Z(x), 1, Z(y), 1, Z(a), LD));
    expect_equal(a, wanted);
}

#define LOWER HIPBLAS_FILL_MODE_LOWER

Test(routines, products_with_a_symmetric_or_hermitian_matrix)
{
    number *a = random_matrix(), *b = random_matrix(), *c = random_matrix();
    number *wanted = product(M, N, M, alpha, whole(SYMMETRIC, a), b, beta, c);
    DONE(hipblasZsymm(handle, HIPBLAS_SIDE_LEFT, LOWER, M, N, Z(&alpha), Z(a), LD, Z(b), LD,
                      Z(&beta), Z(c), LD));
    expect_equal(c, wanted);
    wanted = product(M, N, N, alpha, b, whole(HERMITIAN, a), beta, c);
    DONE(hipblasZhemm(handle, HIPBLAS_SIDE_RIGHT, LOWER, M, N, Z(&alpha), Z(a), LD, Z(b), LD,
                      Z(&beta), Z(c), LD));
    expect_equal(c, wanted);
    wanted = product(N, 1, N, alpha, whole(HERMITIAN, a), b, beta, c);
    DONE(hipblasZhemv(handle, LOWER, N, Z(&alpha), Z(a), LD, Z(b), 1, Z(&beta), Z(c), 1));
    expect_equal(c, wanted);
}

Test(routines, updates_change_one_triangle)
{
    const double two = 2, three = 3;
    number *a = random_matrix(), *b = random_matrix();
    number *start = whole(HERMITIAN, random_matrix()), *c;
    number *adjoint = apply(HIPBLAS_OP_C, a);
    DONE(hipblasZsyrk(handle, LOWER, HIPBLAS_OP_T, N, K, Z(&alpha), Z(a), LD, Z(&beta),
                      Z(c = copy_of(start)), LD));
    expect_lower(c, product(N, N, K, alpha, apply(HIPBLAS_OP_T, a), a, beta, start), start);
    DONE(hipblasZherk(handle, LOWER, HIPBLAS_OP_N, N, K, &two, Z(a), LD, &three,
                      Z(c = copy_of(start)), LD));
    expect_lower(c, product(N, N, K, two, a, adjoint, three, start), start);
    DONE(hipblasZher(handle, LOWER, N, &two, Z(a), 1, Z(c = copy_of(start)), LD));
    expect_lower(c, product(N, N, 1, two, a, adjoint, 1, start), start);
    DONE(hipblasZher2(handle, LOWER, N, Z(&alpha), Z(a), 1, Z(b), 1, Z(c = copy_of(start)), LD));
    number *half_done = product(N, N, 1, alpha, a, apply(HIPBLAS_OP_C, b), 1, start);
    expect_lower(c, product(N, N, 1, conj(alpha), b, adjoint, 1, half_done), start);
}

Test(routines, solving_undoes_the_product_with_a_triangle)
{
    EACH (i, 3) {
        number *a = random_matrix(), *b = random_matrix(), *c = copy_of(b);
        number *triangle = apply(operations[i], whole(UNIT_TRIANGULAR, a));
        DONE(hipblasZtrmm(handle, HIPBLAS_SIDE_RIGHT, LOWER, operations[i], HIPBLAS_DIAG_UNIT, M, N,
                          Z(&one), Z(a), LD, Z(b), LD, Z(c), LD));
        expect_equal(c, product(M, N, N, 1, b, triangle, 0, b));
        DONE(hipblasZtrsm(handle, HIPBLAS_SIDE_RIGHT, LOWER, operations[i], HIPBLAS_DIAG_UNIT, M, N,
                          Z(&one), Z(a), LD, Z(c), LD));
        expect_equal(c, b);
        DONE(hipblasZtrmv(handle, LOWER, operations[i], HIPBLAS_DIAG_UNIT, N, Z(a), LD, Z(c), 1));
        expect_equal(c, product(N, 1, N, 1, triangle, b, 0, b));
        DONE(hipblasZtrsv(handle, LOWER, operations[i], HIPBLAS_DIAG_UNIT, N, Z(a), LD, Z(c), 1));
        expect_equal(c, b);
    }
}

Test(routines, real_matrices_use_the_symmetric_forms)
{
    const float two = 2, zero = 0;
    float *a = ON_DEVICE(float, 1, 2, 99, 3), *x = ON_DEVICE(float, 1, 10);
    float *y = ON_DEVICE(float, 0, 0), *c = ON_DEVICE(float, 0, 0, 0, 0);
    DONE(hipblasSsymv(handle, LOWER, 2, &two, a, 2, x, 1, &zero, y, 1));
    EXPECT_VALUES(float, y, 42, 64);
    DONE(hipblasSsyr(handle, LOWER, 2, &two, x, 1, a, 2));
    EXPECT_VALUES(float, a, 3, 22, 99, 203);
    DONE(hipblasSdgmm(handle, HIPBLAS_SIDE_RIGHT, 2, 2, a, 2, x, -1, c, 2));
    EXPECT_VALUES(float, c, 30, 220, 99, 203);
}

Test(routines, vectors_are_changed_with_any_increment)
{
    const double two = 2, zero = 0, unit = 1;
    double *x = ON_DEVICE(double, 1, 2, 3), *y = ON_DEVICE(double, 10, 0, 20, 0, 30);
    DONE(hipblasDaxpy(handle, 3, &two, x, -1, y, 2));
    EXPECT_VALUES(double, y, 16, 0, 24, 0, 32);
    DONE(hipblasDscal(handle, 2, &two, x, 2));
    DONE(hipblasDswap(handle, 2, x, 1, y, 4));
    EXPECT_VALUES(double, x, 16, 32, 6);
    DONE(hipblasDcopy(handle, 2, x, 0, y + 1, 2));
    EXPECT_VALUES(double, y, 2, 16, 24, 16, 2);
    DONE(hipblasDrot(handle, 1, x, 1, y, 1, &zero, &unit));
    cr_expect(x[0] == 2 && y[0] == -16);
}

Test(routines, vectors_are_reduced)
{
    float *x = ON_DEVICE(float, 3, -4, 0, 12), real;
    hipComplex sum;
    int index;
    int64_t wide_index;
    GIVES(SUCCESS, hipblasSnrm2(handle, 4, x, 1, &real));
    cr_expect_eq(real, 13);
    GIVES(SUCCESS, hipblasScasum(handle, 2, (hipComplex *)x, 1, &real));
    cr_expect_eq(real, 19);
    GIVES(SUCCESS, hipblasSdot(handle, 2, x, 1, x + 2, 1, &real));
    cr_expect_eq(real, -48);
    GIVES(SUCCESS, hipblasCdotc(handle, 1, (hipComplex *)x, 1, (hipComplex *)x + 1, 1, &sum));
    cr_expect(sum.x == -48 && sum.y == 36);
    GIVES(SUCCESS, hipblasCdotu(handle, 1, (hipComplex *)x, 1, (hipComplex *)x + 1, 1, &sum));
    cr_expect(sum.x == 48 && sum.y == 36);
    GIVES(SUCCESS, hipblasIsamin(handle, 4, x, 1, &index));
    GIVES(SUCCESS, hipblasIsamax_64(handle, 3, x, 1, &wide_index));
    cr_expect(index == 3 && wide_index == 2);
    GIVES(SUCCESS, hipblasIsamax(handle, 0, NULL, 1, &index));
    GIVES(SUCCESS, hipblasSnrm2(handle, 4, x, -1, &real));
    cr_expect(index == 0 && real == 0);
}
