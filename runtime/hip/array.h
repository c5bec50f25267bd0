/* array.h: what copies need to know of arrays. */
#ifndef LS_HIP_ARRAY_H
#define LS_HIP_ARRAY_H

#include "runtime/hip/hip.h"

ls_status ls_hip_array_element_bytes(hipArray_const_t array, size_t *bytes);

/* Checks that a box lies in the array, and says where. `origin.x` counts bytes. The array's memory
 * is an allocation like any other. */
ls_status ls_hip_array_place(hipArray_const_t array, hipPos origin, struct ls_extent extent,
                             struct ls_place *place);

#endif
