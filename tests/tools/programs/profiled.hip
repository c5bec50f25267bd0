// Kernels whose costs on a GPU can be worked out by hand; see profile_test.c.
#include <hip/hip_runtime.h>

#include <cstdlib>

constexpr int side = 64, tile_side = 32;

template <int stride>
static __global__ void
strided_copy(float *out, const float *in)
{
    size_t i = (blockIdx.x * blockDim.x) + threadIdx.x;
    out[i] = in[i * stride]; // <script>alert("&amp;")</script>
}

template <int padding>
static __global__ void
transpose(float *out, const float *in)
{
    __shared__ float tile[tile_side][tile_side + padding];
    unsigned x = (blockIdx.x * tile_side) + threadIdx.x, y = (blockIdx.y * tile_side) + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = in[(y * side) + x];
    __syncthreads();
    x = (blockIdx.y * tile_side) + threadIdx.x;
    y = (blockIdx.x * tile_side) + threadIdx.y;
    out[(y * side) + x] = tile[threadIdx.x][threadIdx.y];
}

static __global__ void
count_some(int *bins)
{
    if (threadIdx.x % 4 == 0)
        atomicAdd(&bins[threadIdx.x / 4 % 2], (int)threadIdx.x);
}

int
main(int argc, char **)
{
    float *in = nullptr, *out = nullptr;
    hipStream_t stream = nullptr;
    const size_t bytes = sizeof(float) * side * side * 8;
    if (hipMalloc(&in, bytes) != hipSuccess || hipMalloc(&out, bytes) != hipSuccess ||
        hipMemset(in, 0, bytes) != hipSuccess || hipStreamCreate(&stream) != hipSuccess)
        return 1;
    strided_copy<1><<<16, 256>>>(out, in);
    strided_copy<2><<<16, 256>>>(out, in);
    strided_copy<8><<<16, 256>>>(out, in);
    dim3 grid(side / tile_side, side / tile_side), block(tile_side, tile_side);
    transpose<0><<<grid, block, 0, stream>>>(out, in);
    transpose<1><<<grid, block, 0, stream>>>(out, in);
    for (int i = 0; i < 3; i++)
        count_some<<<2, 64, 24 * 1024>>>(reinterpret_cast<int *>(in));
    if (hipDeviceSynchronize() != hipSuccess)
        return 1;
    if (argc > 1)
        abort();
    return 0;
}
