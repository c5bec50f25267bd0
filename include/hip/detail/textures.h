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

#define __LS_LIST(...) __VA_ARGS__

/* The three forms of a function: for an object, for an object with a result pointer, and for a
 * reference. `words` reads the image `from`. */
#define __LS_TEXTURE_FORMS(name, Type, Result, words, ...)                                         \
    template <class T> __LS_DEVICE T name(hipTextureObject_t object, __VA_ARGS__)                  \
    {                                                                                              \
        __lockstep::image from = __lockstep::image_of(object);                                     \
        return __lockstep::texel_as<T>(__lockstep::words);                                         \
    }                                                                                              \
    template <class T> __LS_DEVICE void name(T *result, hipTextureObject_t object, __VA_ARGS__)    \
    {                                                                                              \
        __lockstep::image from = __lockstep::image_of(object);                                     \
        *result = __lockstep::texel_as<T>(__lockstep::words);                                      \
    }                                                                                              \
    template <class T, hipTextureReadMode Mode>                                                    \
    __LS_DEVICE typename __lockstep::Result<T, Mode>::type name(                                   \
        const texture<T, Type, Mode> &reference, __VA_ARGS__)                                      \
    {                                                                                              \
        __lockstep::image from = __lockstep::image_of(reference.textureObject);                    \
        return __lockstep::texel_as<typename __lockstep::Result<T, Mode>::type>(                   \
            __lockstep::words);                                                                    \
    }

/* texNAME, texNAMELod and texNAMEGrad. */
#define __LS_TEXTURE(name, axes, position, layer, Gradient, ...)                                   \
    __LS_TEXTURE_FORMS(                                                                            \
        tex##name, hipTextureType##name, fetched,                                                  \
        __ls_texture_sample(from, axes, __lockstep::coordinates{__LS_LIST position}, layer),       \
        __VA_ARGS__)                                                                               \
    __LS_TEXTURE_FORMS(tex##name##Lod, hipTextureType##name, fetched,                              \
                       __ls_texture_sample_level(                                                  \
                           from, axes, __lockstep::coordinates{__LS_LIST position}, layer, level), \
                       __VA_ARGS__, float level)                                                   \
    __LS_TEXTURE_FORMS(tex##name##Grad, hipTextureType##name, fetched,                             \
                       sample_by_gradients(from, axes,                                             \
                                           __lockstep::coordinates{__LS_LIST position}, layer,     \
                                           across, down),                                          \
                       __VA_ARGS__, Gradient across, Gradient down)

__LS_TEXTURE(1D, 1, (x, 0, 0, 0), 0, float, float x)
__LS_TEXTURE(2D, 2, (x, y, 0, 0), 0, float2, float x, float y)
__LS_TEXTURE(3D, 3, (x, y, z, 0), 0, float4, float x, float y, float z)
__LS_TEXTURE(1DLayered, 1, (x, 0, 0, 0), layer, float, float x, int layer)
__LS_TEXTURE(2DLayered, 2, (x, y, 0, 0), layer, float2, float x, float y, int layer)
__LS_TEXTURE(Cubemap, __lockstep::cube, (x, y, z, 0), 0, float4, float x, float y, float z)
__LS_TEXTURE(CubemapLayered, __lockstep::cube, (x, y, z, 0), layer, float4, float x, float y,
             float z, int layer)
__LS_TEXTURE_FORMS(tex1Dfetch, hipTextureType1D, fetched, __ls_texture_fetch(from, x), int x)
__LS_TEXTURE_FORMS(tex2Dgather, hipTextureType2D, gathered,
                   __ls_texture_gather(from, __lockstep::coordinates{x, y, 0, 0}, channel), float x,
                   float y, int channel = 0)

/* surfNAMEread, with and without a result pointer, and surfNAMEwrite. `x` counts bytes. */
#define __LS_SURFACE(name, row, slice, ...)                                                        \
    template <class T>                                                                             \
    __LS_DEVICE T surf##name##read(hipSurfaceObject_t object, __VA_ARGS__,                         \
                                   int mode = hipBoundaryModeZero)                                 \
    {                                                                                              \
        return __lockstep::surface_read<T>(object, x, row, slice, __lockstep::boundary(mode));     \
    }                                                                                              \
    template <class T>                                                                             \
    __LS_DEVICE void surf##name##read(T *result, hipSurfaceObject_t object, __VA_ARGS__,           \
                                      int mode = hipBoundaryModeZero)                              \
    {                                                                                              \
        *result = __lockstep::surface_read<T>(object, x, row, slice, __lockstep::boundary(mode));  \
    }                                                                                              \
    template <class T>                                                                             \
    __LS_DEVICE void surf##name##write(T value, hipSurfaceObject_t object, __VA_ARGS__,            \
                                       int mode = hipBoundaryModeZero)                             \
    {                                                                                              \
        __lockstep::surface_write(value, object, x, row, slice, __lockstep::boundary(mode));       \
    }

__LS_SURFACE(1D, 0, 0, int x)
__LS_SURFACE(2D, y, 0, int x, int y)
__LS_SURFACE(3D, y, z, int x, int y, int z)
__LS_SURFACE(1DLayered, 0, layer, int x, int layer)
__LS_SURFACE(2DLayered, y, layer, int x, int y, int layer)
__LS_SURFACE(Cubemap, y, face, int x, int y, int face)
__LS_SURFACE(CubemapLayered, y, 6 * layer + face, int x, int y, int face, int layer)

/* AMD's header takes the value of this one function by its address. */
template <class T>
__LS_DEVICE void surfCubemapLayeredwrite(T *value, hipSurfaceObject_t object, int x, int y,
                                         int face, int layer)
{
    surfCubemapLayeredwrite(*value, object, x, y, face, layer, hipBoundaryModeZero);
}

#undef __LS_SURFACE
#undef __LS_TEXTURE
#undef __LS_TEXTURE_FORMS
#undef __LS_LIST

#endif
