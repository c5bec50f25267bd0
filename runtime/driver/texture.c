/* texture.c: texture and surface objects. The program's number for one is its name in the core. */
#include "runtime/driver/texture.h"

#include "runtime/driver/location.h"

#include <string.h>

_Static_assert((int)CU_TR_ADDRESS_MODE_BORDER == LS_ADDRESS_BORDER &&
                   (int)CU_RESOURCE_TYPE_PITCH2D == LS_RESOURCE_PITCHED,
               "address modes and kinds of resource need no conversion");

#define MAX_LINEAR_TEXELS ((size_t)1 << 30)
#define MAX_LINEAR_BYTES ((size_t)1 << 32)

/* Also gives the shape of the texels: the array's, or for memory, as much as it has of one. */
static ls_status
read_resource(const CUDA_RESOURCE_DESC *given, struct ls_resource *resource,
              struct ls_array_shape *shape)
{
    LS_TRY(ls_check_flags(given->flags, 0));
    *resource = (struct ls_resource){.kind = (enum ls_resource_kind)given->resType};
    if (given->resType == CU_RESOURCE_TYPE_ARRAY ||
        given->resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY) {
        LS_SCOPED struct ls_array *array = NULL;
        resource->source = given->res.array.hArray;
        LS_TRY(ls_resource_acquire(resource, &array));
        *shape = array->shape;
        return LS_OK;
    }
    if (given->resType != CU_RESOURCE_TYPE_LINEAR && given->resType != CU_RESOURCE_TYPE_PITCH2D)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of resource", (int)given->resType);

    /* Both kinds of memory start with the same three fields. */
    CUarray_format code = given->res.linear.format;
    if (ls_cu_format_is_normalized(code))
        return ls_fail(LS_INVALID_VALUE, "only an array can have a normalized format");
    resource->source = ls_cu_pointer(given->res.linear.devPtr);
    LS_TRY(ls_cu_format(code, given->res.linear.numChannels, &resource->format));
    if (given->resType == CU_RESOURCE_TYPE_LINEAR) {
        resource->width = given->res.linear.sizeInBytes / ls_texel_bytes(resource->format);
        resource->height = 1;
    } else {
        resource->width = given->res.pitch2D.width;
        resource->height = given->res.pitch2D.height;
        resource->pitch = given->res.pitch2D.pitchInBytes;
    }
    *shape = (struct ls_array_shape){.extent = {resource->width, resource->height, 0}};
    return LS_OK;
}

static ls_status
read_sampler(const CUDA_TEXTURE_DESC *given, const struct ls_array_shape *shape,
             struct ls_sampler *sampler)
{
    LS_TRY(ls_check_filter(given->filterMode));
    LS_TRY(ls_check_filter(given->mipmapFilterMode));
    LS_TRY(ls_check_flags(given->flags, LS_CU_TEXTURE_FLAGS));
    LS_CHECK_RESERVED(given->reserved);
    if (given->flags & CU_TRSF_SEAMLESS_CUBEMAP && !shape->cubemap)
        return ls_fail(LS_INVALID_VALUE, "only a cube map can be seamless");
    *sampler = (struct ls_sampler){
        .normalized = given->flags & CU_TRSF_NORMALIZED_COORDINATES,
        .read_as_float = !(given->flags & CU_TRSF_READ_AS_INTEGER) || shape->normalized_code,
        .srgb = given->flags & CU_TRSF_SRGB,
        .blend_texels = given->filterMode == CU_TR_FILTER_MODE_LINEAR,
        .blend_levels = given->mipmapFilterMode == CU_TR_FILTER_MODE_LINEAR,
        .level_bias = given->mipmapLevelBias,
        .lowest_level = given->minMipmapLevelClamp,
        .highest_level = given->maxMipmapLevelClamp,
    };
    memcpy(sampler->border, given->borderColor, sizeof sampler->border);

    /* The modes of the axes that the texels lack may be anything. */
    const bool has_axis[] = {true, shape->extent.height, shape->extent.depth && !shape->layered};
    for (int i = 0; i < 3; i++)
        sampler->address_mode[i] =
            has_axis[i] ? (enum ls_address_mode)given->addressMode[i] : LS_ADDRESS_CLAMP;
    return LS_OK;
}

static ls_status
read_view(const CUDA_RESOURCE_VIEW_DESC *given, enum ls_resource_kind kind,
          const struct ls_array_shape *shape, struct ls_view *view)
{
    struct ls_extent extent = shape->extent;
    size_t layer_count = shape->layered ? extent.depth / (shape->cubemap ? LS_CUBE_FACES : 1) : 1;
    LS_CHECK_RESERVED(given->reserved);
    if (given->width != extent.width || given->height != extent.height ||
        given->depth != extent.depth)
        return ls_fail(LS_INVALID_VALUE, "the view must have the array's extent, %zu x %zu x %zu",
                       extent.width, extent.height, extent.depth);
    if (given->lastLayer >= layer_count || (kind == LS_RESOURCE_ARRAY && given->lastMipmapLevel))
        return ls_fail(LS_INVALID_VALUE, "the view has layers or levels that the array lacks");
    *view = (struct ls_view){.first_level = given->firstMipmapLevel,
                             .last_level = given->lastMipmapLevel,
                             .first_layer = given->firstLayer,
                             .last_layer = given->lastLayer};
    return ls_format_of_view(given->format, &view->format);
}

