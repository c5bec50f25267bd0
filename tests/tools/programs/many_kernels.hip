// Two hundred kernels in one file, which lld would share out among partitions if it were let.
#include <hip/hip_runtime.h>

#include <utility>

constexpr int kernels = 200;

template <int number>
__global__ void
answer(int *results)
{
    __shared__ int exchange[2];
    exchange[threadIdx.x] = number * number + threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0)
        results[number] = exchange[1];
}

template <int... numbers>
static void
launch_all(int *results, std::integer_sequence<int, numbers...>)
{
    for (auto kernel : {answer<numbers>...})
        kernel<<<1, 2>>>(results);
}

int
main()
{
    int *results;
    if (hipMallocManaged(&results, kernels * sizeof(int)) != hipSuccess)
        return 1;
    launch_all(results, std::make_integer_sequence<int, kernels>());
    if (hipDeviceSynchronize() != hipSuccess)
        return 1;

    int right = 0;
    for (int i = 0; i < kernels; i++)
        right += results[i] == i * i + 1;
    printf("%d right\n", right);
}
