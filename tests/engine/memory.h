// memory.h: each form of access, at the edges where a vector could do too much.
#pragma once

#include "tests/engine/support.h"

#include <sys/mman.h>

// Two pages that the device may use, between pages that nothing may touch.
class Fenced
{
public:
    static constexpr int bytes = 8192;
    Fenced()
    {
        void *all = mmap(nullptr, 3 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        cr_assert_neq(all, MAP_FAILED);
        start = static_cast<char *>(all) + bytes;
        cr_assert_eq(mprotect(start, bytes, PROT_READ | PROT_WRITE), 0);
        cr_assert_eq(hipHostRegister(start, bytes, hipHostRegisterDefault), hipSuccess);
    }
    Fenced(const Fenced &) = delete;
    ~Fenced()
    {
        (void)hipHostUnregister(start);
        munmap(start - bytes, 3 * bytes);
    }
    char *start;
};

// The first and the last active lane lie in the middle of their vectors.
template <class T, int Stride>
__global__ void
increment_all(T *data, unsigned count, unsigned lead)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x - lead;
    if (i < count)
        data[i * Stride + Stride - 1] += T(i);
}

template <class T, int Stride>
static void
check_edges()
{
    Fenced memory;
    T *data = reinterpret_cast<T *>(memory.start);
    unsigned count = Fenced::bytes / sizeof(T) / Stride;
    increment_all<T, Stride><<<count / 64 + 1, 64>>>(data, count, 5);
    SYNCHRONIZE();
    for (unsigned i = 0; i < count * Stride; i++)
        cr_assert_eq(data[i], T(i % Stride == Stride - 1 ? i / Stride : 0), "element %u", i);
}

Test(memory, idle_lanes_touch_nothing)
{
    check_edges<char, 1>();
    check_edges<short, 2>();
    check_edges<float, 1>();
    check_edges<int, 4>();
    check_edges<double, 1>();
    check_edges<long, 16>();
}

__global__ void
read_wrapping(const int *table, int *out, unsigned char start)
{
    unsigned char around = start + threadIdx.x;
    signed char through_zero = start + threadIdx.x;
    out[threadIdx.x] = table[around] * 1000 + (table + 128)[through_zero];
}

Test(memory, an_index_may_wrap_between_lanes)
{
    Array<int> table(256), out(64);
    for (int i = 0; i < 256; i++)
        table[i] = i;
    for (int start : {0, 100, 250}) {
        read_wrapping<<<1, 64>>>(table, out, start);
        SYNCHRONIZE();
        for (int t = 0; t < 64; t++)
            cr_assert_eq(out[t], (start + t) % 256 * 1000 + (start + t + 128) % 256);
    }
}

struct Record {
    double weight;
    short marks[7];
    char name[42];
};

__host__ __device__ static Record
edit(Record record, int t, int count)
{
    Record copies[3] = {};
    copies[t % 3] = record;
    Record *chosen = t % 2 ? &copies[t % 3] : &copies[1];
    chosen->marks[count % 7] += t;
    __builtin_memmove(chosen->name + t % 5, chosen->name + 2, count);
    chosen->weight += copies[count % 3].marks[t % 7];
    return *chosen;
}

__global__ void
edit_records(Record *records, int count)
{
    records[threadIdx.x] = edit(records[threadIdx.x], threadIdx.x, count);
}

Test(memory, private_structures_keep_their_bytes)
{
    Array<Record> records(50);
    std::vector<Record> expected;
    for (int t = 0; t < 50; t++) {
        records[t] = {
            t / 4.0, {1, 2, 3, 4, 5, 6, short(t)}, "the quick brown fox jumps over a lazy dog"};
        expected.push_back(edit(records[t], t, 31));
    }
    edit_records<<<1, 50>>>(records, 31);
    SYNCHRONIZE();
    for (int t = 0; t < 50; t++) {
        cr_assert_eq(records[t].weight, expected[t].weight);
        cr_assert_arr_eq(records[t].marks, expected[t].marks, sizeof expected[t].marks);
        cr_assert_arr_eq(records[t].name, expected[t].name, sizeof expected[t].name);
    }
}

__global__ void
use_shared_addresses(int *out)
{
    typedef __attribute__((address_space(3))) int *shared_pointer;
    __shared__ int values[64];
    __shared__ volatile unsigned addresses[64];
    values[threadIdx.x] = 3 * threadIdx.x;
    addresses[63 - threadIdx.x] = unsigned(uintptr_t(shared_pointer(&values[threadIdx.x])));
    __syncthreads();
    out[threadIdx.x] = *shared_pointer(uintptr_t(addresses[threadIdx.x]));
}

Test(memory, a_shared_address_fits_in_32_bits)
{
    Array<int> out(64);
    use_shared_addresses<<<1, 64>>>(out);
    SYNCHRONIZE();
    for (int t = 0; t < 64; t++)
        cr_assert_eq(out[t], 3 * (63 - t));
}

