/* array.h: HIP's two ways to give a format, and what copies, textures and interop need of arrays.
 */
#ifndef LS_HIP_ARRAY_H
#define LS_HIP_ARRAY_H

#include "runtime/core/array.h"
#include "runtime/hip/hip.h"

/* A format that makes no sense becomes one that ls_format_check refuses. */
struct ls_format ls_hip_format(hipChannelFormatDesc given);

hipChannelFormatDesc ls_hip_channels_of(struct ls_format format);

ls_status ls_hip_array_shape(const hipChannelFormatDesc *channels, hipExtent extent,
                             unsigned int flags, struct ls_array_shape *shape);

/* `home` may be NULL. */
ls_status ls_hip_mipmap_create(hipMipmappedArray_t *mipmap, const struct ls_array_shape *shape,
                               unsigned int level_count, const struct ls_array_home *home);

#endif
