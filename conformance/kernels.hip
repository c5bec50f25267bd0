// kernels.hip: the kernels and variables that the cases use. Any HIP compiler can build it, with
// `hipcc --genco`.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

struct Numbers {
    int values[100];
};

__device__ int counter = 7;
__constant__ int weights[4] = {1, 2, 3, 4};
__managed__ int total = 5;

static __device__ unsigned
rank_in_grid()
{
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x +
           threadIdx.x;
}

// The digits of the result tell in which order the launches ran.
extern "C" __global__ void
append_digit(int *numbers, int digit)
{
    numbers[rank_in_grid()] = numbers[rank_in_grid()] * 10 + digit;
}

extern "C" __global__ void
write_ranks(int *ranks)
{
    ranks[rank_in_grid()] = static_cast<int>(rank_in_grid());
}

extern "C" __global__ void
write_warp_size(int *size)
{
    *size = warpSize;
}

extern "C" __global__ void
add_arguments(char a, double b, short c, Numbers numbers, int *sum)
{
    *sum = a + static_cast<int>(b) + c;
    for (int value : numbers.values)
        *sum += value;
}

extern "C" __global__ void
reverse_block(int *numbers)
{
    extern __shared__ int staged[];
    staged[threadIdx.x] = numbers[threadIdx.x];
    __syncthreads();
    numbers[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

// It has 1024 bytes of static shared memory.
extern "C" __global__ void __launch_bounds__(256) rotate_block(int *numbers)
{
    __shared__ int staged[256];
    staged[threadIdx.x] = numbers[threadIdx.x];
    __syncthreads();
    numbers[threadIdx.x] = staged[(threadIdx.x + 1) % blockDim.x];
}

extern "C" __global__ void
update_variables()
{
    counter += weights[2];
    total += 1;
}

extern "C" __global__ void
check_zero(int value)
{
    assert(value == 0);
}

extern "C" __global__ void
trap_if(int value)
{
    if (value)
        __builtin_trap();
}

extern "C" __global__ void
divide(int *numbers, int divisor)
{
    numbers[0] /= divisor;
    numbers[1] = 1;
}

extern "C" __global__ void
allocate(void **pointer, size_t bytes)
{
    *pointer = malloc(bytes);
}

extern "C" __global__ void
release(void **pointer)
{
    free(*pointer);
}

// Every thread counts itself in, and reads the count after all have.
template <typename Group>
static __device__ void
count_together(Group group, int *count, int *seen)
{
    atomicAdd_system(count, 1);
    group.sync();
    seen[group.thread_rank()] = atomicAdd_system(count, 0);
}

extern "C" __global__ void
count_grid(int *count, int *seen)
{
    count_together(cooperative_groups::this_grid(), count, seen);
}

extern "C" __global__ void
count_grids(int *count, int *seen)
{
    count_together(cooperative_groups::this_multi_grid(), count, seen);
}
