/* texture.h: what texture references need of texture objects. */
#ifndef LS_HIP_TEXTURE_H
#define LS_HIP_TEXTURE_H

#include "runtime/core/texture.h"
#include "runtime/hip/array.h"

/* An object as the runtime-style calls describe it. The view is zero if there is none. */
struct ls_hip_texture {
    hipResourceDesc resource;
    hipTextureDesc sampler;
    hipResourceViewDesc view;
    struct ls_format format; /* in which a reference reads an array; otherwise zero */
};

static inline unsigned int
ls_hip_texture_flags(hipTextureReadMode mode, bool normalized, bool srgb)
{
    return (mode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
           (normalized ? HIP_TRSF_NORMALIZED_COORDINATES : 0) | (srgb ? HIP_TRSF_SRGB : 0);
}

/* `view` may be NULL. */
ls_status ls_hip_texture_create(hipTextureObject_t *object, struct ls_hip_texture texture,
                                const struct ls_view *view);
ls_status ls_hip_texture_describe(hipTextureObject_t object, struct ls_hip_texture *texture);

/* To be called when a setting of a reference has changed. */
ls_status ls_hip_reference_changed(const textureReference *reference);

#endif
