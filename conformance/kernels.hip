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

// Textures and surfaces. Each kernel does one access, of the kind that `how` names.

enum Sampling {
    FETCH,
    LINE,
    PLANE,
    VOLUME,
    LINE_LAYER,
    PLANE_LAYER,
    CUBE,
    CUBE_LAYER,
    GATHER,
    PLANE_LEVEL,
    PLANE_GRADIENT,
};

static __device__ float4
sample_as(Sampling how, hipTextureObject_t object, float4 at)
{
    switch (how) {
    case FETCH:
        return tex1Dfetch<float4>(object, static_cast<int>(at.x));
    case LINE:
        return tex1D<float4>(object, at.x);
    case PLANE:
        return tex2D<float4>(object, at.x, at.y);
    case VOLUME:
        return tex3D<float4>(object, at.x, at.y, at.z);
    case LINE_LAYER:
        return tex1DLayered<float4>(object, at.x, static_cast<int>(at.w));
    case PLANE_LAYER:
        return tex2DLayered<float4>(object, at.x, at.y, static_cast<int>(at.w));
    case CUBE:
        return texCubemap<float4>(object, at.x, at.y, at.z);
    case CUBE_LAYER:
        return texCubemapLayered<float4>(object, at.x, at.y, at.z, static_cast<int>(at.w));
    case GATHER:
        return tex2Dgather<float4>(object, at.x, at.y, static_cast<int>(at.w));
    case PLANE_LEVEL:
        return tex2DLod<float4>(object, at.x, at.y, at.w);
    default:
        return tex2DGrad<float4>(object, at.x, at.y, float2(at.z, 0), float2(0, at.w));
    }
}

extern "C" __global__ void
sample(Sampling how, hipTextureObject_t object, float4 *at)
{
    *at = sample_as(how, object, *at);
}

extern "C" __global__ void
exchange_on_surface(hipSurfaceObject_t object, int x, int y, int z, int *value)
{
    int old = 0;
    surf3Dread(&old, object, x * static_cast<int>(sizeof old), y, z);
    surf3Dwrite(*value, object, x * static_cast<int>(sizeof old), y, z);
    *value = old;
}

extern "C" {
texture<float, hipTextureType2D> picture;
texture<float, hipTextureType1D> strip;
}

extern "C" __global__ void
sample_references(bool from_strip, float *at)
{
    *at = from_strip ? tex1Dfetch(strip, static_cast<int>(at[0])) : tex2D(picture, at[0], at[1]);
}
