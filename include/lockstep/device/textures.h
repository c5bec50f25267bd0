/* textures.h: reads textures and surfaces, for every vendor's functions. An object is the address
 * of a descriptor, which only the device library understands. */
#ifndef LOCKSTEP_DEVICE_TEXTURES_H
#define LOCKSTEP_DEVICE_TEXTURES_H

#include "traits.h"

namespace __lockstep
{

/* A texel comes as four words, each an integer or the bits of a float. */
using texel_words = unsigned int __attribute__((ext_vector_type(4)));
using coordinates = float __attribute__((ext_vector_type(4)));
using image = const __attribute__((address_space(4))) void *;

/* In place of a number of axes: the coordinates are a direction. */
constexpr unsigned int cube = 4;

extern "C" {
__device__ texel_words __ls_texture_fetch(image, int x);
__device__ texel_words __ls_texture_sample(image, unsigned int axes, coordinates, int layer);
__device__ texel_words __ls_texture_sample_level(image, unsigned int axes, coordinates, int layer,
                                                 float detail);
__device__ float __ls_texture_detail(image, unsigned int axes, coordinates, coordinates across,
                                     coordinates down);
__device__ texel_words __ls_texture_gather(image, coordinates, unsigned int channel);
__device__ void *__ls_surface_address(image, int x_bytes, int y, int z, int bytes, bool nearest);
}

/* A handle is a pointer or an integer. */
template <class Handle> __LS_DEVICE image image_of(Handle object)
{
    return (image)(__UINTPTR_TYPE__)object;
}

/* The type of one channel of a scalar or a vector. */
template <class T, class = int> struct channel_of {
    using type = T;
};
template <class T> struct channel_of<T, when<sizeof(T::x) != 0>> {
    using type = decltype(T::x);
};

template <class T> __LS_DEVICE T texel_as(texel_words words)
{
    using Channel = typename channel_of<T>::type;
    static_assert(kind_of<Channel>::arithmetic && sizeof(Channel) <= 4,
                  "a texel is a scalar or a vector of floats or of integers of at most 32 bits");
    using Channels = Channel __attribute__((ext_vector_type(4)));
    Channels channels = kind_of<Channel>::floating
                            ? __builtin_convertvector(bit_cast<coordinates>(words), Channels)
                            : __builtin_convertvector(words, Channels);
    T texel;
    __builtin_memcpy(static_cast<void *>(&texel), &channels, sizeof texel);
    return texel;
}

/* A gradient is a float or a vector of them. */
template <class T> __LS_DEVICE coordinates gradient(const T &given)
{
    coordinates all = 0;
    __builtin_memcpy(&all, &given, sizeof given);
    return all;
}

template <class Gradient>
__LS_DEVICE texel_words sample_by_gradients(image from, unsigned int axes, coordinates position,
                                            int layer, Gradient across, Gradient down)
{
    float detail = __ls_texture_detail(from, axes, position, gradient(across), gradient(down));
    return __ls_texture_sample_level(from, axes, position, layer, detail);
}

/* What an access outside a surface does. */
enum class boundary { zero, trap, clamp };

template <class T>
__LS_DEVICE T *surface_element(image object, int x_bytes, int y, int z, boundary mode)
{
    void *address = __ls_surface_address(object, x_bytes, y, z, sizeof(T), mode == boundary::clamp);
    if (!address && mode == boundary::trap)
        __builtin_trap();
    return static_cast<T *>(address);
}

template <class T>
__LS_DEVICE T surface_read(image object, int x_bytes, int y, int z, boundary mode)
{
    const T *element = surface_element<T>(object, x_bytes, y, z, mode);
    return element ? *element : T();
}

template <class T>
__LS_DEVICE void surface_write(T value, image object, int x_bytes, int y, int z, boundary mode)
{
    if (T *element = surface_element<T>(object, x_bytes, y, z, mode))
        *element = value;
}

} // namespace __lockstep

#endif
