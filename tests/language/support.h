/* support.h: runs a lambda on the device, and makes inputs for it. */
#ifndef LS_TESTS_LANGUAGE_SUPPORT_H
#define LS_TESTS_LANGUAGE_SUPPORT_H

#if defined(__MUSACC__)
#define API(name) musa##name
#elif defined(__CUDACC__)
#define API(name) cuda##name
#else
#include <hip/hip_runtime.h>
#define API(name) hip##name
#endif

#include <criterion/criterion.h>

#include <limits>
#include <vector>

using u32 = unsigned int;
using u64 = unsigned long long;

/* Memory that both sides use, zeroed at first. */
template <class T> class Buffer
{
public:
    explicit Buffer(size_t count) : count_(count)
    {
        cr_assert_eq(API(MallocManaged)(reinterpret_cast<void **>(&data_), count * sizeof(T)),
                     API(Success));
        memset(static_cast<void *>(data_), 0, count * sizeof(T));
    }
    Buffer(Buffer &&other) noexcept : data_(other.data_), count_(other.count_)
    {
        other.data_ = nullptr;
    }
    ~Buffer() { (void)API(Free)(data_); }

    T *data() const { return data_; }
    int size() const { return static_cast<int>(count_); }
    T &operator[](size_t i) const { return data_[i]; }

private:
    T *data_ = nullptr;
    size_t count_;
};

template <class T, class F>
__global__ void
evaluate(T *results, int count, F f)
{
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < count)
        results[i] = f(i);
}

/* f(i) from each of `count` threads. */
template <class T, class F>
Buffer<T>
on_device(int count, F f, int block = 128)
{
    Buffer<T> results(count);
    evaluate<<<(count + block - 1) / block, block>>>(results.data(), count, f);
    cr_assert_eq(API(GetLastError)(), API(Success));
    cr_assert_eq(API(DeviceSynchronize)(), API(Success));
    return results;
}

/* Two expressions of `i` must give the same integer: one on the device, and one on the host. */
#define EXPECT_EACH(count, device, host)                                                           \
    expect_each(                                                                                   \
        count, [=] __device__(int i __attribute__((unused))) { return device; },                   \
        [=]([[maybe_unused]] int i) { return host; }, #device)

template <class Device, class Host>
void
expect_each(int count, Device device, Host host, const char *what)
{
    const Buffer<long long> got = on_device<long long>(count, device);
    int i = 0;
    while (i < count - 1 && got[i] == static_cast<long long>(host(i)))
        i++;
    const long long wanted = host(i);
    cr_expect_eq(got[i], wanted, "%s is %#llx for i = %d, and should be %#llx", what, got[i], i,
                 wanted);
}

inline int
device_warp_size()
{
    return on_device<int>(1, [] __device__(int) { return warpSize; })[0];
}

/* Random bits that both sides can compute from an index. */
__host__ __device__ inline u64
noise(u64 index, u64 stream = 0)
{
    u64 x = (index + 1) * 0x9e3779b97f4a7c15 + stream * 0xd1342543de82ef95;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

template <class T>
__host__ __device__ T
from_bits(u64 bits)
{
    T x;
    memcpy(static_cast<void *>(&x), &bits, sizeof x);
    return x;
}

template <class T>
__host__ __device__ u64
bits_of(T x)
{
    u64 bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

/* As bits_of, but all NaNs are one. */
template <class T>
__host__ __device__ u64
canonical(T x)
{
    return x != x ? 0x7ff1 : bits_of(x); // NOLINT(misc-redundant-expression): T may be a class
}

/* Edge cases, then any bits at all, then numbers of several ordinary sizes. Streams 0, 1 and 2
 * together begin with every combination of the edge cases. */
template <class T>
Buffer<T>
samples(int count, int stream = 0)
{
    using limits = std::numeric_limits<T>;
    const T edges[] = {0,
                       1,
                       2,
                       3,
                       0.5,
                       limits::infinity(),
                       limits::quiet_NaN(),
                       limits::max(),
                       limits::min(),
                       limits::denorm_min()};
    const T sizes[] = {1, 4, 12, 110, 1e5};
    Buffer<T> values(count);
    for (int i = 0; i < count; i++) {
        const u64 bits = noise(i, stream);
        const int edge = (stream == 0 ? i : stream == 1 ? i / 20 : i / 400) % 20;
        const T unit = static_cast<T>(static_cast<long long>(bits)) / static_cast<T>(0x1p63);
        values[i] = i < 8000     ? (edge < 10 ? edges[edge] : -edges[edge - 10])
                    : i % 3 == 0 ? from_bits<T>(bits)
                                 : unit * sizes[bits % 5];
    }
    return values;
}

#endif
