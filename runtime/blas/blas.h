/* blas.h: what the generated entry points of hipBLAS, rocBLAS and muBLAS call.
 *
 * An entry point describes its call as a value. That is checked, queued as a command of the
 * handle's stream, and done there by OpenBLAS. */
#ifndef LS_BLAS_H
#define LS_BLAS_H

#include "runtime/core/object.h"

#include <stdbool.h>

enum ls_blas_type {
    LS_BLAS_UNKNOWN,
    LS_BLAS_HALF,
    LS_BLAS_BFLOAT16,
    LS_BLAS_FLOAT,
    LS_BLAS_DOUBLE,
    LS_BLAS_COMPLEX_FLOAT,
    LS_BLAS_COMPLEX_DOUBLE,
    LS_BLAS_INT8,
    LS_BLAS_INT32,
    LS_BLAS_INT64,
};

enum { LS_BLAS_OPERAND_COUNT = 7 };

/* A matrix, stored by columns. A vector is one row, and a result is one element. */
struct ls_blas_operand {
    void *data;
    enum ls_blas_type type;
    bool present, written;
    bool indirect;  /* `data` holds a pointer for each item of the batch */
    int64_t step;   /* elements from column to column: the leading dimension, or the increment */
    int64_t stride; /* elements from item to item */
    int64_t rows, columns;
};

struct ls_blas_scalar {
    const void *data; /* NULL once `value` has been read */
    enum ls_blas_type type;
    bool present;
    double _Complex value;
};

struct ls_blas_call {
    const char *name;
    const struct ls_blas_work *work;
    enum ls_blas_type compute;
    int trans_a, trans_b, uplo, side, diag; /* all vendors use CBLAS's values */
    int64_t m, n, k, batch;
    struct ls_blas_scalar alpha, beta;
    union {
        struct {
            struct ls_blas_operand a, b, c, d, x, y, result;
        };
        struct ls_blas_operand operands[LS_BLAS_OPERAND_COUNT];
    };
};

struct ls_blas_work {
    /* Checks the options, and gives each operand its rows and columns. */
    ls_status (*measure)(struct ls_blas_call *call);
    /* Does one item of the batch. The arrays are of the type `compute`, which OpenBLAS has. */
    void (*run)(const struct ls_blas_call *call);
};

/* The failures are LS_INVALID_VALUE for an enumeration, LS_INVALID_PITCH for a size,
 * LS_INVALID_POINTER for memory, and LS_NOT_SUPPORTED for types. */
ls_status ls_blas_submit(ls_handle handle, struct ls_blas_call *call);

enum ls_blas_setting {
    LS_BLAS_POINTER_MODE, /* 1 if scalars and results are on the device */
    LS_BLAS_MATH_MODE,    /* kept to be reported, as is the next */
    LS_BLAS_ATOMICS_MODE,
    LS_BLAS_SETTING_COUNT
};

ls_status ls_blas_create(void *handle_variable);
ls_status ls_blas_destroy(ls_handle handle);
ls_status ls_blas_set_stream(ls_handle handle, ls_handle stream);
ls_status ls_blas_get_stream(ls_handle handle, void *stream_variable);
ls_status ls_blas_set(ls_handle handle, enum ls_blas_setting setting, unsigned int value);
ls_status ls_blas_get(ls_handle handle, enum ls_blas_setting setting, unsigned int *value);

/* The routines need no memory of the device, so this only checks the handle. */
ls_status ls_blas_set_workspace(ls_handle handle);

/* A copy of a matrix between the host and the device, either way. */
struct ls_blas_transfer {
    int64_t rows, columns, element_bytes;
    const void *from;
    int64_t from_step;
    void *to;
    int64_t to_step;
    bool asynchronous;
    ls_handle stream;
};

ls_status ls_blas_transfer(const struct ls_blas_transfer *transfer);

/* From a value of hipDataType or musaDataType, of rocblas_datatype, or of a compute type in
 * NVIDIA's numbering. No two of these share a value. */
enum ls_blas_type ls_blas_type_of(int code);

/* The real type of the same precision. */
enum ls_blas_type ls_blas_real_type(enum ls_blas_type type);

/* Writes the call's line of LOCKSTEP_LOG. */
void ls_blas_log(const char *function, ls_status status, const char *status_name);

#endif
