// typed_calls.hip: the C++ overloads of the API, the per-thread default stream as the compiler
// selects it, and calls before and after main. It is built for gfx90a alone.
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>

#include <cstdio>

static int failures;

#define EXPECT(condition) expect(condition, #condition)
#define OK(call) EXPECT((call) == hipSuccess)

static void
expect(bool held, const char *text)
{
    if (!held) {
        failures++;
        printf("failed: %s\n", text);
    }
}

__device__ int table[4];
__managed__ int total = 1;

__global__ void
add(float *sum, double amount)
{
    *sum += static_cast<float>(amount) + static_cast<float>(table[2]);
    total++;
}

static void
test_allocation()
{
    const float *constant = nullptr;
    float4 *pitched = nullptr;
    char *pinned = nullptr;
    short *pooled = nullptr;
    size_t pitch = 0;
    hipMemPool_t pool = nullptr;
    OK(hipMalloc(&constant, 4));
    OK(hipMallocPitch(&pitched, &pitch, 16, 2));
    OK(hipHostMalloc(&pinned, 4));
    OK(hipDeviceGetDefaultMemPool(&pool, 0));
    OK(hipMallocAsync(&pooled, 4, pool, nullptr));
    EXPECT(constant && pitched && pinned && pooled);
}

static void
test_symbols_and_launches()
{
    float *sum = nullptr;
    int value = 100, before = total;
    size_t size = 0;
    OK(hipMallocManaged(&sum, sizeof *sum));
    *sum = 0;
    OK(hipGetSymbolSize(&size, table));
    OK(hipMemcpyToSymbol(table, &value, sizeof value, 2 * sizeof value));
    add<<<1, 1>>>(sum, 1);
    // The int must become the kernel's double.
    hipExtLaunchKernelGGL(add, 1, 1, 0, nullptr, nullptr, nullptr, 0, sum, 2);
    OK(hipMemcpyFromSymbol(&value, total, sizeof value));
    EXPECT(size == sizeof table && *sum == 203 && value == before + 2);
}

static void
test_occupancy()
{
    int grid = 0, block = 0;
    OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, add));
    EXPECT(block == 1024);
    // 64 KiB hold 512 such threads, and the largest block that fits wins.
    auto shared_bytes = [](int threads) { return size_t{128} * threads; };
    OK(hipOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, add, shared_bytes));
    EXPECT(block == 512);
}

static void
test_channels()
{
    hipChannelFormatDesc format = hipCreateChannelDesc<ushort2>();
    EXPECT(format.x == 16 && format.y == 16 && format.z == 0);
    EXPECT(format.f == hipChannelFormatKindUnsigned);
    EXPECT(hipCreateChannelDesc<double>().f == hipChannelFormatKindNone);
}

static void
test_device_and_default_stream()
{
    hipDeviceProp_t properties;
    OK(hipGetDeviceProperties(&properties, 0));
    EXPECT(properties.warpSize == 64);
    // Only the per-thread stream has flags.
    unsigned flags = 1;
    OK(hipStreamGetFlags(nullptr, &flags));
}

// It allocates before this file's kernels are registered, and frees after they are gone.
static struct Bracket {
    void *memory = nullptr;

    Bracket() noexcept { OK(hipMalloc(&memory, 4)); }

    ~Bracket()
    {
        OK(hipFree(memory));
        printf("%d failures\n", failures);
    }
} bracket;

int
main()
{
    test_allocation();
    test_symbols_and_launches();
    test_occupancy();
    test_channels();
    test_device_and_default_stream();
}
