/* mublas.h: BLAS on device memory, in stream order. The names are those that public programs use.
 */
#ifndef MUBLAS_H
#define MUBLAS_H

#include <library_types.h>
#include <muComplex.h>
#include <musa_runtime_api.h>
#include <stdint.h>

typedef struct mublasContext *mublasHandle_t;
typedef int32_t mublas_int;
typedef int64_t mublas_stride;

#ifdef __cplusplus
#include <musa_bf16.h>
#include <musa_fp16.h>
typedef __half mublas_half;
typedef __mt_bfloat16 mublas_bfloat16;
#else
typedef uint16_t mublas_half;
typedef uint16_t mublas_bfloat16;
#endif

typedef enum {
    MUBLAS_STATUS_SUCCESS = 0,
    MUBLAS_STATUS_INVALID_HANDLE = 1,
    MUBLAS_STATUS_NOT_IMPLEMENTED = 2,
    MUBLAS_STATUS_INVALID_POINTER = 3,
    MUBLAS_STATUS_INVALID_SIZE = 4,
    MUBLAS_STATUS_MEMORY_ERROR = 5,
    MUBLAS_STATUS_INTERNAL_ERROR = 6,
    MUBLAS_STATUS_PERF_DEGRADED = 7,
    MUBLAS_STATUS_SIZE_QUERY_MISMATCH = 8,
    MUBLAS_STATUS_SIZE_INCREASED = 9,
    MUBLAS_STATUS_SIZE_UNCHANGED = 10,
    MUBLAS_STATUS_INVALID_VALUE = 11,
    MUBLAS_STATUS_CONTINUE = 12,
    MUBLAS_STATUS_CHECK_NUMERICS_FAIL = 13,
    MUBLAS_STATUS_NOT_INITIALIZED = 1,
} mublasStatus,
    mublasStatus_t;

typedef enum {
    MUBLAS_OP_N = 111,
    MUBLAS_OP_T = 112,
    MUBLAS_OP_C = 113,
} mublasOperation_t;

typedef enum {
    MUBLAS_FILL_MODE_UPPER = 121,
    MUBLAS_FILL_MODE_LOWER = 122,
    MUBLAS_FILL_MODE_FULL = 123,
} mublasFillMode_t;

typedef enum {
    MUBLAS_DIAG_NON_UNIT = 131,
    MUBLAS_DIAG_UNIT = 132,
} mublasDiagType_t;

typedef enum {
    MUBLAS_SIDE_LEFT = 141,
    MUBLAS_SIDE_RIGHT = 142,
    MUBLAS_SIDE_BOTH = 143,
} mublasSideMode_t;

typedef enum {
    MUBLAS_POINTER_MODE_HOST = 0,
    MUBLAS_POINTER_MODE_DEVICE = 1,
} mublasPointerMode_t;

typedef enum {
    MUBLAS_ATOMICS_NOT_ALLOWED = 0,
    MUBLAS_ATOMICS_ALLOWED = 1,
} mublasAtomicsMode_t;

typedef enum {
    MUBLAS_DEFAULT_MATH = 0,
    MUBLAS_TENSOR_OP_MATH = 1,
    MUBLAS_PEDANTIC_MATH = 2,
    MUBLAS_TF32_TENSOR_OP_MATH = 3,
} mublasMath_t;

typedef enum {
    MUBLAS_GEMM_DEFAULT = 0,
    MUBLAS_GEMM_DEFAULT_TENSOR_OP = 1,
} mublasGemmAlgo_t;

typedef enum {
    MUBLAS_COMPUTE_16F = 64,
    MUBLAS_COMPUTE_16F_PEDANTIC = 65,
    MUBLAS_COMPUTE_32F = 68,
    MUBLAS_COMPUTE_32F_PEDANTIC = 69,
    MUBLAS_COMPUTE_64F = 70,
    MUBLAS_COMPUTE_64F_PEDANTIC = 71,
    MUBLAS_COMPUTE_32I = 72,
    MUBLAS_COMPUTE_32I_PEDANTIC = 73,
    MUBLAS_COMPUTE_32F_FAST_16F = 74,
    MUBLAS_COMPUTE_32F_FAST_16BF = 75,
    MUBLAS_COMPUTE_32F_FAST_TF32 = 77,
} mublasComputeType_t;

#ifdef __cplusplus
extern "C" {
#endif

const char *mublasGetStatusString(mublasStatus_t status);

#include "mublas_functions.h"

#ifdef __cplusplus
}
#endif

#endif
