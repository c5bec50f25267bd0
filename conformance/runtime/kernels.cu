/* kernels.cu: the device code of the runtime API's cases. */

extern "C" {

__device__ int table[4] = {1, 2, 3, 4};
__managed__ int answer = 42;

__global__ void
append_digit(int *number, int digit)
{
    *number = *number * 10 + digit;
}

__global__ void
count_threads(int *count)
{
    atomicAdd(count, 1);
}

__global__ void
sum_table(int *sum)
{
    *sum = table[0] + table[1] + table[2] + table[3];
}

__global__ void __launch_bounds__(64) reverse(int *values)
{
    __shared__ int copy[64];
    copy[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = copy[63 - threadIdx.x];
}
}
