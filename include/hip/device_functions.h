/* device_functions.h: the device intrinsics, which hip_runtime.h has. */
#ifndef HIP_DEVICE_FUNCTIONS_H
#define HIP_DEVICE_FUNCTIONS_H

#include <hip/hip_runtime.h>

#endif
