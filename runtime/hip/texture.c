/* texture.c: texture and surface objects. The driver-style calls convert to the runtime style. */
#include "runtime/hip/texture.h"

_Static_assert((int)hipAddressModeBorder == LS_ADDRESS_BORDER &&
                   (int)hipResourceTypePitch2D == LS_RESOURCE_PITCHED,
               "address modes and kinds of resource need no conversion");

static ls_status
read_resource(const hipResourceDesc *given, struct ls_resource *resource)
{
    *resource = (struct ls_resource){.kind = (enum ls_resource_kind)given->resType};
    switch (given->resType) {
    case hipResourceTypeArray:
        resource->source = given->res.array.array;
        return LS_OK;
    case hipResourceTypeMipmappedArray:
        resource->source = given->res.mipmap.mipmap;
        return LS_OK;
    case hipResourceTypeLinear:
        resource->source = given->res.linear.devPtr;
        resource->format = ls_hip_format(given->res.linear.desc);
        LS_TRY(ls_format_check(resource->format));
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a checked format has a size. */
        resource->width = given->res.linear.sizeInBytes / ls_texel_bytes(resource->format);
        resource->height = 1;
        return LS_OK;
    case hipResourceTypePitch2D:
        resource->source = given->res.pitch2D.devPtr;
        resource->format = ls_hip_format(given->res.pitch2D.desc);
        resource->width = given->res.pitch2D.width;
        resource->height = given->res.pitch2D.height;
        resource->pitch = given->res.pitch2D.pitchInBytes;
        return LS_OK;
    }
    return ls_fail(LS_INVALID_VALUE, "%d is no type of resource", (int)given->resType);
}

static ls_status
read_sampler(const hipTextureDesc *given, struct ls_sampler *sampler)
{
    if ((unsigned)given->filterMode > hipFilterModeLinear ||
        (unsigned)given->readMode > hipReadModeNormalizedFloat)
        return ls_fail(LS_INVALID_VALUE, "the filter or the read mode is unknown");
    *sampler = (struct ls_sampler){.normalized = given->normalizedCoords,
                                   .read_as_float = given->readMode == hipReadModeNormalizedFloat,
                                   .srgb = given->sRGB,
                                   .blend_texels = given->filterMode == hipFilterModeLinear,
                                   .blend_levels = given->mipmapFilterMode == hipFilterModeLinear,
                                   .level_bias = given->mipmapLevelBias,
                                   .lowest_level = given->minMipmapLevelClamp,
                                   .highest_level = given->maxMipmapLevelClamp};
    for (int i = 0; i < 3; i++)
        sampler->address_mode[i] = (enum ls_address_mode)given->addressMode[i];
    memcpy(sampler->border, given->borderColor, sizeof sampler->border);
    return LS_OK;
}

static ls_status
read_view(const hipResourceViewDesc *given, struct ls_view *view)
{
    *view = (struct ls_view){.first_level = given->firstMipmapLevel,
                             .last_level = given->lastMipmapLevel,
                             .first_layer = given->firstLayer,
                             .last_layer = given->lastLayer};
    return ls_format_of_view(given->format, &view->format);
}

ls_status
ls_hip_texture_create(hipTextureObject_t *object, struct ls_hip_texture texture,
                      const struct ls_view *view)
{
    struct ls_resource resource;
    struct ls_sampler sampler;
    LS_TRY(read_resource(&texture.resource, &resource));
    LS_TRY(read_sampler(&texture.sampler, &sampler));
    return ls_texture_create(&resource, &sampler, view,
                             (struct ls_description){&texture, sizeof texture}, (void **)object);
}

