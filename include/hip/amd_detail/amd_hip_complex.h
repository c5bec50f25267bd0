/* amd_hip_complex.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_AMD_HIP_COMPLEX_H
#define HIP_AMD_DETAIL_AMD_HIP_COMPLEX_H

#include <hip/hip_complex.h>

#endif
