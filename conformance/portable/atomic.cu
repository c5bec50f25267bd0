// atomic.cu: one atomic for each thread, in global or in shared memory.
#include "conformance/portable/atomic.h"
#include "conformance/portable/device.h"

static __device__ __forceinline__ Bits
apply(atomic kind, Bits *cell, const update &mine)
{
    switch (kind) {
#define ATOMIC(function, name, T, result)                                                          \
    case function##_on_##name:                                                                     \
        return to_bits(function(reinterpret_cast<T *>(cell), from_bits<T>(mine.value)));
#define SWAP(function, name, T, result)                                                            \
    case function##_on_##name:                                                                     \
        return to_bits(function(reinterpret_cast<T *>(cell), from_bits<T>(mine.wanted),            \
                                from_bits<T>(mine.value)));
#include "conformance/portable/atomic.def"
    }
    return 0;
}

extern "C" __global__ void
update_global(atomic kind, update *updates, Bits *cells)
{
    update &mine = updates[rank_in_grid()];
    if (mine.cell != IDLE)
        mine.old = apply(kind, &cells[mine.cell], mine);
}

// A block has as many cells as threads.
extern "C" __global__ void
update_shared(atomic kind, update *updates, Bits *cells)
{
    __shared__ Bits staged[ATOMIC_THREADS];
    staged[threadIdx.x] = cells[rank_in_grid()];
    __syncthreads();
    update &mine = updates[rank_in_grid()];
    if (mine.cell != IDLE)
        mine.old = apply(kind, &staged[mine.cell % ATOMIC_THREADS], mine);
    __syncthreads();
    cells[rank_in_grid()] = staged[threadIdx.x];
}
