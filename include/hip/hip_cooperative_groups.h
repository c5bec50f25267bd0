/* hip_cooperative_groups.h: groups of threads, from a tile of a warp to the grids of several
 * devices. */
#ifndef HIP_COOPERATIVE_GROUPS_H
#define HIP_COOPERATIVE_GROUPS_H

#include <hip/hip_runtime.h>

#if __LS_KERNEL_LANGUAGE
#include <lockstep/device/groups.h>
#include <lockstep/device/warp_groups.h>
#endif

#endif
