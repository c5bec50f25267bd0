/* sample.hip: what commands_test.c runs. Each word of the command line is a step. */
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

template <class T>
__global__ void
scale(T *out, int n)
{
    const int i = int(blockIdx.x * blockDim.x + threadIdx.x);
    if (i <= n + 23)
        out[i] = 2;
}

__global__ void
take_lock(int *lock)
{
    while (atomicCAS(lock, 0, 1) != 0)
        continue;
    atomicExch(lock, 0);
}

__global__ void
wait_for(const volatile int *flag)
{
    while (!*flag)
        continue;
}

/* The first thread of each warp signs a list. */
__global__ void
sign(int *list, char name)
{
    if (threadIdx.x % warpSize == 0)
        list[1 + atomicAdd(list, 1)] = name + int(blockIdx.x + threadIdx.x / warpSize);
}

__global__ void
add_up(float *total)
{
    atomicAdd(total, 1.0f / float(1 + (blockIdx.x * 7919 + threadIdx.x) % 1000));
}

static void
print_list(int *list)
{
    (void)hipDeviceSynchronize();
    for (int i = 1; i <= list[0]; i++)
        putchar(list[i]);
    putchar('\n');
}

static void
sign_from_streams(int *list)
{
    hipStream_t streams[6];
    for (int i = 0; i < 6; i++) {
        (void)hipStreamCreate(&streams[i]);
        sign<<<1, 1, 0, streams[i]>>>(list, char('a' + i));
    }
}

static void
release_late(int *flag)
{
    wait_for<<<1, 1>>>(flag);
    std::thread helper([flag] {
        sleep(2);
        *static_cast<volatile int *>(flag) = 1;
    });
    printf("%s\n", hipGetErrorName(hipDeviceSynchronize()));
    helper.join();
}

static void
take_step(const std::string &step, float *values, int *words)
{
    if (step == "overrun")
        scale<<<4, 256>>>(values, 1000);
    else if (step == "refused")
        for (int i = 0; i < 20; i++)
            scale<<<1, 2048>>>(values, 1000);
    else if (step == "leak")
        (void)hipMalloc(&values, 11);
    else if (step == "crash")
        abort();
    else if (step == "fork" && fork() == 0)
        exit(0);
    else if (step == "lock")
        take_lock<<<2, 64>>>(words);
    else if (step == "late")
        release_late(words);
    else if (step == "warps")
        sign<<<1, 256>>>(words, 'a');
    else if (step == "blocks")
        sign<<<8, 1>>>(words, 'a');
    else if (step == "streams")
        sign_from_streams(words);
    else if (step == "list")
        print_list(words);
    else if (step == "sum")
        add_up<<<4096, 64>>>(reinterpret_cast<float *>(words));
    else if (step == "bits" && hipDeviceSynchronize() == hipSuccess)
        printf("%x\n", words[0]);
    else if (step == "status")
        printf("%s\n", hipGetErrorName(hipDeviceSynchronize()));
}

int
main(int argc, char **argv)
{
    float *values;
    int *words;
    if (hipMalloc(&values, 4000) != hipSuccess || hipHostMalloc(&words, 256) != hipSuccess)
        return 2;
    memset(words, 0, 256);
    for (int i = 1; i < argc; i++)
        take_step(argv[i], values, words);
    wait(nullptr);
    (void)hipFree(values);
    (void)hipHostFree(words);
    return 0;
}
