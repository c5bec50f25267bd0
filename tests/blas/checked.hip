/* checked.hip: a product that a kernel then reads, for the checker. With an argument, the kernel
 * does not wait for it. */
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

constexpr int SIZE = 100;

__global__ void
show(const float *product)
{
    printf("%g\n", product[0]);
}

int
main(int argc, char **)
{
    const float one = 1, zero = 0;
    float *a, *c;
    hipblasHandle_t handle;
    hipStream_t stream;
    if (hipMalloc(&a, sizeof(float[SIZE][SIZE])) || hipMalloc(&c, sizeof(float[SIZE][SIZE])) ||
        hipMemsetD32(a, 0x40000000, SIZE * SIZE) || hipblasCreate(&handle) ||
        hipStreamCreateWithFlags(&stream, hipStreamNonBlocking) ||
        hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, SIZE, SIZE, SIZE, &one, a, SIZE, a, SIZE,
                     &zero, c, SIZE))
        return 1;
    hipLaunchKernelGGL(show, 1, 1, 0, argc > 1 ? stream : nullptr, c);
    return hipDeviceSynchronize() || hipFree(a) || hipFree(c);
}
