// support.h: for programs that both `lockstep cc` and nvcc build, and that a real GPU passes too.
#pragma once

#include <cuda_runtime.h>

#include <criterion/criterion.h>
#include <vector>

constexpr unsigned ALL_LANES = 0xffffffff;

// Runs a kernel on zeroed words, and returns them.
template <class... Arguments>
std::vector<int>
run(void (*kernel)(int *, Arguments...), unsigned blocks, unsigned threads, size_t count,
    Arguments... arguments)
{
    std::vector<int> words(count);
    int *device = nullptr;
    cr_assert_eq(cudaMalloc(&device, count * sizeof(int)), cudaSuccess);
    cr_assert_eq(cudaMemset(device, 0, count * sizeof(int)), cudaSuccess);
    kernel<<<blocks, threads>>>(device, arguments...);
    cr_assert_eq(cudaGetLastError(), cudaSuccess);
    cr_assert_eq(cudaMemcpy(words.data(), device, count * sizeof(int), cudaMemcpyDeviceToHost),
                 cudaSuccess);
    cr_assert_eq(cudaFree(device), cudaSuccess);
    return words;
}

// One word for each thread of one block.
template <class Expected>
void
expect_each(void (*kernel)(int *), int threads, Expected expected)
{
    std::vector<int> words = run(kernel, 1, threads, threads);
    for (int i = 0; i < threads; i++)
        cr_assert_eq(words[i], int(expected(i)), "thread %d has %d, not %d", i, words[i],
                     int(expected(i)));
}
