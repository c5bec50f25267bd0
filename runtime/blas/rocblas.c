/* rocblas.c: rocBLAS's statuses. */
#include "base/util.h"
#include "runtime/blas/vendor.h"

#include <rocblas/rocblas.h>

/* HIP's are the core's own. */
void
ls_blas_begin(void)
{
}

int
ls_blas_result(const char *function, ls_status status)
{
    int code = ls_blas_detailed_status(status);
    ls_blas_log(function, status, rocblas_status_to_string(code));
    return code;
}

void
rocblas_initialize(void)
{
    hipInit(0);
}

const char *
rocblas_status_to_string(rocblas_status status)
{
    static const char *const names[] = {
        LS_BLAS_NAME(rocblas_status_success),
        LS_BLAS_NAME(rocblas_status_invalid_handle),
        LS_BLAS_NAME(rocblas_status_not_implemented),
        LS_BLAS_NAME(rocblas_status_invalid_pointer),
        LS_BLAS_NAME(rocblas_status_invalid_size),
        LS_BLAS_NAME(rocblas_status_memory_error),
        LS_BLAS_NAME(rocblas_status_internal_error),
        LS_BLAS_NAME(rocblas_status_perf_degraded),
        LS_BLAS_NAME(rocblas_status_size_query_mismatch),
        LS_BLAS_NAME(rocblas_status_size_increased),
        LS_BLAS_NAME(rocblas_status_size_unchanged),
        LS_BLAS_NAME(rocblas_status_invalid_value),
        LS_BLAS_NAME(rocblas_status_continue),
        LS_BLAS_NAME(rocblas_status_check_numerics_fail),
        LS_BLAS_NAME(rocblas_status_excluded_from_build),
        LS_BLAS_NAME(rocblas_status_arch_mismatch),
    };
    return status < LS_COUNT_OF(names) ? names[status] : "<undefined rocblas_status value>";
}