ls_status
ls_hip_texture_describe(hipTextureObject_t object, struct ls_hip_texture *texture)
{
    ls_status status =
        ls_texture_describe(object, (struct ls_description){texture, sizeof *texture});
    return status == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

/* The runtime style. */

ls_status
ls_hipCreateTextureObject(hipTextureObject_t *object, const hipResourceDesc *resource,
                          const hipTextureDesc *sampler, const hipResourceViewDesc *view)
{
    LS_REQUIRE(resource);
    LS_REQUIRE(sampler);
    struct ls_hip_texture texture = {.resource = *resource, .sampler = *sampler};
    struct ls_view part;
    if (view) {
        texture.view = *view;
        LS_TRY(read_view(view, &part));
    }
    return ls_hip_texture_create(object, texture, view ? &part : NULL);
}

ls_status
ls_hipDestroyTextureObject(hipTextureObject_t object)
{
    return object ? ls_recode(ls_texture_destroy(object), LS_STALE_HANDLE, LS_INVALID_VALUE)
                  : LS_OK;
}

/* Describes the object in the variable `texture`, and stores an expression made from that. */
#define ANSWER(result, object, expression)                                                         \
    do {                                                                                           \
        LS_REQUIRE(result);                                                                        \
        struct ls_hip_texture texture;                                                             \
        LS_TRY(ls_hip_texture_describe(object, &texture));                                         \
        *(result) = (expression);                                                                  \
        return LS_OK;                                                                              \
    } while (0)

ls_status
ls_hipGetTextureObjectResourceDesc(hipResourceDesc *resource, hipTextureObject_t object)
{
    ANSWER(resource, object, texture.resource);
}

ls_status
ls_hipGetTextureObjectTextureDesc(hipTextureDesc *sampler, hipTextureObject_t object)
{
    ANSWER(sampler, object, texture.sampler);
}

ls_status
ls_hipGetTextureObjectResourceViewDesc(hipResourceViewDesc *view, hipTextureObject_t object)
{
    ANSWER(view, object, texture.view);
}

/* The driver style. In both, the address or the array is the first member of the union. */

static hipResourceDesc
resource_from_driver(const HIP_RESOURCE_DESC *given)
{
    hipResourceDesc resource = {.resType = (hipResourceType)given->resType,
                                .res.linear.devPtr = given->res.linear.devPtr};
    if (given->resType == HIP_RESOURCE_TYPE_LINEAR || given->resType == HIP_RESOURCE_TYPE_PITCH2D)
        resource.res.linear.desc = ls_hip_channels_of(
            ls_format_of_code(given->res.linear.format, given->res.linear.numChannels));
    if (given->resType == HIP_RESOURCE_TYPE_LINEAR)
        resource.res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    if (given->resType == HIP_RESOURCE_TYPE_PITCH2D) {
        resource.res.pitch2D.width = given->res.pitch2D.width;
        resource.res.pitch2D.height = given->res.pitch2D.height;
        resource.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    }
    return resource;
}

static HIP_RESOURCE_DESC
resource_to_driver(const hipResourceDesc *given)
{
    HIP_RESOURCE_DESC resource = {.resType = (HIPresourcetype)given->resType,
                                  .res.linear.devPtr = given->res.linear.devPtr};
    if (given->resType == hipResourceTypeLinear || given->resType == hipResourceTypePitch2D) {
        struct ls_format format = ls_hip_format(given->res.linear.desc);
        resource.res.linear.format = ls_format_code(format);
        resource.res.linear.numChannels = format.channels;
    }
    if (given->resType == hipResourceTypeLinear)
        resource.res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    if (given->resType == hipResourceTypePitch2D) {
        resource.res.pitch2D.width = given->res.pitch2D.width;
        resource.res.pitch2D.height = given->res.pitch2D.height;
        resource.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    }
    return resource;
}

/* What the two styles of sampler spell alike. */
#define SAMPLER_FIELDS(from)                                                                       \
    .addressMode = {(int)(from)->addressMode[0], (int)(from)->addressMode[1],                      \
                    (int)(from)->addressMode[2]},                                                  \
    .filterMode = (int)(from)->filterMode, .mipmapFilterMode = (int)(from)->mipmapFilterMode,      \
    .maxAnisotropy = (from)->maxAnisotropy, .mipmapLevelBias = (from)->mipmapLevelBias,            \
    .minMipmapLevelClamp = (from)->minMipmapLevelClamp,                                            \
    .maxMipmapLevelClamp = (from)->maxMipmapLevelClamp,                                            \
    .borderColor = {(from)->borderColor[0], (from)->borderColor[1], (from)->borderColor[2],        \
                    (from)->borderColor[3]}

#define VIEW_FIELDS(from)                                                                          \
    .format = (int)(from)->format, .width = (from)->width, .height = (from)->height,               \
    .depth = (from)->depth, .firstMipmapLevel = (from)->firstMipmapLevel,                          \
    .lastMipmapLevel = (from)->lastMipmapLevel, .firstLayer = (from)->firstLayer,                  \
    .lastLayer = (from)->lastLayer

static hipTextureDesc
sampler_from_driver(const HIP_TEXTURE_DESC *given)
{
    return (hipTextureDesc){SAMPLER_FIELDS(given),
                            .readMode = given->flags & HIP_TRSF_READ_AS_INTEGER
                                            ? hipReadModeElementType
                                            : hipReadModeNormalizedFloat,
                            .sRGB = !!(given->flags & HIP_TRSF_SRGB),
                            .normalizedCoords = !!(given->flags & HIP_TRSF_NORMALIZED_COORDINATES)};
}

static HIP_TEXTURE_DESC
sampler_to_driver(const hipTextureDesc *given)
{
    return (HIP_TEXTURE_DESC){
        SAMPLER_FIELDS(given),
        .flags = ls_hip_texture_flags(given->readMode, given->normalizedCoords, given->sRGB)};
}

ls_status
ls_hipTexObjectCreate(hipTextureObject_t *object, const HIP_RESOURCE_DESC *resource,
                      const HIP_TEXTURE_DESC *sampler, const HIP_RESOURCE_VIEW_DESC *view)
{
    LS_REQUIRE(resource);
    LS_REQUIRE(sampler);
    hipResourceDesc converted_resource = resource_from_driver(resource);
    hipTextureDesc converted_sampler = sampler_from_driver(sampler);
    return ls_hipCreateTextureObject(object, &converted_resource, &converted_sampler,
                                     view ? &(hipResourceViewDesc){VIEW_FIELDS(view)} : NULL);
}

ls_status
ls_hipTexObjectDestroy(hipTextureObject_t object)
{
    return ls_hipDestroyTextureObject(object);
}

ls_status
ls_hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC *resource, hipTextureObject_t object)
{
    ANSWER(resource, object, resource_to_driver(&texture.resource));
}