ls_status
ls_cu_texture_create(struct ls_cu_texture texture, struct ls_format format, void **object)
{
    struct ls_resource resource;
    struct ls_array_shape shape;
    struct ls_sampler sampler;
    struct ls_view view = {format, .last_level = UINT32_MAX, .last_layer = UINT32_MAX};
    LS_TRY(read_resource(&texture.resource, &resource, &shape));
    LS_TRY(read_sampler(&texture.sampler, &shape, &sampler));
    sampler.normalized |= resource.kind == LS_RESOURCE_MIPMAP;

    /* The view of memory is ignored. */
    bool is_array = resource.kind == LS_RESOURCE_ARRAY || resource.kind == LS_RESOURCE_MIPMAP;
    if (is_array && texture.view.format)
        LS_TRY(read_view(&texture.view, resource.kind, &shape, &view));
    return ls_texture_create(&resource, &sampler, is_array ? &view : NULL,
                             (struct ls_description){&texture, sizeof texture}, object);
}

ls_status
ls_cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                     const CUDA_TEXTURE_DESC *sampler, const CUDA_RESOURCE_VIEW_DESC *view)
{
    LS_REQUIRE(resource);
    LS_REQUIRE(sampler);
    if (view && view->format == CU_RES_VIEW_FORMAT_NONE)
        return ls_fail(LS_INVALID_VALUE, "a view must have a format");
    struct ls_cu_texture texture = {*resource, *sampler,
                                    view ? *view : (CUDA_RESOURCE_VIEW_DESC){0}};
    LS_RETURN_ADDRESS(object, name, ls_cu_texture_create(texture, (struct ls_format){0}, &name));
}

/* An object that does not exist is as good as destroyed. */
static ls_status
ignore_absence(ls_status status)
{
    return status == LS_INVALID_HANDLE || status == LS_STALE_HANDLE ? LS_OK : status;
}

ls_status
ls_cuTexObjectDestroy(CUtexObject object)
{
    return ignore_absence(ls_texture_destroy(ls_cu_pointer(object)));
}

/* Copies one field of an object's description to the result. */
#define ANSWER(result, object, field)                                                              \
    do {                                                                                           \
        LS_REQUIRE(result);                                                                        \
        struct ls_cu_texture texture;                                                              \
        struct ls_description description = {&texture, sizeof texture};                            \
        if (ls_texture_describe(ls_cu_pointer(object), description) != LS_OK)                      \
            return LS_INVALID_VALUE;                                                               \
        *(result) = texture.field;                                                                 \
        return LS_OK;                                                                              \
    } while (0)

ls_status
ls_cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject object)
{
    ANSWER(resource, object, resource);
}

ls_status
ls_cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampler, CUtexObject object)
{
    ANSWER(sampler, object, sampler);
}

ls_status
ls_cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject object)
{
    ANSWER(view, object, view);
}

ls_status
ls_cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format code, unsigned int channels,
                                      CUdevice ordinal)
{
    LS_REQUIRE(width);
    struct ls_device *device;
    struct ls_format format;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_TRY(ls_cu_format(code, channels, &format));
    *width = ls_min(MAX_LINEAR_TEXELS, MAX_LINEAR_BYTES / ls_texel_bytes(format));
    return LS_OK;
}

/* Surfaces. */

ls_status
ls_cuSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource)
{
    LS_REQUIRE(resource);
    LS_TRY(ls_check_flags(resource->flags, 0));
    if (resource->resType != CU_RESOURCE_TYPE_ARRAY)
        return ls_fail(LS_INVALID_VALUE, "only an array can be a surface");
    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY(ls_array_argument(resource->res.array.hArray, &array));
    struct ls_description description = {(void *)resource, sizeof *resource};
    LS_RETURN_ADDRESS(object, name, ls_surface_create(array, description, &name));
}

ls_status
ls_cuSurfObjectDestroy(CUsurfObject object)
{
    return ignore_absence(ls_surface_destroy(ls_cu_pointer(object)));
}

ls_status
ls_cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject object)
{
    LS_REQUIRE(resource);
    struct ls_description description = {resource, sizeof *resource};
    return ls_surface_describe(ls_cu_pointer(object), description) == LS_OK ? LS_OK
                                                                            : LS_INVALID_VALUE;
}
