/* bounds.h: accesses outside their arrays, at bad alignments, and of the host's memory. */
#pragma once

#include "support.h"

KERNEL(bounds, one_past_the_end, WORDS / THREADS + 1, THREADS)
{
    if (GID < WORDS + bug)
        data[GID] = 1; // FINDS out-of-bounds
}

KERNEL(bounds, halo_before_the_start, 1, THREADS)
{
    if (bug || TID > 0)
        unset[TID] = data[TID - 1]; // FINDS out-of-bounds
}

KERNEL(bounds, read_whose_value_is_dropped, 1, 1)
{
    [[maybe_unused]] int dropped = data[WORDS - !bug]; // FINDS out-of-bounds in hip musa
}

KERNEL(bounds, walking_pointer, 1, 1)
{
    for (int *word = data; word < data + WORDS + bug; word++)
        *word = 2; // FINDS out-of-bounds
}

KERNEL(bounds, atomic_past_the_end, 1, THREADS)
{
    atomicAdd(&data[WORDS - THREADS + TID + bug], 1); // FINDS out-of-bounds
}

KERNEL(bounds, shared_into_its_neighbour, 1, 64)
{
    __shared__ int first[64], second[64];
    first[TID] = second[TID] = TID;
    __syncthreads();
    data[TID] = first[bug ? TID + 1 : (TID + 1) % 64] + second[63 - TID]; // FINDS out-of-bounds
}

KERNEL(bounds, chosen_shared_array, 1, 64)
{
    __shared__ int even[32], odd[32];
    int *own = TID % 2 ? odd : even;
    own[bug && TID == 62 ? 40 : TID / 2] = TID; // FINDS out-of-bounds
    __syncthreads();
    data[TID] = odd[TID / 2] + even[0];
}

KERNEL(bounds, dynamic_shared_too_small, 1, THREADS)
{
    dynamic_words[TID + bug] = TID; // FINDS out-of-bounds
}

KERNEL(bounds, private_read, 1, THREADS)
{
    int window[4];
    for (int i = 0; i < 4; i++)
        window[(i + data[0]) % 4] = i;
    unset[TID] = window[TID % (4 + bug)]; // FINDS out-of-bounds
}

KERNEL(bounds, private_write_stops_the_kernel, 1, THREADS)
{
    int counts[8] = {};
    counts[TID % (8 + bug)]++; // FINDS out-of-bounds
    unset[TID] = counts[data[TID]];
}

static __device__ int
element(const int *array, int index)
{
    return array[index]; // FINDS out-of-bounds in hip musa
}

KERNEL(bounds, private_constant_index, 1, 1)
{
    const int pair[2] = {data[0], data[1]};
    data[2] = bug ? element(pair, 2) : element(pair, 1);
}

__device__ int device_table[16], device_neighbour[16];
__constant__ int constant_table[16];

KERNEL(bounds, variables, 1, 32)
{
    if (TID < 16 + bug) {
        device_table[TID] = device_neighbour[TID % 16]; // FINDS out-of-bounds
        data[TID] = constant_table[TID];                // FINDS out-of-bounds
    }
}

KERNEL(bounds, block_from_malloc, 1, 4)
{
    int *own = static_cast<int *>(malloc(3 * sizeof(int)));
    for (int i = 0; i < 3 + bug; i++)
        static_cast<volatile int *>(own)[i] = i; // FINDS out-of-bounds
    free(own);
}

__global__ void
store_at(int *base, long index)
{
    base[index] = 1; // FINDS out-of-bounds
}

CASE(bounds, lands_in_a_neighbouring_allocation)
{
    Buffer<> first(16), second(16);
    store_at<<<1, 1>>>(first, bug ? second.data - first.data : 15);
}

__global__ void
store_wildly(int *base, long index)
{
    base[index] = 1; // FINDS out-of-bounds
}

CASE(bounds, null_pointer)
{
    Buffer<> data(1);
    store_wildly<<<1, 1>>>(bug ? nullptr : data.data, 0);
}

