/* channel_descriptor.h: the channel format that belongs to a C++ type. */
#ifndef LS_HIP_CHANNEL_DESCRIPTOR_H
#define LS_HIP_CHANNEL_DESCRIPTOR_H

#include <hip/driver_types.h>
#include <hip/hip_vector_types.h>

LS_HIP_BEGIN_C

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind);

LS_HIP_END_C

#ifdef __cplusplus

namespace ls_hip
{

template <hipChannelFormatKind Kind, int Bits, unsigned int Count = 1> struct channels {
    template <unsigned int Rank> using times = channels<Kind, Bits, Rank>;

    static hipChannelFormatDesc format()
    {
        return {Bits, Count > 1 ? Bits : 0, Count > 2 ? Bits : 0, Count > 3 ? Bits : 0, Kind};
    }
};

template <typename T> struct channels_of : channels<hipChannelFormatKindNone, 0> {
};
template <> struct channels_of<char> : channels<hipChannelFormatKindSigned, 8> {
};
template <> struct channels_of<signed char> : channels<hipChannelFormatKindSigned, 8> {
};
template <> struct channels_of<short> : channels<hipChannelFormatKindSigned, 16> {
};
template <> struct channels_of<int> : channels<hipChannelFormatKindSigned, 32> {
};
template <> struct channels_of<unsigned char> : channels<hipChannelFormatKindUnsigned, 8> {
};
template <> struct channels_of<unsigned short> : channels<hipChannelFormatKindUnsigned, 16> {
};
template <> struct channels_of<unsigned int> : channels<hipChannelFormatKindUnsigned, 32> {
};
template <> struct channels_of<float> : channels<hipChannelFormatKindFloat, 32> {
};

template <typename T, unsigned int Rank>
struct channels_of<HIP_vector_type<T, Rank>> : channels_of<T>::template times<Rank> {
};

} // namespace ls_hip

/* A type that no texture can hold gives the kind "none". */
template <typename T>
inline hipChannelFormatDesc
hipCreateChannelDesc()
{
    return ls_hip::channels_of<T>::format();
}

inline hipChannelFormatDesc
hipCreateChannelDescHalf()
{
    return ls_hip::channels<hipChannelFormatKindFloat, 16>::format();
}

inline hipChannelFormatDesc
hipCreateChannelDescHalf1()
{
    return hipCreateChannelDescHalf();
}

inline hipChannelFormatDesc
hipCreateChannelDescHalf2()
{
    return ls_hip::channels<hipChannelFormatKindFloat, 16, 2>::format();
}

inline hipChannelFormatDesc
hipCreateChannelDescHalf4()
{
    return ls_hip::channels<hipChannelFormatKindFloat, 16, 4>::format();
}

#endif

#endif
