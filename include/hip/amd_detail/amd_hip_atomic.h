/* amd_hip_atomic.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_AMD_HIP_ATOMIC_H
#define HIP_AMD_DETAIL_AMD_HIP_ATOMIC_H

#include <hip/hip_runtime.h>

#endif
