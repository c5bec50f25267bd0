/* amd_hip_runtime.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_AMD_HIP_RUNTIME_H
#define HIP_AMD_DETAIL_AMD_HIP_RUNTIME_H

#include <hip/hip_runtime.h>

#endif
