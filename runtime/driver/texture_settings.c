/* texture_settings.c: reads and writes the settings of a texture reference, one call each. Some
 * values are not checked until the reference is bound. */
#include "runtime/driver/texture.h"

#include <string.h>

/* Each has the reference's binding in the variable `binding`, and its settings in `sampler`. */
#define WITH_BINDING(reference)                                                                    \
    struct ls_cu_binding binding;                                                                  \
    __attribute__((unused)) CUDA_TEXTURE_DESC *sampler = &binding.texture.sampler;                 \
    LS_TRY(ls_cu_binding_get(reference, &binding))

#define CHANGE(reference, ...)                                                                     \
    do {                                                                                           \
        WITH_BINDING(reference);                                                                   \
        __VA_ARGS__;                                                                               \
        return ls_cu_binding_set(reference, &binding, false);                                      \
    } while (0)

#define ANSWER(result, reference, value)                                                           \
    do {                                                                                           \
        LS_REQUIRE(result);                                                                        \
        WITH_BINDING(reference);                                                                   \
        *(result) = (value);                                                                       \
        return LS_OK;                                                                              \
    } while (0)

static ls_status
check_axis(int axis)
{
    return axis >= 0 && axis < 3 ? LS_OK : ls_fail(LS_INVALID_VALUE, "%d is no axis", axis);
}

ls_status
ls_cuTexRefSetAddressMode(CUtexref reference, int axis, CUaddress_mode mode)
{
    LS_TRY(check_axis(axis));

    CHANGE(reference, sampler->addressMode[axis] = mode);
}

ls_status
ls_cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int axis)
{
    LS_TRY(check_axis(axis));
    ANSWER(mode, reference, sampler->addressMode[axis]);
}

ls_status
ls_cuTexRefSetFilterMode(CUtexref reference, CUfilter_mode mode)
{
    CHANGE(reference, sampler->filterMode = mode);
}

ls_status
ls_cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref reference)
{
    ANSWER(mode, reference, sampler->filterMode);
}

ls_status
ls_cuTexRefSetMipmapFilterMode(CUtexref reference, CUfilter_mode mode)
{
    LS_TRY(ls_check_filter(mode));
    CHANGE(reference, sampler->mipmapFilterMode = mode);
}

ls_status
ls_cuTexRefGetMipmapFilterMode(CUfilter_mode *mode, CUtexref reference)
{
    ANSWER(mode, reference, sampler->mipmapFilterMode);
}

ls_status
ls_cuTexRefSetFlags(CUtexref reference, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, LS_CU_TEXTURE_FLAGS & ~CU_TRSF_SEAMLESS_CUBEMAP));
    CHANGE(reference, sampler->flags = flags);
}

ls_status
ls_cuTexRefGetFlags(unsigned int *flags, CUtexref reference)
{
    ANSWER(flags, reference, sampler->flags);
}

ls_status
ls_cuTexRefSetFormat(CUtexref reference, CUarray_format code, int channels)
{
    struct ls_format format;
    LS_TRY(ls_cu_format(code, (unsigned int)channels, &format));
    CHANGE(reference, binding.format = code, binding.channels = format.channels);
}

/* Either result may be NULL. */
ls_status
ls_cuTexRefGetFormat(CUarray_format *code, int *channels, CUtexref reference)
{
    WITH_BINDING(reference);
    if (code)
        *code = binding.format;
    if (channels)
        *channels = (int)binding.channels;
    return LS_OK;
}

ls_status
ls_cuTexRefSetMaxAnisotropy(CUtexref reference, unsigned int anisotropy)
{
    CHANGE(reference, sampler->maxAnisotropy = anisotropy);
}

ls_status
ls_cuTexRefGetMaxAnisotropy(int *anisotropy, CUtexref reference)
{
    ANSWER(anisotropy, reference, (int)sampler->maxAnisotropy);
}

ls_status
ls_cuTexRefSetMipmapLevelBias(CUtexref reference, float bias)
{
    CHANGE(reference, sampler->mipmapLevelBias = bias);
}

ls_status
ls_cuTexRefGetMipmapLevelBias(float *bias, CUtexref reference)
{
    ANSWER(bias, reference, sampler->mipmapLevelBias);
}

ls_status
ls_cuTexRefSetMipmapLevelClamp(CUtexref reference, float lowest, float highest)
{
    CHANGE(reference, sampler->minMipmapLevelClamp = lowest,
           sampler->maxMipmapLevelClamp = highest);
}

ls_status
ls_cuTexRefGetMipmapLevelClamp(float *lowest, float *highest, CUtexref reference)
{
    LS_REQUIRE(lowest);
    LS_REQUIRE(highest);
    WITH_BINDING(reference);
    *lowest = sampler->minMipmapLevelClamp;
    *highest = sampler->maxMipmapLevelClamp;
    return LS_OK;
}

ls_status
ls_cuTexRefSetBorderColor(CUtexref reference, float *color)
{
    LS_REQUIRE(color);
    CHANGE(reference, memcpy(sampler->borderColor, color, sizeof sampler->borderColor));
}

ls_status
ls_cuTexRefGetBorderColor(float *color, CUtexref reference)
{
    LS_REQUIRE(color);
    WITH_BINDING(reference);
    memcpy(color, sampler->borderColor, sizeof sampler->borderColor);
    return LS_OK;
}

/* What is bound. The address or the array is the first member of every kind of resource. */

static ls_status
find_bound(CUtexref reference, CUresourcetype type, void *result)
{
    LS_REQUIRE(result);
    WITH_BINDING(reference);
    const CUDA_RESOURCE_DESC *resource = &binding.texture.resource;
    bool is_pitched = resource->resType == CU_RESOURCE_TYPE_PITCH2D;
    if (!binding.is_bound || (is_pitched ? CU_RESOURCE_TYPE_LINEAR : resource->resType) != type)
        return ls_fail(LS_INVALID_VALUE, "the reference is not bound to this kind of resource");
    memcpy(result, &resource->res, sizeof(CUdeviceptr));
    return LS_OK;
}

ls_status
ls_cuTexRefGetAddress_v2(CUdeviceptr *address, CUtexref reference)
{
    return find_bound(reference, CU_RESOURCE_TYPE_LINEAR, address);
}

ls_status
ls_cuTexRefGetArray(CUarray *array, CUtexref reference)
{
    return find_bound(reference, CU_RESOURCE_TYPE_ARRAY, array);
}

ls_status
ls_cuTexRefGetMipmappedArray(CUmipmappedArray *mipmap, CUtexref reference)
{
    return find_bound(reference, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, mipmap);
}
