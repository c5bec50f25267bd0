/* texture_settings.c: reads and writes the settings of a texture reference, one call each. */
#include "runtime/hip/texture.h"

static ls_status
check_axis(int axis)
{
    return axis >= 0 && axis < 3 ? LS_OK : ls_fail(LS_INVALID_VALUE, "%d is no axis", axis);
}

ls_status
ls_hipTexRefSetAddressMode(textureReference *reference, int axis, hipTextureAddressMode mode)
{
    LS_REQUIRE(reference);
    LS_TRY(check_axis(axis));
    LS_TRY(ls_check_choice(mode, hipAddressModeBorder, "address mode"));
    reference->addressMode[axis] = mode;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetAddressMode(hipTextureAddressMode *mode, const textureReference *reference, int axis)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(mode);
    LS_TRY(check_axis(axis));
    *mode = reference->addressMode[axis];
    return LS_OK;
}

ls_status
ls_hipTexRefSetFilterMode(textureReference *reference, hipTextureFilterMode mode)
{
    LS_REQUIRE(reference);
    LS_TRY(ls_check_filter(mode));
    reference->filterMode = mode;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetFilterMode(hipTextureFilterMode *mode, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(mode);
    *mode = reference->filterMode;
    return LS_OK;
}

ls_status
ls_hipTexRefSetMipmapFilterMode(textureReference *reference, hipTextureFilterMode mode)
{
    LS_REQUIRE(reference);
    LS_TRY(ls_check_filter(mode));
    reference->mipmapFilterMode = mode;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetMipmapFilterMode(hipTextureFilterMode *mode, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(mode);
    *mode = reference->mipmapFilterMode;
    return LS_OK;
}

ls_status
ls_hipTexRefSetFlags(textureReference *reference, unsigned int flags)
{
    LS_REQUIRE(reference);
    reference->readMode =
        flags & HIP_TRSF_READ_AS_INTEGER ? hipReadModeElementType : hipReadModeNormalizedFloat;
    reference->normalized = !!(flags & HIP_TRSF_NORMALIZED_COORDINATES);
    reference->sRGB = !!(flags & HIP_TRSF_SRGB);
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetFlags(unsigned int *flags, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(flags);
    *flags = ls_hip_texture_flags(reference->readMode, reference->normalized, reference->sRGB);
    return LS_OK;
}

ls_status
ls_hipTexRefSetFormat(textureReference *reference, hipArray_Format format, int channels)
{
    LS_REQUIRE(reference);
    LS_TRY(ls_format_check(ls_format_of_code(format, (unsigned int)channels)));
    reference->format = format;
    reference->numChannels = channels;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetFormat(hipArray_Format *format, int *channels, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(format);
    LS_REQUIRE(channels);
    *format = reference->format;
    *channels = reference->numChannels;
    return LS_OK;
}

ls_status
ls_hipTexRefSetMaxAnisotropy(textureReference *reference, unsigned int anisotropy)
{
    LS_REQUIRE(reference);
    reference->maxAnisotropy = anisotropy;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetMaxAnisotropy(int *anisotropy, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(anisotropy);
    *anisotropy = (int)reference->maxAnisotropy;
    return LS_OK;
}

ls_status
ls_hipTexRefSetMipmapLevelBias(textureReference *reference, float bias)
{
    LS_REQUIRE(reference);
    reference->mipmapLevelBias = bias;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetMipmapLevelBias(float *bias, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(bias);
    *bias = reference->mipmapLevelBias;
    return LS_OK;
}

ls_status
ls_hipTexRefSetMipmapLevelClamp(textureReference *reference, float lowest, float highest)
{
    LS_REQUIRE(reference);
    reference->minMipmapLevelClamp = lowest;
    reference->maxMipmapLevelClamp = highest;
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetMipmapLevelClamp(float *lowest, float *highest, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(lowest);
    LS_REQUIRE(highest);
    *lowest = reference->minMipmapLevelClamp;
    *highest = reference->maxMipmapLevelClamp;
    return LS_OK;
}

/* What is bound. The address or the array is the first member of every kind of resource. */

static ls_status
find_bound(const textureReference *reference, hipResourceType type, void **source)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(source);
    struct ls_hip_texture bound;
    LS_TRY(ls_hip_texture_describe(reference->textureObject, &bound));
    hipResourceType found = bound.resource.resType;
    if ((found == hipResourceTypePitch2D ? hipResourceTypeLinear : found) != type)
        return ls_fail(LS_INVALID_VALUE, "the reference is bound to another kind of resource");
    *source = bound.resource.res.linear.devPtr;
    return LS_OK;
}

ls_status
ls_hipTexRefGetAddress(hipDeviceptr_t *pointer, const textureReference *reference)
{
    return find_bound(reference, hipResourceTypeLinear, pointer);
}

ls_status
ls_hipTexRefGetArray(hipArray_t *array, const textureReference *reference)
{
    return find_bound(reference, hipResourceTypeArray, (void **)array);
}

ls_status
ls_hipTexRefGetMipMappedArray(hipMipmappedArray_t *mipmap, const textureReference *reference)
{
    return find_bound(reference, hipResourceTypeMipmappedArray, (void **)mipmap);
}

/* As in AMD's runtime, the offset is 0 here: only the call that binds tells another. */
ls_status
ls_hipGetTextureAlignmentOffset(size_t *offset, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(offset);
    *offset = 0;
    return LS_OK;
}
