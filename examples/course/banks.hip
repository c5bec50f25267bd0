// Lesson 6: transposes a matrix a tile at a time, so that global memory is used only along rows.
#include <hip/hip_runtime.h>

constexpr unsigned side = 256;

__global__ void
transpose(float *out, const float *in)
{
    __shared__ float tile[32][32];
    unsigned x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
    tile[y][x] = in[(top + y) * side + left + x];
    __syncthreads();
    out[(left + y) * side + top + x] = tile[x][y];
}

int
main()
{
    float *in = nullptr, *out = nullptr;
    hipMalloc(&in, sizeof(float) * side * side);
    hipMalloc(&out, sizeof(float) * side * side);
    hipMemset(in, 0, sizeof(float) * side * side);
    transpose<<<dim3(side / 32, side / 32), dim3(32, 32)>>>(out, in);
    hipDeviceSynchronize();
    hipFree(in);
    hipFree(out);
}
