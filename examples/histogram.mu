// Counts the letters of a text on a MUSA device: each block in shared memory, then all together.
#include <musa_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <string>

constexpr int letters = 26;

static void
check(musaError_t error)
{
    if (error != musaSuccess) {
        fprintf(stderr, "MUSA failed: %s\n", musaGetErrorString(error));
        exit(1);
    }
}

__global__ void
count_letters(const char *text, size_t length, int *counts)
{
    __shared__ int own[letters];
    if (threadIdx.x < letters)
        own[threadIdx.x] = 0;
    __syncthreads();

    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < length && text[i] >= 'a' && text[i] <= 'z')
        atomicAdd(&own[text[i] - 'a'], 1);
    __syncthreads();

    if (threadIdx.x < letters)
        atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

int
main()
{
    std::string text;
    for (int i = 0; i < 1000; i++)
        text += "the quick brown fox jumps over the lazy dog ";

    char *device_text;
    int *device_counts, counts[letters];
    check(musaMalloc(&device_text, text.size()));
    check(musaMalloc(&device_counts, sizeof counts));
    check(musaMemcpy(device_text, text.data(), text.size(), musaMemcpyHostToDevice));
    check(musaMemset(device_counts, 0, sizeof counts));

    count_letters<<<(text.size() + 255) / 256, 256>>>(device_text, text.size(), device_counts);
    check(musaGetLastError());
    check(musaMemcpy(counts, device_counts, sizeof counts, musaMemcpyDeviceToHost));
    check(musaFree(device_text));
    check(musaFree(device_counts));

    musaDeviceProp device;
    check(musaGetDeviceProperties(&device, 0));
    printf("%s, with warps of %d lanes\n", device.name, device.warpSize);
    for (const char vowel : std::string("aeiou"))
        printf("%c %d\n", vowel, counts[vowel - 'a']);
}
