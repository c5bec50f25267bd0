/* objects.hip: the C++ that kernels may use beyond arithmetic: variables of the program, the heap,
 * calls through pointers, unusual number types, and the C library. */
#include "tests/language/support.h"

#include <criterion/redirect.h>

namespace
{

constexpr int COUNT = 200;

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    __device__ explicit Square(int length) : side(length) {}
    __device__ int area() const override { return side * side; }
};

/* Some squares, of sides count down to 1. */
struct Staircase : Square {
    Shape *rest;
    __device__ explicit Staircase(int count)
        : Square(count), rest(count > 2 ? new Staircase(count - 1) : new Square(count - 1))
    {
    }
    __device__ ~Staircase() override { delete rest; }
    __device__ int area() const override { return Square::area() + rest->area(); }
};

__device__ int
staircase_area(int count)
{
    const Shape *shape = new Staircase(count);
    const int area = shape->area();
    delete shape;
    return area;
}

} // namespace

Test(objects, virtual_calls_recurse_through_the_heap)
{
    EXPECT_EACH(COUNT, staircase_area(i % 5 + 1), (i % 5 + 1) * (i % 5 + 2) * (i % 5 * 2 + 3) / 6);
}

Test(objects, an_exhausted_heap_gives_null)
{
    EXPECT_EACH(2, malloc(size_t(1) << (40 + i)) == nullptr, true);
}

__constant__ int primes[] = {2, 3, 5, 7};
__device__ const int *prime_pointers[] = {primes + 3, primes + 1};
__managed__ int shared_with_host = 10;

Test(objects, variables_keep_their_first_values_and_addresses)
{
    shared_with_host += 5;
    EXPECT_EACH(COUNT, (atomicAdd(&shared_with_host, 1), *prime_pointers[i % 2]), i % 2 ? 3 : 7);
    cr_expect_eq(shared_with_host, 15 + COUNT);
}

Test(objects, integers_of_128_bits)
{
    const auto mixed = [](int i) {
        const __int128 a = static_cast<__int128>(noise(i)) << 63 ^ noise(i, 1);
        const __int128 b = -(static_cast<__int128>(noise(i, 2)) << i % 50 | 1);
        const __int128 all = a / b + (a % b >> i % 100) + static_cast<__int128>(double(a) / 3);
        return u64(all >> 64) ^ u64(all);
    };
    EXPECT_EACH(COUNT, mixed(i), mixed(i));
}

Test(objects, the_compilers_own_16_bit_types)
{
    const auto sum = [] __device__(int i) {
        return int(static_cast<__bf16>(i * 4.0f) + static_cast<__bf16>(fmin(i, 1.0))) +
               int(static_cast<_Float16>(4096.0 + i) / static_cast<_Float16>(min(i, 1)));
    };
    EXPECT_EACH(COUNT, sum(i + 1), 4 * (i + 1) + (i < 63) + 4096 + 4 * lrint((i + 1) / 4.0));
}

Test(objects, printf_formats_as_the_c_library_does, .init = cr_redirect_stdout)
{
    const char text[] = "[  -7|ab  |0x00ff|+1.50e+00|18446744073709551615|z%]\n";
    EXPECT_EACH(1,
                printf("[%*d|%-4.2s|%#06x|%+.2e|%llu|%c%s%%]\n", 4, i - 7, "abc", 255, 1.5f, ~0ull,
                       'z', static_cast<const char *>(nullptr)),
                strlen(text));
    fflush(stdout);
    cr_expect_stdout_eq_str(text);
}

Test(objects, abort_ends_the_kernel_and_not_the_process)
{
    const Buffer<int> results(COUNT);
    evaluate<<<1, COUNT>>>(results.data(), COUNT, [] __device__(int i) {
        if (i == 77)
            abort();
        return i;
    });
    cr_expect_neq(hipDeviceSynchronize(), hipSuccess);
}