__global__ void
read_through_resources(int *values)
{
    auto resource = __builtin_amdgcn_make_buffer_rsrc(values, 0, 4, 0);
    for (unsigned i = 0; i < threadIdx.x; i++)
        resource = __builtin_amdgcn_make_buffer_rsrc(values + i + 1, 0, 4 * (i % 2), 0);
    values[4 + threadIdx.x] = __builtin_amdgcn_raw_buffer_load_b32(resource, 0, 0, 0);
}

Test(memory, a_buffer_resource_keeps_its_size_across_branches)
{
    Array<int> values(8, 9);
    values[2] = 5;
    read_through_resources<<<1, 4>>>(values);
    SYNCHRONIZE();
    const int expected[] = {9, 0, 5, 0};
    cr_expect_arr_eq(&values[4], expected, sizeof expected);
}

template <class Tuple>
__global__ void
swap_fields(Tuple *out, const Tuple *in, const int *order, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        Tuple next = in[i], far = in[order[i]];
        next.x = far.y;
        next.y += 1000 * far.x;
        out[i] = next;
    }
}

template <class Tuple, class Field>
static void
check_tuples()
{
    const int count = 77, fields = sizeof(Tuple) / sizeof(Field);
    Array<Field> in(count * fields), out((count + 1) * fields, -1);
    Array<int> order(count);
    for (int i = 0; i < count * fields; i++) {
        in[i] = Field(i);
        order[i / fields] = i / fields * 31 % count;
    }
    swap_fields<<<2, 64>>>(reinterpret_cast<Tuple *>(&out[0]), reinterpret_cast<Tuple *>(&in[0]),
                           order, count);
    SYNCHRONIZE();
    for (int i = 0; i < count * fields; i++) {
        int far = order[i / fields] * fields, field = i % fields;
        cr_assert_eq(out[i],
                     Field(field == 0   ? far + 1
                           : field == 1 ? i + 1000 * far
                                        : i),
                     "field %d", i);
    }
    cr_expect_eq(out[count * fields], -1);
}

Test(memory, neighbouring_fields_keep_their_places)
{
    check_tuples<float4, float>();
    check_tuples<int3, int>();
    check_tuples<float2, float>();
    check_tuples<double2, double>();
    check_tuples<longlong4, long long>();
}

__global__ void
blur_clamped(int *out, const int *in, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * width + (x + 5) % width] +=
            in[y * width + max(x - 3, 0)] + 1000 * in[y * width + min(x + 2, width - 1)];
}

Test(memory, indices_that_are_mostly_consecutive)
{
    const int width = 150, height = 9;
    Array<int> in(width * height), out(width * height);
    for (int i = 0; i < width * height; i++)
        in[i] = i % 997;
    blur_clamped<<<dim3(5, 3), dim3(32, 4)>>>(out, in, width, height);
    SYNCHRONIZE();
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cr_assert_eq(out[y * width + (x + 5) % width],
                         in[y * width + std::max(x - 3, 0)] +
                             1000 * in[y * width + std::min(x + 2, width - 1)]);
}

__global__ void
walk_lists(const int *starts, const int *items, int *out)
{
    int sum = 0, i = starts[threadIdx.x];
    for (; i < starts[threadIdx.x + 1]; i++)
        sum += items[items[i]] * items[i];
    for (int j = starts[threadIdx.x]; j < i; j++)
        out[100 + j] = items[items[items[j]]];
    out[threadIdx.x] = sum + __shfl_xor(i, 1);
}

Test(memory, each_lane_walks_its_own_list)
{
    Array<int> starts(51), items(400), out(500);
    for (int t = 0; t < 50; t++)
        starts[t + 1] = starts[t] + t * 5 % 9;
    for (int i = 0; i < 400; i++)
        items[i] = i * 7 % 400;
    walk_lists<<<1, 50>>>(starts, items, out);
    SYNCHRONIZE();
    for (int t = 0; t < 50; t++) {
        int sum = starts[(t ^ 1) + 1];
        for (int i = starts[t]; i < starts[t + 1]; i++) {
            sum += items[items[i]] * items[i];
            cr_assert_eq(out[100 + i], items[items[items[i]]]);
        }
        cr_assert_eq(out[t], sum);
    }
}

__global__ void
sum_dynamic_array(int *out, int unit)
{
    int count = 1 + threadIdx.x % 7 * unit;
    int *values = static_cast<int *>(__builtin_alloca(count * sizeof(int)));
    for (int i = 0; i < count; i++)
        values[i] = i + threadIdx.x;
    __syncthreads();
    for (int i = 0; i < count; i++)
        out[threadIdx.x] += values[i];
}

Test(memory, each_thread_sizes_its_own_array)
{
    Array<int> out(100);
    sum_dynamic_array<<<1, 100>>>(out, 9);
    SYNCHRONIZE();
    for (int t = 0; t < 100; t++) {
        int count = 1 + t % 7 * 9;
        cr_assert_eq(out[t], count * t + count * (count - 1) / 2);
    }
}
