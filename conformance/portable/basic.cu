// basic.cu: the kernels of the cases on ordering, launches and modules.
#include "conformance/portable/device.h"

extern "C" {
__device__ int variable[4] = {11, 12, 13, 14};
__constant__ int constant[4] = {21, 22, 23, 24};
__device__ int unset[4];
}

extern "C" __global__ void
move_word(unsigned *to, const unsigned *from)
{
    *to = *from;
}

extern "C" __global__ void
stamp(unsigned *stamps, unsigned node, unsigned earlier)
{
    unsigned sum = 1;
    for (unsigned i = 0; earlier >> i; i++)
        if (earlier >> i & 1)
            sum += stamps[i];
    stamps[node] += sum;
}

// Each thread writes its six indices and the six sizes, at its place in x-first order.
extern "C" __global__ void
write_indices(unsigned *out)
{
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned rank =
        ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const unsigned values[] = {threadIdx.x, threadIdx.y, threadIdx.z, blockIdx.x,
                               blockIdx.y,  blockIdx.z,  blockDim.x,  blockDim.y,
                               blockDim.z,  gridDim.x,   gridDim.y,   gridDim.z};
    for (unsigned i = 0; i < 12; i++)
        out[12 * rank + i] += values[i];
}

extern "C" __global__ void
write_arguments(signed char a, double b, short c, long long d, float e, long long *out)
{
    out[0] = a;
    out[1] = static_cast<long long>(b);
    out[2] = c;
    out[3] = d;
    out[4] = static_cast<long long>(e);
}

extern "C" __global__ void
reverse_in_shared(unsigned *words, unsigned count)
{
    extern __shared__ unsigned staged[];
    words += blockIdx.x * count;
    for (unsigned i = threadIdx.x; i < count; i += blockDim.x)
        staged[i] = words[i];
    __syncthreads();
    for (unsigned i = threadIdx.x; i < count; i += blockDim.x)
        words[i] = staged[count - 1 - i];
}

extern "C" __global__ void
read_variables(int *out)
{
    for (int i = 0; i < 4; i++) {
        out[i] = variable[i];
        out[4 + i] = constant[i];
        out[8 + i] = unset[i];
    }
}
