/* vendor.h: what each BLAS library defines for its generated entry points. */
#ifndef LS_BLAS_VENDOR_H
#define LS_BLAS_VENDOR_H

#include "runtime/blas/blas.h"

/* Begins a call: the core's current device and null stream become those of the vendor's runtime. */
void ls_blas_begin(void);

/* Ends it, logs it, and gives the library's own status. */
int ls_blas_result(const char *function, ls_status status);

/* Turns a hipblasComputeType_t into what ls_blas_type_of takes. */
int ls_hipblas_compute_code(unsigned int type);

/* What rocBLAS and muBLAS call a status. They have the same values. */
static inline int
ls_blas_detailed_status(ls_status status)
{
    switch (status) {
    case LS_OK:
        return 0;
    case LS_INVALID_HANDLE:
    case LS_STALE_HANDLE:
        return 1;
    case LS_NOT_SUPPORTED:
        return 2;
    case LS_INVALID_POINTER:
        return 3;
    case LS_INVALID_PITCH:
        return 4;
    case LS_NO_MEMORY:
        return 5;
    case LS_INVALID_VALUE:
        return 11;
    default:
        return 6;
    }
}

/* For a table of the statuses' names. */
#define LS_BLAS_NAME(status) [status] = #status

#endif
