/* texture_types.h: how a texture is sampled, and the texture<> variables of early HIP. */
#ifndef LS_HIP_TEXTURE_TYPES_H
#define LS_HIP_TEXTURE_TYPES_H

#include <hip/channel_descriptor.h>
#include <hip/driver_types.h>

#define hipTextureType1D 0x1
#define hipTextureType2D 0x2
#define hipTextureType3D 0x3
#define hipTextureTypeCubemap 0xc
#define hipTextureType1DLayered 0xf1
#define hipTextureType2DLayered 0xf2
#define hipTextureTypeCubemapLayered 0xfc

#define HIP_IMAGE_OBJECT_SIZE_DWORD 12
#define HIP_SAMPLER_OBJECT_SIZE_DWORD 8
#define HIP_TEXTURE_OBJECT_SIZE_DWORD 20
#define HIP_SAMPLER_OBJECT_OFFSET_DWORD 12

typedef struct __hip_texture *hipTextureObject_t;

typedef enum hipTextureAddressMode {
    hipAddressModeWrap = 0,
    hipAddressModeClamp = 1,
    hipAddressModeMirror = 2,
    hipAddressModeBorder = 3,
} hipTextureAddressMode;

typedef enum hipTextureFilterMode {
    hipFilterModePoint = 0,
    hipFilterModeLinear = 1,
} hipTextureFilterMode;

typedef enum hipTextureReadMode {
    hipReadModeElementType = 0,
    hipReadModeNormalizedFloat = 1,
} hipTextureReadMode;

typedef struct hipTextureDesc {
    hipTextureAddressMode addressMode[3];
    hipTextureFilterMode filterMode;
    hipTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned int maxAnisotropy;
    hipTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
} hipTextureDesc;

typedef struct textureReference {
    int normalized;
    hipTextureReadMode readMode;
    hipTextureFilterMode filterMode;
    hipTextureAddressMode addressMode[3];
    hipChannelFormatDesc channelDesc;
    int sRGB;
    unsigned int maxAnisotropy;
    hipTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
    hipTextureObject_t textureObject;
    int numChannels;
    hipArray_Format format;
} textureReference;

typedef textureReference *hipTexRef;

#ifdef __cplusplus

/* The attribute makes clang register such a variable with __hipRegisterTexture. */
#ifdef __HIP__
#define LS_HIP_TEXTURE_TYPE __attribute__((device_builtin_texture_type))
#else
#define LS_HIP_TEXTURE_TYPE
#endif

template <class T, int Type = hipTextureType1D, hipTextureReadMode Mode = hipReadModeElementType>
struct LS_HIP_TEXTURE_TYPE texture : public textureReference {
    texture(int normalize = 0, hipTextureFilterMode filter = hipFilterModePoint,
            hipTextureAddressMode addressing = hipAddressModeClamp,
            hipChannelFormatDesc channels = hipCreateChannelDesc<T>())
        : textureReference()
    {
        normalized = normalize;
        readMode = Mode;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = addressing;
        channelDesc = channels;
    }
};

#endif

#endif
