/* math_functions.h: device mathematics, which hip_runtime.h has. */
#ifndef HIP_MATH_FUNCTIONS_H
#define HIP_MATH_FUNCTIONS_H

#include <hip/hip_runtime.h>

#endif
