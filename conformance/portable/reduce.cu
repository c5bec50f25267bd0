// reduce.cu: the warp reductions. They have a file to themselves, since older compilers lack them.
#include "conformance/portable/device.h"
#include "conformance/portable/warp.h"

static __device__ unsigned
reduce_as(reduction kind, LaneMask mask, unsigned value)
{
    switch (kind) {
    case REDUCE_ADD:
        return __reduce_add_sync(mask, value);
    case REDUCE_MIN_SIGNED:
        return __reduce_min_sync(mask, static_cast<int>(value));
    case REDUCE_MAX_SIGNED:
        return __reduce_max_sync(mask, static_cast<int>(value));
    case REDUCE_MIN:
        return __reduce_min_sync(mask, value);
    case REDUCE_MAX:
        return __reduce_max_sync(mask, value);
    case REDUCE_AND:
        return __reduce_and_sync(mask, value);
    case REDUCE_OR:
        return __reduce_or_sync(mask, value);
    default:
        return __reduce_xor_sync(mask, value);
    }
}

extern "C" __global__ void
run_reduction(lane *lanes, reduction kind)
{
    lane &mine = lanes[rank_in_grid()];
    if (mine.mask)
        mine.result =
            reduce_as(kind, static_cast<LaneMask>(mine.mask), static_cast<unsigned>(mine.value));
}
