/* textures.h: tex2D, surf2Dread and their kin. */
#ifndef HIP_DETAIL_TEXTURES_H
#define HIP_DETAIL_TEXTURES_H

#include <hip/surface_types.h>
#include <hip/texture_types.h>
#include <lockstep/device/textures.h>

namespace __lockstep
{

/* What a texture reference gives: its element type, or as many floats. */
template <class T, hipTextureReadMode Mode> struct fetched {
    using type = T;
};
template <class T> struct fetched<T, hipReadModeNormalizedFloat> {
    using type = float;
};
template <class T, unsigned int Count>
struct fetched<HIP_vector_type<T, Count>, hipReadModeNormalizedFloat> {
    using type = HIP_vector_type<float, Count>;
};

template <class T, hipTextureReadMode Mode> struct gathered {
    using type = HIP_vector_type<typename channel_of<typename fetched<T, Mode>::type>::type, 4>;
};

} // namespace __lockstep

#define __LS_TEXTURE_OBJECT hipTextureObject_t
#define __LS_SURFACE_OBJECT hipSurfaceObject_t
#define __LS_BOUNDARY_PARAMETER int mode = hipBoundaryModeZero
#define __LS_BOUNDARY(mode) __lockstep::boundary(mode)
#define __LS_TEXTURE_REFERENCE(name, kind, Result, words, ...)                                     \
    template <class T, hipTextureReadMode Mode>                                                    \
    __LS_DEVICE typename __lockstep::Result<T, Mode>::type name(                                   \
        const texture<T, hipTextureType##kind, Mode> &reference, __VA_ARGS__)                      \
    {                                                                                              \
        __lockstep::image from = __lockstep::image_of(reference.textureObject);                    \
        return __lockstep::texel_as<typename __lockstep::Result<T, Mode>::type>(                   \
            __lockstep::words);                                                                    \
    }
#include <lockstep/device/texture_functions.def>

__LS_SURFACE(CubemapLayered, y, 6 * layer + face, int x, int y, int face, int layer)

/* AMD's header takes the value of this one function by its address. */
template <class T>
__LS_DEVICE void surfCubemapLayeredwrite(T *value, hipSurfaceObject_t object, int x, int y,
                                         int face, int layer)
{
    surfCubemapLayeredwrite(*value, object, x, y, face, layer, hipBoundaryModeZero);
}

#undef __LS_SURFACE

#endif
