/* host_defines.h: a private path of AMD's that libraries include. */
#ifndef HIP_AMD_DETAIL_HOST_DEFINES_H
#define HIP_AMD_DETAIL_HOST_DEFINES_H

#include <hip/hip_common.h>

#endif
