/* amd_hip_unsafe_atomics.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_AMD_HIP_UNSAFE_ATOMICS_H
#define HIP_AMD_DETAIL_AMD_HIP_UNSAFE_ATOMICS_H

#include <hip/hip_runtime.h>

#endif
