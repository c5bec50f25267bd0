/* control.cu: the kernels and variables of the cases about modules, functions and launches. */

__device__ int counter = 7;
__device__ int untouched[4];
__constant__ int factors[4] = {2, 3, 5, 7};
__managed__ int shared_with_host = 9;

extern "C" __global__ void
nothing()
{
}

extern "C" __global__ void
store(int *to, int value)
{
    *to = value;
}

extern "C" __global__ void
stop()
{
    __trap();
}

extern "C" __global__ void __launch_bounds__(64) bounded() {}

extern "C" __global__ void
use_variables(int *to)
{
    *to = counter++ * factors[2] + untouched[3] + shared_with_host;
}

/* Has 1024 bytes of static shared memory. */
extern "C" __global__ void
reverse(int *to)
{
    __shared__ int values[256];
    values[threadIdx.x] = (int)threadIdx.x;
    __syncthreads();
    to[threadIdx.x] = values[blockDim.x - 1 - threadIdx.x];
}

/* Passes a value through the last word of its dynamic shared memory. */
extern "C" __global__ void
use_dynamic(int *to, unsigned int words)
{
    extern __shared__ int dynamic[];
    if (threadIdx.x == 1)
        dynamic[words - 1] = (int)words;
    __syncthreads();
    if (threadIdx.x == 0)
        *to = dynamic[words - 1];
}

/* Adds the number of threads to the first word, and the last thread writes its place. */
extern "C" __global__ void
survey(unsigned int *to)
{
    atomicAdd(to, 1U);
    if (blockIdx.x + 1 == gridDim.x && blockIdx.y + 1 == gridDim.y && blockIdx.z + 1 == gridDim.z &&
        threadIdx.x + 1 == blockDim.x && threadIdx.y + 1 == blockDim.y &&
        threadIdx.z + 1 == blockDim.z) {
        to[1] = blockIdx.x, to[2] = blockIdx.y, to[3] = blockIdx.z;
        to[4] = threadIdx.x, to[5] = threadIdx.y, to[6] = threadIdx.z;
    }
}

extern "C" __global__ void
mix(char a, double b, short c, int *to, float d)
{
    *to = a + (int)b + c + (int)d;
}

/* Ends only if all blocks are resident at once. */
extern "C" __global__ void
meet(unsigned int *arrivals)
{
    if (threadIdx.x == 0) {
        atomicAdd(arrivals, 1U);
        while (atomicAdd(arrivals, 0U) < gridDim.x)
            ;
    }
}
