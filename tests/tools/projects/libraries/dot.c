/* dot.c: a dot product, with nothing but hipBLAS. */
#if __has_include(<hipblas/hipblas.h>)

#include <hipblas/hipblas.h>

#include <stdio.h>

int
main(void)
{
    hipblasHandle_t handle;
    float x[] = {3, 4}, sum = 0;
    hipblasCreate(&handle);
    hipblasSdot(handle, 2, x, 1, x, 1, &sum);
    printf("%g\n", sum);
}

#endif