CASE(bounds, pointers_that_start_outside)
{
    Buffer<> data(16);
    store_wildly<<<1, 1>>>(data.data - 1, 1);
    store_wildly<<<1, 1>>>(data.data + 16, -1);
}

__global__ void
sum_vectors(const int4 *in, int *out)
{
    const int4 four = in[TID]; // FINDS out-of-bounds
    out[TID] = four.x + four.y + four.z + four.w;
}

CASE(bounds, vector_straddles_the_end)
{
    Buffer<> in(bug ? 126 : 128), out(32);
    sum_vectors<<<1, 32>>>(reinterpret_cast<int4 *>(in.data), out);
}

CASE(bounds, copy_too_long)
{
    Buffer<> data(16);
    int host[17] = {};
    const size_t bytes = (16 + bug) * sizeof(int);
    (void)API(Memcpy)(data, host, bytes, API(MemcpyHostToDevice)); // FINDS out-of-bounds
}

KERNEL(bounds, vector_at_an_odd_word, 1, 32)
{
    const int4 four =
        *reinterpret_cast<int4 *>(data + 4 * TID + bug); // FINDS misaligned in hip musa
    unset[TID] = four.x + four.y + four.z + four.w;
}

KERNEL(bounds, vector_copied_to_an_odd_word, 1, 32)
{
    int4 *to = reinterpret_cast<int4 *>(unset + 2 * bug);
    to[TID] = reinterpret_cast<int4 *>(data)[TID]; // FINDS misaligned in hip musa
}

KERNEL(bounds, doubles_carved_from_shared_memory, 1, 32)
{
    reinterpret_cast<double *>(dynamic_words + 2 + bug)[TID] = 1; // FINDS misaligned in hip musa
}

#ifdef FOR_CUDA
KERNEL(bounds, vector_instruction_at_an_odd_word, 1, 32)
{
    const int *pair = data + 2 * TID + bug;
    asm volatile("st.v2.u32 [%0], {1, 2};" : : "l"(pair)); // FINDS misaligned in cuda
}
#endif

KERNEL(bounds, bytes_and_packed_fields_need_no_alignment, 1, 32)
{
    struct __attribute__((packed)) Record {
        char tag;
        int value;
    };
    int word;
    dynamic_words[TID] = TID;
    __syncthreads();
    memcpy(&word, reinterpret_cast<char *>(dynamic_words) + TID, sizeof word);
    unset[TID] = word + reinterpret_cast<Record *>(data)[TID].value;
}

struct View {
    int *items;
};

__global__ void
clear_view(const View *view)
{
    view->items[TID] = 0; // FINDS host-pointer
}

CASE(bounds, shallow_copy_keeps_a_host_pointer)
{
    std::vector<int> host(32);
    Buffer<> items(32);
    Buffer<View> copy(1);
    const View view = {bug ? host.data() : items.data};
    OK(API(Memcpy)(copy, &view, sizeof view, API(MemcpyHostToDevice)));
    clear_view<<<1, 32>>>(copy);
    OK(API(DeviceSynchronize)());
}

__global__ void
add_one(int *total)
{
    atomicAdd(total, 1); // FINDS host-pointer
}

CASE(bounds, address_of_a_local_unless_registered)
{
    int total = 0;
    if (!bug)
        OK(API(HostRegister)(&total, sizeof total, 0));
    add_one<<<1, 32>>>(&total);
    OK(API(DeviceSynchronize)());
    if (!bug)
        OK(API(HostUnregister)(&total));
}

CASE(bounds, host_touches_device_memory)
{
    int *words;
    OK(bug ? API(Malloc)(&words, 64) : API(MallocManaged)(&words, 64));
    *static_cast<volatile int *>(words) = 1; // FINDS host-pointer
    store_wildly<<<1, 1>>>(words, 1);
    OK(API(DeviceSynchronize)());
    printf("%d\n", words[0]); // FINDS host-pointer
    OK(API(Free)(words));
}
