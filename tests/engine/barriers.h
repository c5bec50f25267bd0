// barriers.h: barriers as loops over chunks, and on fibers.
#pragma once

#include "tests/engine/support.h"

// Carries a uniform, an affine and a varying value, and a private array, across barriers.
__global__ void
rotate(int *out, int rounds, int leavers)
{
    __shared__ int ring[192];
    int t = threadIdx.x, size = 192 - leavers, value = t * t, history[5] = {}, *mine = out + t;
    if (t >= size)
        return;
    for (int round = 0; round < rounds; round++, mine += 192) {
        ring[t] = value;
        __syncthreads();
        value = ring[(t + 1) % size] + round;
        history[(t + round) % 5] += value;
        if (round % 2)
            __syncthreads();
        else
            value += __syncthreads_count(t % 3 == 0);
        *mine = history[round % 5];
    }
}

Test(barriers, order_rounds_whether_or_not_warps_have_returned)
{
    const int rounds = 7;
    for (int leavers : {0, 64}) {
        int size = 192 - leavers;
        Array<int> out(rounds * 192);
        rotate<<<1, 192>>>(out, rounds, leavers);
        SYNCHRONIZE();
        std::vector<int> value(size), history(5 * size);
        for (int t = 0; t < size; t++)
            value[t] = t * t;
        for (int round = 0; round < rounds; round++) {
            std::rotate(value.begin(), value.begin() + 1, value.end());
            for (int t = 0; t < size; t++) {
                history[5 * t + (t + round) % 5] += value[t] += round;
                value[t] += round % 2 ? 0 : (size + 2) / 3;
                cr_assert_eq(out[round * 192 + t], history[5 * t + round % 5]);
            }
        }
    }
}

__global__ void
relax(int *values)
{
    __shared__ int distance[128];
    __shared__ bool changed;
    int t = threadIdx.x;
    distance[t] = t ? 1000 : 0;
    do {
        changed = false;
        __syncthreads();
        int offered = t ? distance[t - 1] + 1 : 0;
        __syncthreads();
        if (offered < distance[t]) {
            distance[t] = offered;
            changed = true;
        }
        __syncthreads();
    } while (__syncthreads_or(changed));
    values[t] = distance[t];
}

Test(barriers, repeat_until_the_block_agrees)
{
    Array<int> values(128);
    relax<<<1, 128>>>(values);
    SYNCHRONIZE();
    for (int t = 0; t < 128; t++)
        cr_assert_eq(values[t], t);
}

__device__ int
sum_halves(int *values, int count)
{
    if (count == 1)
        return values[0];
    if (int(threadIdx.x) < count / 2)
        values[threadIdx.x] += values[threadIdx.x + count / 2];
    __syncthreads();
    return sum_halves(values, count / 2) + 1;
}

__global__ void
sum_recursively(int *out)
{
    extern __shared__ int values[];
    values[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = sum_halves(values, blockDim.x);
}

Test(barriers, work_inside_recursion)
{
    Array<int> out(256);
    sum_recursively<<<1, 256, 256 * sizeof(int)>>>(out);
    SYNCHRONIZE();
    for (int t = 0; t < 256; t++)
        cr_assert_eq(out[t], 255 * 128 + 8);
}

// The loop is all gathers, and the block is one chunk.
__global__ void
jump_pointers(int *next, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        int far = next[next[next[next[threadIdx.x]]]];
        __syncthreads();
        next[threadIdx.x] = far;
        __syncthreads();
    }
}

Test(barriers, hold_in_a_block_of_one_vector)
{
    Array<int> next(7);
    for (int t = 0; t < 7; t++)
        next[t] = (t + 1) % 7;
    jump_pointers<<<1, 7>>>(next, 2);
    SYNCHRONIZE();
    for (int t = 0; t < 7; t++)
        cr_assert_eq(next[t], (t + 16) % 7);
}

// Only thread 0 cares what it read, so the others' race is harmless.
__global__ void
take_number(int *counter, int *out)
{
    int old = *counter;
    if (threadIdx.x == 0)
        *counter = old + 1;
    __syncthreads();
    if (threadIdx.x == 0)
        *out = old;
}

Test(barriers, a_thread_keeps_the_value_that_it_read)
{
    Array<int> counter(1, 41), out(1);
    take_number<<<1, 256>>>(counter, out);
    SYNCHRONIZE();
    cr_expect_eq(out[0], 41);
    cr_expect_eq(counter[0], 42);
}
