/* handle.h: what a BLAS handle holds. */
#ifndef LS_BLAS_HANDLE_H
#define LS_BLAS_HANDLE_H

#include "runtime/blas/blas.h"
#include "runtime/core/stream.h"

/* A new reference to the handle's stream, and whether its scalars are on the device. */
ls_status ls_blas_acquire(ls_handle handle, struct ls_stream **stream, bool *device_scalars);

#endif