ls_status
ls_hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC *sampler, hipTextureObject_t object)
{
    ANSWER(sampler, object, sampler_to_driver(&texture.sampler));
}

ls_status
ls_hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *view, hipTextureObject_t object)
{
    ANSWER(view, object, ((HIP_RESOURCE_VIEW_DESC){VIEW_FIELDS(&texture.view)}));
}

/* Surfaces. */

ls_status
ls_hipCreateSurfaceObject(hipSurfaceObject_t *object, const hipResourceDesc *resource)
{
    LS_REQUIRE(resource);
    if (resource->resType != hipResourceTypeArray)
        return ls_fail(LS_INVALID_VALUE, "only an array can be a surface");
    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY(ls_array_argument(resource->res.array.array, &array));
    if (array->shape.flags && !(array->shape.flags & hipArraySurfaceLoadStore))
        return ls_fail(LS_INVALID_VALUE, "the array lacks the flag hipArraySurfaceLoadStore");
    return ls_surface_create(array, (struct ls_description){0}, (void **)object);
}

ls_status
ls_hipDestroySurfaceObject(hipSurfaceObject_t object)
{
    return object ? ls_recode(ls_surface_destroy(object), LS_STALE_HANDLE, LS_INVALID_VALUE)
                  : LS_OK;
}
