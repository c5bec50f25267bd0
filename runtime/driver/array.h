/* array.h: what textures and interop need of formats and arrays. */
#ifndef LS_DRIVER_ARRAY_H
#define LS_DRIVER_ARRAY_H

#include "runtime/core/array.h"
#include "runtime/driver/driver.h"

/* The integers of some formats are always read as floats. */
bool ls_cu_format_is_normalized(CUarray_format code);

ls_status ls_cu_format(CUarray_format code, unsigned int channels, struct ls_format *format);
CUarray_format ls_cu_format_of(const struct ls_array_shape *shape);

/* Too many levels are as many as there can be. `home` may be NULL. */
ls_status ls_cu_mipmap_create(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *descriptor,
                              unsigned int level_count, const struct ls_array_home *home);

#endif
