/* values.h: uninitialized values that are used, and ones that are only moved about. */
#pragma once

#include "support.h"

KERNEL(values, sum_into_fresh_memory, 1, THREADS)
{
    (bug ? unset : data)[TID] += TID; // FINDS uninitialized
}

KERNEL(values, counter_never_cleared, 1, THREADS)
{
    atomicAdd(bug ? unset : data, 1); // FINDS uninitialized
}

KERNEL(values, index_never_written, 1, 32)
{
    if (!bug)
        unset[TID] = TID;
    data[32 + TID] = data[unset[TID] % 32]; // FINDS uninitialized
}

KERNEL(values, shared_bins_never_cleared, 2, THREADS)
{
    __shared__ int bins[16];
    if (TID < 16 - bug)
        bins[TID] = 0;
    __syncthreads();
    atomicAdd(&bins[TID % 16], 1); // FINDS uninitialized
    __syncthreads();
    data[GID] = bins[TID % 16];
}

KERNEL(values, tail_of_a_tile_is_summed, 2, 64)
{
    __shared__ int tile[64];
    if (GID < 100 || !bug)
        tile[TID] = TID;
    __syncthreads();
    for (int step = 32; step > 0; step /= 2) {
        if (TID < step)
            tile[TID] += tile[TID + step]; // FINDS uninitialized
        __syncthreads();
    }
    if (TID == 0)
        data[blockIdx.x] = tile[0];
}

KERNEL(values, local_never_set, 1, 32)
{
    int sum;
    if (!bug)
        sum = 0;
    for (int i = 0; i < data[0] + 4; i++)
        sum += data[i] + 1; // FINDS uninitialized in hip musa
    unset[TID] = sum;
}

KERNEL(values, element_of_a_private_array_never_set, 1, 32)
{
    int sums[8];
    for (int i = 0; i < 8 - bug; i++)
        sums[(i + data[0]) % 8] = 0;
    sums[TID % 8] += TID; // FINDS uninitialized
    unset[TID] = sums[(TID + data[0]) % 8];
}

KERNEL(values, crosses_lanes, 1, 32)
{
    if (TID != 5 || !bug)
        unset[TID] = TID;
    const int theirs = __shfl_xor_sync(ALL_LANES, unset[TID], 1); // FINDS uninitialized
    data[TID] = theirs + 1;
}

KERNEL(values, printed, 1, 1)
{
    printf("%d\n", *(bug ? unset : data)); // FINDS uninitialized in hip musa
}

__global__ void
copy_words(const int *from, int *to)
{
    to[TID] = from[TID];
}

__global__ void
double_words(int *words)
{
    words[TID] *= 2; // FINDS uninitialized
}

CASE(values, stays_undefined_through_copies)
{
    Buffer<> first(64, UNSET), second(64), third(64);
    OK(API(Memset)(first, 0, bug ? 64 : 64 * sizeof(int)));
    copy_words<<<1, 64>>>(first, second);
    OK(API(Memcpy)(third, second, 64 * sizeof(int), API(MemcpyDeviceToDevice)));
    double_words<<<1, 64>>>(third);
}

__global__ void
count_in_place(int *words)
{
    words[TID] += 1; // FINDS uninitialized
}

CASE(values, managed_memory_that_nobody_set)
{
    int *words;
    OK(API(MallocManaged)(&words, 64 * sizeof(int)));
    if (!bug)
        memset(words, 0, 64 * sizeof(int));
    count_in_place<<<1, 64>>>(words);
    OK(API(DeviceSynchronize)());
    OK(API(Free)(words));
}

CASE(values, managed_memory_that_each_side_sets_in_turn)
{
    int *words;
    OK(API(MallocManaged)(&words, 128 * sizeof(int)));
    Buffer<> zeros(64);
    copy_words<<<1, 64>>>(zeros, words);
    OK(API(DeviceSynchronize)());
    memset(words + 64, 0, 64 * sizeof(int));
    count_in_place<<<1, 128>>>(words);
    OK(API(DeviceSynchronize)());
    OK(API(Free)(words));
}

struct Padded {
    char tag;
    int value;
    short extra;
};

static __device__ __noinline__ Padded
make_padded(int value)
{
    Padded padded;
    padded.tag = 'p';
    padded.value = value;
    return padded;
}

KERNEL(values, padding_and_unset_fields_are_copied, 1, 32)
{
    __shared__ Padded staged[32];
    staged[TID] = make_padded(TID);
    __syncthreads();
    Padded *records = reinterpret_cast<Padded *>(unset);
    records[TID] = staged[31 - TID];
    __syncthreads();
    const Padded other = records[(TID + 1) % 32];
    data[TID] = other.tag + other.value + (bug ? other.extra : 0); // FINDS uninitialized
}

KERNEL(values, bit_fields_are_set_one_by_one, 1, 32)
{
    struct Fields {
        unsigned low : 3, high : 9;
    };
    Fields *fields = reinterpret_cast<Fields *>(unset) + TID;
    fields->low = TID;
    fields->high = TID;
    __syncthreads();
    data[TID] = fields->low + fields->high;
}

KERNEL(values, garbage_is_computed_and_dropped, 1, 64)
{
    __shared__ float tile[64];
    if (TID < 40)
        tile[TID] = float(TID);
    __syncthreads();
    const float scaled = tile[TID] * 3 + 1;
    const float next = __shfl_down_sync(ALL_LANES, scaled, 1);
    data[TID] = TID < 39 ? int(scaled + next) : 0;
}

KERNEL(values, only_one_lane_sets_what_is_broadcast, 1, 64)
{
    int base;
    if (TID % 32 == 0)
        base = atomicAdd(data, 32);
    base = __shfl_sync(ALL_LANES, base, 0, 32);
    unset[base + TID % 32] = TID;
}

KERNEL(values, word_is_cleared_bit_by_bit, 1, 32)
{
    if (!bug)
        atomicAnd(unset, ~(1 << TID));
    __syncthreads();
    atomicOr(unset, 1 << TID); // FINDS uninitialized
}
