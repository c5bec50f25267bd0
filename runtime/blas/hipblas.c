/* hipblas.c: hipBLAS's statuses and compute types. */
#include "base/util.h"
#include "runtime/blas/vendor.h"

#include <hipblas/hipblas.h>

/* HIP's are the core's own. */
void
ls_blas_begin(void)
{
}

static hipblasStatus_t
status_of(ls_status status)
{
    switch (status) {
    case LS_OK:
        return HIPBLAS_STATUS_SUCCESS;
    case LS_INVALID_HANDLE:
    case LS_STALE_HANDLE:
    case LS_NO_DEVICE:
    case LS_INVALID_DEVICE:
        return HIPBLAS_STATUS_NOT_INITIALIZED;
    case LS_NO_MEMORY:
        return HIPBLAS_STATUS_ALLOC_FAILED;
    case LS_INVALID_POINTER:
    case LS_INVALID_PITCH:
        return HIPBLAS_STATUS_INVALID_VALUE;
    case LS_INVALID_VALUE:
        return HIPBLAS_STATUS_INVALID_ENUM;
    case LS_NOT_SUPPORTED:
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    default:
        return HIPBLAS_STATUS_EXECUTION_FAILED;
    }
}

int
ls_blas_result(const char *function, ls_status status)
{
    ls_blas_log(function, status, hipblasStatusToString(status_of(status)));
    return status_of(status);
}

int
ls_hipblas_compute_code(unsigned int type)
{
    static const int codes[] = {64, 65, 68, 69, 74, 75, 77, 70, 71, 72, 73};
    return type < LS_COUNT_OF(codes) ? codes[type] : -1;
}

const char *
hipblasStatusToString(hipblasStatus_t status)
{
    static const char *const names[] = {
        LS_BLAS_NAME(HIPBLAS_STATUS_SUCCESS),        LS_BLAS_NAME(HIPBLAS_STATUS_NOT_INITIALIZED),
        LS_BLAS_NAME(HIPBLAS_STATUS_ALLOC_FAILED),   LS_BLAS_NAME(HIPBLAS_STATUS_INVALID_VALUE),
        LS_BLAS_NAME(HIPBLAS_STATUS_MAPPING_ERROR),  LS_BLAS_NAME(HIPBLAS_STATUS_EXECUTION_FAILED),
        LS_BLAS_NAME(HIPBLAS_STATUS_INTERNAL_ERROR), LS_BLAS_NAME(HIPBLAS_STATUS_NOT_SUPPORTED),
        LS_BLAS_NAME(HIPBLAS_STATUS_ARCH_MISMATCH),  LS_BLAS_NAME(HIPBLAS_STATUS_HANDLE_IS_NULLPTR),
        LS_BLAS_NAME(HIPBLAS_STATUS_INVALID_ENUM),   LS_BLAS_NAME(HIPBLAS_STATUS_UNKNOWN),
    };
    return status < LS_COUNT_OF(names) ? names[status] : "<undefined hipblasStatus_t value>";
}
