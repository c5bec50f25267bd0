// litmus.cu: plays a script of loads and stores, with a fence between each actor's steps.
#include "conformance/portable/device.h"
#include "conformance/portable/litmus.h"

static __device__ int
take_step(step step, volatile int *x, volatile int *y)
{
    volatile int *place = step.place == 'x' ? x : y;
    if (step.place && step.value)
        *place = step.value;
    return step.place && !step.value ? *place : 0;
}

static __device__ void
act(const step *steps, fence kind, volatile int *x, volatile int *y, stage *stage, unsigned actor,
    unsigned trial)
{
    step one = steps[0], two = steps[1];
    int first = take_step(one, x, y);
    if (kind == BLOCK_FENCE)
        __threadfence_block();
    else if (kind == DEVICE_FENCE)
        __threadfence();
    else if (kind == SYSTEM_FENCE)
        __threadfence_system();
    int second = take_step(two, x, y);
    stage->loaded[actor][0][trial] = first;
    stage->loaded[actor][1][trial] = second;
}

// Each actor is a block. They try to begin each round together, but no device owes them that.
extern "C" __global__ void
play_in_blocks(const script *script, fence kind, stage *stage)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (threadIdx.x == 0) {
            atomicAdd(&stage->arrivals, 1);
            for (int patience = 200; patience > 0; patience--)
                if (atomicAdd(&stage->arrivals, 0) >= (round + 1) * gridDim.x)
                    break;
        }
        __syncthreads();
        unsigned trial = round * ACTOR_THREADS + threadIdx.x;
        act(script->steps[blockIdx.x], kind, &stage->places[0][trial], &stage->places[1][trial],
            stage, blockIdx.x, trial);
    }
}

// Each block is a round, in which the actors take its warps in another order.
extern "C" __global__ void
play_in_warps(const script *script, fence kind, stage *stage, bool in_shared)
{
    __shared__ int shared[PLACES][ACTOR_THREADS];
    unsigned lane = threadIdx.x % ACTOR_THREADS, trial = blockIdx.x * ACTOR_THREADS + lane;
    unsigned actor = (threadIdx.x / ACTOR_THREADS + blockIdx.x) % MOST_ACTORS;
    int *x = in_shared ? &shared[0][lane] : &stage->places[0][trial];
    int *y = in_shared ? &shared[1][lane] : &stage->places[1][trial];
    if (actor == 0)
        *x = *y = 0;
    __syncthreads();
    act(script->steps[actor], kind, x, y, stage, actor, trial);
    __syncthreads();
    if (actor == 0) {
        stage->places[0][trial] = *x;
        stage->places[1][trial] = *y;
    }
}
