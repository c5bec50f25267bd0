/* hip_ldg.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_HIP_LDG_H
#define HIP_AMD_DETAIL_HIP_LDG_H

#include <hip/hip_runtime.h>

#endif
