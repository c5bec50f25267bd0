// Lesson 5: doubles each element of a matrix, whose rows follow one another in memory.
#include <hip/hip_runtime.h>

constexpr unsigned side = 256;

__global__ void
twice(float *out, const float *in)
{
    unsigned row = threadIdx.x, column = blockIdx.x;
    out[row * side + column] = 2 * in[row * side + column];
}

int
main()
{
    float *in = nullptr, *out = nullptr;
    hipMalloc(&in, sizeof(float) * side * side);
    hipMalloc(&out, sizeof(float) * side * side);
    hipMemset(in, 0, sizeof(float) * side * side);
    twice<<<side, side>>>(out, in);
    hipDeviceSynchronize();
    hipFree(in);
    hipFree(out);
}
