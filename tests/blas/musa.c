/* musa.c: muBLAS, whose routines are those that the other files test. */
#include <mublas.h>

#include <criterion/criterion.h>

Test(musa, works_in_the_null_stream_of_the_runtime, .timeout = 60)
{
    const float one = 1, values[] = {3, 4, 100};
    float *x, sum = 0;
    mublasHandle_t handle;
    cr_assert_eq(musaMalloc((void **)&x, sizeof values), musaSuccess);
    cr_assert_eq(mublasCreate(&handle), MUBLAS_STATUS_SUCCESS);
    cr_assert_eq(mublasSetVector(3, sizeof *x, values, 1, x, 1), MUBLAS_STATUS_SUCCESS);

    /* Programs name the precision in either way. */
    const int precisions[] = {MUBLAS_COMPUTE_32F, MUSA_R_32F};
    for (int i = 0; i < 2; i++)
        cr_assert_eq(mublasGemmEx(handle, MUBLAS_OP_T, MUBLAS_OP_N, 1, 1, 2, &one, x, MUSA_R_32F, 2,
                                  x, MUSA_R_32F, 2, &one, x + 2, MUSA_R_32F, 1, precisions[i],
                                  MUBLAS_GEMM_DEFAULT),
                     MUBLAS_STATUS_SUCCESS);
    cr_assert_eq(musaMemcpy(&sum, x + 2, sizeof sum, musaMemcpyDeviceToHost), musaSuccess);
    cr_expect_eq(sum, 150);
    cr_expect_str_eq(mublasGetStatusString(mublasSscal(handle, 4, &one, x, 1)),
                     "MUBLAS_STATUS_INVALID_POINTER");
}
