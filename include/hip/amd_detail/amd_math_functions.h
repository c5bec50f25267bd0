/* amd_math_functions.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_AMD_MATH_FUNCTIONS_H
#define HIP_AMD_DETAIL_AMD_MATH_FUNCTIONS_H

#include <hip/hip_runtime.h>

#endif
