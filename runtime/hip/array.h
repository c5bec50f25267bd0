/* array.h: HIP's two ways to give a format, and what copies, textures and interop need of arrays.
 */
#ifndef LS_HIP_ARRAY_H
#define LS_HIP_ARRAY_H

#include "runtime/core/array.h"
#include "runtime/hip/hip.h"

/* A format that makes no sense becomes one that ls_format_check refuses. */
struct ls_format ls_hip_format(hipChannelFormatDesc given);
struct ls_format ls_hip_driver_format(hipArray_Format format, unsigned int channels);

hipChannelFormatDesc ls_hip_channels_of(struct ls_format format);
hipArray_Format ls_hip_array_format_of(struct ls_format format);

ls_status ls_hip_array_shape(const hipChannelFormatDesc *channels, hipExtent extent,
                             unsigned int flags, struct ls_array_shape *shape);

/* `home` may be NULL. */
ls_status ls_hip_mipmap_create(hipMipmappedArray_t *mipmap, const struct ls_array_shape *shape,
                               unsigned int level_count, const struct ls_array_home *home);

/* In these three, a name that is no array's is LS_INVALID_VALUE. */
ls_status ls_hip_array_acquire(hipArray_const_t array, struct ls_array **self);
ls_status ls_hip_array_element_bytes(hipArray_const_t array, size_t *bytes);

/* Checks that a box lies in the array, and says where. `origin.x` counts bytes. The array's memory
 * is an allocation like any other. */
ls_status ls_hip_array_place(hipArray_const_t array, hipPos origin, struct ls_extent extent,
                             struct ls_place *place);

#endif
