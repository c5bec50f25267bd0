/* array.c: arrays and their formats. */
#include "runtime/rt/array.h"

#include <string.h>

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind)
    LS_RT_EXPORT(, CreateChannelDesc);

static const struct format {
    CUarray_format format;
    cudaChannelFormatKind kind;
    int bits;
} formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
    {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
    {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
    {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
    {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
    {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
    {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
    {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32},
};

cudaChannelFormatDesc
cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind)
{
    return (cudaChannelFormatDesc){x, y, z, w, kind};
}

cudaChannelFormatDesc
ls_rt_channels_of(CUarray_format format, unsigned count)
{
    for (const struct format *each = formats; each < formats + LS_COUNT_OF(formats); each++)
        if (each->format == format)
            return (cudaChannelFormatDesc){each->bits, count > 1 ? each->bits : 0,
                                           count > 2 ? each->bits : 0, count > 3 ? each->bits : 0,
                                           each->kind};
    return (cudaChannelFormatDesc){.f = cudaChannelFormatKindNone};
}

cudaError_t
ls_rt_format_of(const cudaChannelFormatDesc *channels, CUarray_format *format, unsigned *count)
{
    LS_RT_REQUIRE(channels);
    *count = channels->w ? 4 : channels->y ? 2 : 1;
    for (size_t i = 0; i < LS_COUNT_OF(formats); i++) {
        *format = formats[i].format;
        cudaChannelFormatDesc known = ls_rt_channels_of(*format, *count);
        if (memcmp(&known, channels, sizeof known) == 0)
            return cudaSuccess;
    }
    return ls_rt_fail(cudaErrorInvalidChannelDescriptor,
                      "no format has channels of %d, %d, %d and %d bits, of the kind %d",
                      channels->x, channels->y, channels->z, channels->w, (int)channels->f);
}

cudaError_t
ls_rt_describe_array(const cudaChannelFormatDesc *channels, cudaExtent extent, unsigned flags,
                     CUDA_ARRAY3D_DESCRIPTOR *description)
{
    *description = (CUDA_ARRAY3D_DESCRIPTOR){
        .Width = extent.width, .Height = extent.height, .Depth = extent.depth, .Flags = flags};
    return ls_rt_format_of(channels, &description->Format, &description->NumChannels);
}

cudaError_t
ls_cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *channels, cudaExtent extent,
                     unsigned int flags)
{
    CUDA_ARRAY3D_DESCRIPTOR description;
    LS_RT_TRY(ls_rt_describe_array(channels, extent, flags, &description));
    return ls_rt_from(cuArray3DCreate_v2((CUarray *)array, &description));
}

cudaError_t
ls_cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *channels, size_t width,
                   size_t height, unsigned int flags)
{
    return ls_cudaMalloc3DArray(array, channels, (cudaExtent){width, height, 0}, flags);
}

cudaError_t
ls_cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap, const cudaChannelFormatDesc *channels,
                            cudaExtent extent, unsigned int levels, unsigned int flags)
{
    CUDA_ARRAY3D_DESCRIPTOR description;
    LS_RT_TRY(ls_rt_describe_array(channels, extent, flags, &description));
    return ls_rt_from(cuMipmappedArrayCreate((CUmipmappedArray *)mipmap, &description, levels));
}

cudaError_t
ls_cudaFreeArray(cudaArray_t array)
{
    return array ? ls_rt_from(cuArrayDestroy((CUarray)array)) : cudaSuccess;
}

cudaError_t
ls_cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap)
{
    return mipmap ? ls_rt_from(cuMipmappedArrayDestroy((CUmipmappedArray)mipmap)) : cudaSuccess;
}

cudaError_t
ls_cudaArrayGetInfo(cudaChannelFormatDesc *channels, cudaExtent *extent, unsigned int *flags,
                    cudaArray_t array)
{
    CUDA_ARRAY3D_DESCRIPTOR description;
    LS_RT_TRY(cuArray3DGetDescriptor_v2(&description, (CUarray)array));
    if (channels)
        *channels = ls_rt_channels_of(description.Format, description.NumChannels);
    if (extent)
        *extent = (cudaExtent){description.Width, description.Height, description.Depth};
    if (flags)
        *flags = description.Flags;
    return cudaSuccess;
}

cudaError_t
ls_cudaGetChannelDesc(cudaChannelFormatDesc *channels, cudaArray_const_t array)
{
    LS_RT_REQUIRE(channels);
    return ls_cudaArrayGetInfo(channels, NULL, NULL, (cudaArray_t)array);
}

cudaError_t
ls_rt_array_bytes(cudaArray_const_t array, size_t *element, size_t *row)
{
    cudaChannelFormatDesc channels;
    cudaExtent extent;
    LS_RT_TRY(ls_cudaArrayGetInfo(&channels, &extent, NULL, (cudaArray_t)array));
    *element = (size_t)(channels.x + channels.y + channels.z + channels.w) / 8;
    *row = *element * extent.width;
    return cudaSuccess;
}

cudaError_t
ls_cudaDeviceGetTexture1DLinearMaxWidth(size_t *width, const cudaChannelFormatDesc *channels,
                                        int device)
{
    CUarray_format format;
    unsigned count;
    LS_RT_TRY(ls_rt_format_of(channels, &format, &count));
    return ls_rt_from(cuDeviceGetTexture1DLinearMaxWidth(width, format, count, device));
}
