/* host_defines.h: __host__, __device__ and the other qualifiers. Under a compiler that knows no
 * CUDA they mean nothing, so common headers still compile. */
#ifndef LS_CUDA_HOST_DEFINES_H
#define LS_CUDA_HOST_DEFINES_H

/* Chooses among the forms of the device language that vendors share. */
#define __LS_LIKE_CUDA /* same in MUSA */

#include "../lockstep/device/attributes.h"

#define __builtin_align__(x) __align__(x)
#define __device_builtin__
#define __grid_constant__
#define __maxnreg__(count)
#define __inline_hint__

#endif
