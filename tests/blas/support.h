/* support.h: a handle, and memory that both sides use. */
#ifndef LS_TESTS_BLAS_SUPPORT_H
#define LS_TESTS_BLAS_SUPPORT_H

#define HIPBLAS_V2
#include <hipblas/hipblas.h>

#include <criterion/criterion.h>

#define GIVES(status, call) cr_assert_eq(call, HIPBLAS_STATUS_##status)

/* The call must succeed, and is waited for. */
#define DONE(call)                                                                                 \
    do {                                                                                           \
        cr_assert_eq((int)(call), 0);                                                              \
        cr_assert_eq(hipDeviceSynchronize(), hipSuccess);                                          \
    } while (0)

/* A copy of the values, on the device. */
#define ON_DEVICE(T, ...) ((T *)device_copy((T[]){__VA_ARGS__}, sizeof((T[]){__VA_ARGS__})))

#define EXPECT_VALUES(T, array, ...)                                                               \
    cr_expect_arr_eq(array, ((T[]){__VA_ARGS__}), sizeof((T[]){__VA_ARGS__}))

extern hipblasHandle_t handle;

/* A suite's .init. */
void create_handle(void);

void *device_copy(const void *values, size_t bytes);

#endif
