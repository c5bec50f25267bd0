/* target.h: the few operations that clang's device targets spell differently. HIP and MUSA are
 * compiled for AMDGPU, and CUDA for NVPTX. The vendor's header defines warpSize first.
 *
 * Lanes vote in *groups*. HIP's is the warp. MUSA's and CUDA's masks have 32 bits, so a longer warp
 * is several groups, and a mask counts from the first lane of the caller's own.
 *
 * `members` names the lanes that meet at an operation. Where a warp runs in lockstep they are
 * together already, and the other active lanes take part as well. */
#ifndef LOCKSTEP_DEVICE_TARGET_H
#define LOCKSTEP_DEVICE_TARGET_H

#include "attributes.h"

namespace __lockstep
{

#ifdef __LS_LIKE_CUDA
using lane_mask = unsigned int;
constexpr int group_lanes = 32;
#else
using lane_mask = unsigned long long;
constexpr int group_lanes = warpSize;
#endif

} // namespace __lockstep

#ifdef __NVPTX__
#include "target_nvptx.h"
#else
#include "target_amdgpu.h"
#endif

#endif
