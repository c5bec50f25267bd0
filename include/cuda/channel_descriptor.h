/* channel_descriptor.h: the channel format that belongs to a C++ type. */
#ifndef LS_CUDA_CHANNEL_DESCRIPTOR_H
#define LS_CUDA_CHANNEL_DESCRIPTOR_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus

namespace ls_cuda
{

inline cudaChannelFormatDesc
channels(int count, int bits, cudaChannelFormatKind kind)
{
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, kind);
}

} // namespace ls_cuda

/* A type that no texture can hold gives the kind "none". */
template <typename T>
inline cudaChannelFormatDesc
cudaCreateChannelDesc()
{
    return ls_cuda::channels(0, 0, cudaChannelFormatKindNone);
}

#define __LS_CHANNELS(T, count, kind)                                                              \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<T>()                            \
    {                                                                                              \
        return ls_cuda::channels(count, 8 * sizeof(T) / (count), cudaChannelFormatKind##kind);     \
    }
#define __LS_FAMILY(T, vector, kind)                                                               \
    __LS_CHANNELS(T, 1, kind)                                                                      \
    __LS_CHANNELS(vector##1, 1, kind)                                                              \
    __LS_CHANNELS(vector##2, 2, kind)                                                              \
    __LS_CHANNELS(vector##4, 4, kind)

__LS_CHANNELS(char, 1, Signed)
__LS_FAMILY(signed char, char, Signed)
__LS_FAMILY(short, short, Signed)
__LS_FAMILY(int, int, Signed)
__LS_FAMILY(unsigned char, uchar, Unsigned)
__LS_FAMILY(unsigned short, ushort, Unsigned)
__LS_FAMILY(unsigned int, uint, Unsigned)
__LS_FAMILY(float, float, Float)

#undef __LS_FAMILY
#undef __LS_CHANNELS

#define __LS_HALVES(suffix, count)                                                                 \
    inline cudaChannelFormatDesc cudaCreateChannelDescHalf##suffix()                               \
    {                                                                                              \
        return ls_cuda::channels(count, 16, cudaChannelFormatKindFloat);                           \
    }

__LS_HALVES(, 1)
__LS_HALVES(1, 1)
__LS_HALVES(2, 2)
__LS_HALVES(4, 4)

#undef __LS_HALVES

#endif

#endif
