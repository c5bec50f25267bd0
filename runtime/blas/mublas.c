/* mublas.c: muBLAS's context and statuses. */
#include "base/util.h"
#include "runtime/blas/vendor.h"
#include "runtime/core/context.h"

#include <mublas.h>

void
ls_blas_begin(void)
{
    /* The runtime makes a context current at a thread's first call that needs one. */
    const struct ls_context *context = ls_context_top();
    if (!context || !context->alive)
        musaFree(NULL);
    ls_context_enter(LS_MOORE_THREADS);
}

int
ls_blas_result(const char *function, ls_status status)
{
    ls_context_enter(LS_AMD);
    int code = ls_blas_detailed_status(status);
    ls_blas_log(function, status, mublasGetStatusString(code));
    return code;
}

const char *
mublasGetStatusString(mublasStatus_t status)
{
    static const char *const names[] = {
        LS_BLAS_NAME(MUBLAS_STATUS_SUCCESS),
        LS_BLAS_NAME(MUBLAS_STATUS_INVALID_HANDLE),
        LS_BLAS_NAME(MUBLAS_STATUS_NOT_IMPLEMENTED),
        LS_BLAS_NAME(MUBLAS_STATUS_INVALID_POINTER),
        LS_BLAS_NAME(MUBLAS_STATUS_INVALID_SIZE),
        LS_BLAS_NAME(MUBLAS_STATUS_MEMORY_ERROR),
        LS_BLAS_NAME(MUBLAS_STATUS_INTERNAL_ERROR),
        LS_BLAS_NAME(MUBLAS_STATUS_PERF_DEGRADED),
        LS_BLAS_NAME(MUBLAS_STATUS_SIZE_QUERY_MISMATCH),
        LS_BLAS_NAME(MUBLAS_STATUS_SIZE_INCREASED),
        LS_BLAS_NAME(MUBLAS_STATUS_SIZE_UNCHANGED),
        LS_BLAS_NAME(MUBLAS_STATUS_INVALID_VALUE),
        LS_BLAS_NAME(MUBLAS_STATUS_CONTINUE),
        LS_BLAS_NAME(MUBLAS_STATUS_CHECK_NUMERICS_FAIL),
    };
    return status < LS_COUNT_OF(names) ? names[status] : "<undefined mublasStatus_t value>";
}
