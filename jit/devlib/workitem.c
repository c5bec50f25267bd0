/* workitem.c: where a thread is in its grid, which memory a pointer is in, and what time it is. */
#include "jit/devlib/devlib.h"

/* The primitives need a constant axis, and callers may not have one. */
#define ALONG(axis, primitive, otherwise)                                                          \
    ({                                                                                             \
        uint32_t x = primitive(0), y = primitive(1), z = primitive(2);                             \
        (axis) == 0 ? x : (axis) == 1 ? y : (axis) == 2 ? z : (otherwise);                         \
    })

size_t __ockl_get_local_id(uint32_t axis) { return ALONG(axis, ls_thread_id, 0); }
size_t __ockl_get_group_id(uint32_t axis) { return ALONG(axis, ls_block_id, 0); }
size_t __ockl_get_local_size(uint32_t axis) { return ALONG(axis, ls_block_dim, 1); }
size_t __ockl_get_num_groups(uint32_t axis) { return ALONG(axis, ls_grid_dim, 1); }

size_t __ockl_get_global_size(uint32_t axis)
{
    return __ockl_get_num_groups(axis) * __ockl_get_local_size(axis);
}

size_t __ockl_get_global_id(uint32_t axis)
{
    return __ockl_get_group_id(axis) * __ockl_get_local_size(axis) + __ockl_get_local_id(axis);
}

size_t __ockl_get_local_linear_id(void)
{
    return (ls_thread_id(2) * ls_block_dim(1) + ls_thread_id(1)) * ls_block_dim(0) +
           ls_thread_id(0);
}

/* Blocks go to whichever core is free, so all of them count as sharing one multiprocessor. */
uint32_t __lockstep_multiprocessor(void) { return 0; }

void *__lockstep_dynamic_shared(void)
{
    return (char *)ls_shared_base() + ls_static_shared_bytes();
}

uint32_t AMDGCN(groupstaticsize)(void) { return ls_static_shared_bytes(); }
bool AMDGCN(is_private)(const void *pointer) { return ls_is_private(pointer); }

bool AMDGCN(is_shared)(const void *pointer)
{
    return (uintptr_t)pointer - (uintptr_t)ls_shared_base() <
           ls_static_shared_bytes() + ls_dynamic_shared_bytes();
}

/* A warp reads its clock once, so all of its lanes leave a timed loop together. */
static uint64_t nanoseconds(void)
{
    uint64_t time = 0;
    if (ls_lane_id() == ls_first_lane(ls_lane_id()))
        time = ls_service(LS_SERVICE_CLOCK, 0, 0, 0, 0);
    return first_lane_wide(time);
}

/* The shader clock runs at 1 GHz and the wall clock at 100 MHz, as the device attributes say. */
uint64_t LLVM(readcyclecounter)(void) { return nanoseconds(); }
uint64_t AMDGCN(s_memtime)(void) { return nanoseconds(); }
uint64_t __ockl_cyclectr_u64(void) { return nanoseconds(); }
uint64_t __ockl_steadyctr_u64(void) { return nanoseconds() / 10; }
uint64_t LLVM(readsteadycounter)(void) { return __ockl_steadyctr_u64(); }
uint64_t AMDGCN(s_memrealtime)(void) { return __ockl_steadyctr_u64(); }
