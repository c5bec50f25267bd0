/* support.c: see support.h. */
#include "tests/blas/support.h"

#include <string.h>

hipblasHandle_t handle;

void
create_handle(void)
{
    GIVES(SUCCESS, hipblasCreate(&handle));
}

void *
device_copy(const void *values, size_t bytes)
{
    void *copy;
    cr_assert_eq(hipMallocManaged(&copy, bytes, hipMemAttachGlobal), hipSuccess);
    return memcpy(copy, values, bytes);
}
