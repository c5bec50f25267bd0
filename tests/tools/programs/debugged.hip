// A program to step through. debug_test.c finds lines by the comments at their ends.
#include <hip/hip_runtime.h>

#include <cassert>
#include <cstdio>
#include <cstring>

struct Scale {
    int factor;
    float offset;
};

__constant__ int weights[3] = {5, 6, 7};

static __device__ __forceinline__ int
weight_of(int index)
{
    return weights[index]; // in the inlined callee
}

static __device__ int
weigh(int value, int which)
{
    int product = value * weight_of(which);
    return product; // in the callee
}

static __global__ void
reverse(int *data, Scale scale, int limit)
{
    __shared__ int tile[64];
    extern __shared__ float spare[];
    int own = (int)((threadIdx.y * blockDim.x) + threadIdx.x);
    int place = ((int)blockIdx.x * 64) + own; // before the store
    tile[own] = data[place] * scale.factor;   // the store
    spare[own] = (float)own + scale.offset;
    __syncthreads();               // the barrier
    int mirrored = tile[63 - own]; // after the barrier
    if (own >= 60)
        return;                                                  // the early return
    assert(place < limit);                                       // the assertion
    data[place] = weigh(mirrored, own % 3) + __shfl_xor(own, 1); // the call
} // the end

static __global__ void
follow(const int *const *pointers, int *out)
{
    out[threadIdx.x] = *pointers[threadIdx.x]; // the wild access
}

int
main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    int *data = nullptr;
    const int **pointers = nullptr;
    if (hipMallocManaged(&data, 192 * sizeof *data) != hipSuccess ||
        hipMallocManaged(&pointers, 8 * sizeof *pointers) != hipSuccess)
        return 1;
    for (int i = 0; i < 192; i++)
        data[i] = i;
    for (int i = 0; i < 8; i++)
        pointers[i] = i == 6 ? nullptr : data;
    if (strcmp(mode, "wild") == 0)
        follow<<<1, 8>>>(pointers, data + 8);
    reverse<<<3, dim3(16, 4), 64 * sizeof(float)>>>(data, Scale{10, 0.5F},
                                                    strcmp(mode, "assert") == 0 ? 70 : 192);
    hipError_t status = hipDeviceSynchronize();
    printf("%s, data[69] is %d\n", hipGetErrorName(status), data[69]);
    return 0;
}
