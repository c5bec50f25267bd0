/* precisions.c: half, bfloat16 and bytes, the Ex forms, and batches. */
#include "tests/blas/support.h"

#include <rocblas/rocblas.h>

TestSuite(precisions, .init = create_handle, .timeout = 60);

#define AS_GIVEN HIPBLAS_OP_N, HIPBLAS_OP_N

enum { HALF_1 = 0x3c00, HALF_2 = 0x4000, HALF_2048 = 0x6800, HALF_INFINITY = 0x7c00 };

Test(precisions, halves_are_summed_as_floats_and_rounded_once)
{
    const hipblasHalf one = HALF_1, zero = 0;
    hipblasHalf *a = ON_DEVICE(hipblasHalf, HALF_2048, 1, HALF_1, 2, HALF_1, 4);
    hipblasHalf *b = ON_DEVICE(hipblasHalf, HALF_1, HALF_1, HALF_1);
    hipblasHalf *c = ON_DEVICE(hipblasHalf, HALF_INFINITY, HALF_INFINITY, 77);
    DONE(hipblasHgemm(handle, AS_GIVEN, 2, 1, 3, &one, a, 2, b, 3, &zero, c, 2));
    EXPECT_VALUES(hipblasHalf, c, HALF_2048 + 1, 7, 77);
    DONE(hipblasHaxpy(handle, 2, &one, a + 2, 2, b, -2));
    EXPECT_VALUES(hipblasHalf, b, HALF_2, HALF_1, HALF_2);
}

Test(precisions, ex_mixes_types)
{
    const float one = 1;
    uint16_t *a = ON_DEVICE(uint16_t, 0x4380, 0x4040), *b = ON_DEVICE(uint16_t, 0x3f80, 0x3f80);
    float *c = ON_DEVICE(float, 0.5F);
    DONE(hipblasGemmEx(handle, AS_GIVEN, 1, 1, 2, &one, a, HIP_R_16BF, 1, b, HIP_R_16BF, 2, &one, c,
                       HIP_R_32F, 1, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT));
    cr_expect_eq(*c, 259.5F);

    /* 259 lies between two bfloat16s, and goes to the even one. */
    uint16_t rounded;
    GIVES(SUCCESS, hipblasDotEx(handle, 2, a, HIP_R_16BF, 1, b, HIP_R_16BF, 1, &rounded, HIP_R_16BF,
                                HIP_R_32F));
    cr_expect_eq(rounded, 0x4382);

    const hipComplex i = {0, 1};
    hipComplex *z = ON_DEVICE(hipComplex, {1, 2}, {3, 4}, {5, 6});
    DONE(hipblasGemmEx(handle, AS_GIVEN, 1, 1, 1, &i, z, HIP_C_32F, 1, z + 1, HIP_C_32F, 1, &i,
                       z + 2, HIP_C_32F, 1, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT));
    cr_expect(z[2].x == -16 && z[2].y == 0);
    GIVES(NOT_SUPPORTED,
          hipblasGemmEx(handle, AS_GIVEN, 1, 1, 1, &one, c, HIP_R_32F, 1, z, HIP_C_32F, 1, &one, c,
                        HIP_R_32F, 1, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT));
}

Test(precisions, rocblas_sums_bytes_exactly_into_a_matrix_of_its_own)
{
    const int32_t one = 1;
    int8_t *a = ON_DEVICE(int8_t, -128, 127);
    int32_t *c = ON_DEVICE(int32_t, 2000000000), *d = ON_DEVICE(int32_t, 5);
    DONE(rocblas_gemm_ex(handle, rocblas_operation_transpose, rocblas_operation_none, 1, 1, 2, &one,
                         a, rocblas_datatype_i8_r, 2, a, rocblas_datatype_i8_r, 2, &one, c,
                         rocblas_datatype_i32_r, 1, d, rocblas_datatype_i32_r, 1,
                         rocblas_datatype_i32_r, rocblas_gemm_algo_standard, 0, 0));
    cr_expect(*c == 2000000000 && *d == 2000032513);
}

Test(precisions, a_batch_has_strides_or_pointers)
{
    const float one = 1;
    float *a = ON_DEVICE(float, 1, 2, 3), *b = ON_DEVICE(float, 10), sums[3];
    float *c = ON_DEVICE(float, 0, 0, 0, 0, 0);
    DONE(hipblasSgemmStridedBatched(handle, AS_GIVEN, 1, 1, 1, &one, a, 1, 1, b, 1, 0, &one, c, 1,
                                    2, 3));
    EXPECT_VALUES(float, c, 10, 0, 20, 0, 30);

    const float **left = ON_DEVICE(const float *, a + 2, a),
                **right = ON_DEVICE(const float *, a, b);
    DONE(hipblasSgemmBatched(handle, AS_GIVEN, 1, 1, 1, &one, left, 1, right, 1, &one,
                             ON_DEVICE(float *, c + 1, c + 3), 1, 2));
    EXPECT_VALUES(float, c, 10, 3, 20, 10, 30);
    GIVES(SUCCESS, hipblasSasumStridedBatched(handle, 2, c, 1, 1, 3, sums));
    EXPECT_VALUES(float, sums, 13, 23, 30);
}
