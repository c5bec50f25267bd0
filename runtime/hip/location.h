/* location.h: the structs that pools and virtual memory share. */
#ifndef LS_HIP_LOCATION_H
#define LS_HIP_LOCATION_H

#include "runtime/core/pool.h"
#include "runtime/hip/hip.h"

_Static_assert((int)hipMemAccessFlagsProtRead == LS_ACCESS_READ &&
                   (int)hipMemAccessFlagsProtReadWrite == LS_ACCESS_READ_WRITE,
               "access rights need no conversion");

/* A device that does not exist is LS_INVALID_DEVICE. */
ls_status ls_hip_check_access(const hipMemAccessDesc *access);

/* A device that does not exist is LS_INVALID_VALUE, as in most of HIP's calls. */
ls_status ls_hip_check_location(const hipMemLocation *location);

/* What hipMemPoolProps and hipMemAllocationProp have in common. */
ls_status ls_hip_check_placement(hipMemAllocationType type, const hipMemLocation *location,
                                 hipMemAllocationHandleType handle_type);

ls_status ls_hip_check_file_handle(hipMemAllocationHandleType type);

/* Programs pass a descriptor in place of a pointer, as HIP's manual says, or a pointer to one. */
int ls_hip_file_of(const void *handle);

#endif
