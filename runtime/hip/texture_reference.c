/* texture_reference.c: the texture references of early HIP.
 *
 * A reference is a struct in host memory with a twin among the device's variables. Binding makes a
 * texture object from the struct's settings, and copies the struct, which holds it, to the twin. */
#include "runtime/core/list.h"
#include "runtime/core/memory.h"
#include "runtime/hip/texture.h"

#include <stdlib.h>

/* What HIP's struct has no room for. Few programs have more than a handful. */
struct extra {
    const textureReference *reference;
    float border[4];

    /* Only for a reference of a loaded module, which has no struct in the program. */
    ls_handle module;
    textureReference own;
    char name[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list extras;

static struct extra *
find_extra(const textureReference *reference)
{
    for (size_t i = 0; i < extras.count; i++) {
        struct extra *extra = extras.items[i];
        if (extra->reference == reference)
            return extra;
    }
    return NULL;
}

static ls_status
add_extra(const char *name, struct extra **extra)
{
    size_t name_bytes = strlen(name) + 1;
    LS_TRY(ls_list_reserve(&extras, 1));
    if (!(*extra = calloc(1, sizeof **extra + name_bytes)))
        return ls_fail_no_memory();
    memcpy((*extra)->name, name, name_bytes);
    return ls_list_append(&extras, *extra);
}

static ls_status
find_in_module(ls_handle handle, const char *name, struct ls_variable *twin)
{
    LS_SCOPED struct ls_module *module = NULL;
    struct ls_device *device;
    LS_TRY(ls_module_acquire(handle, &module));
    LS_TRY(ls_device_current(&device));
    LS_TRY(ls_module_find_variable(module, device, name, twin));
    if (twin->size != sizeof(textureReference))
        return ls_fail(LS_NOT_FOUND, "the variable %s is no texture reference", name);
    return LS_OK;
}

static ls_status
find_twin(const textureReference *reference, struct ls_variable *twin)
{
    LS_LOCK(&lock);
    const struct extra *extra = find_extra(reference);
    if (extra && extra->module)
        return find_in_module(extra->module, extra->name, twin);
    LS_TRY(ls_hip_symbol(reference, twin));
    if (twin->size != sizeof *reference)
        return ls_fail(LS_INVALID_SYMBOL, "the variable is no texture reference");
    return LS_OK;
}

ls_status
ls_hipModuleGetTexRef(textureReference **reference, hipModule_t module, const char *name)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(name);
    struct ls_variable twin;
    LS_TRY(find_in_module(ls_handle_of(module), name, &twin));

    LS_LOCK(&lock);
    struct extra *extra = NULL;
    for (size_t i = 0; !extra && i < extras.count; i++) {
        struct extra *each = extras.items[i];
        if (each->module == ls_handle_of(module) && strcmp(each->name, name) == 0)
            extra = each;
    }
    if (!extra) {
        LS_TRY(add_extra(name, &extra));
        extra->reference = &extra->own;
        extra->module = ls_handle_of(module);
        extra->own = (textureReference){.readMode = hipReadModeNormalizedFloat,
                                        .format = HIP_AD_FORMAT_FLOAT,
                                        .numChannels = 1};
    }
    *reference = &extra->own;
    return LS_OK;
}

ls_status
ls_hipGetTextureReference(const textureReference **reference, const void *symbol)
{
    LS_REQUIRE(reference);
    struct ls_variable twin;
    LS_TRY(find_twin(symbol, &twin));
    *reference = symbol;
    return LS_OK;
}

/* Binding. */

static hipTextureDesc
sampler_of(const textureReference *reference)
{
    hipTextureDesc sampler = {.filterMode = reference->filterMode,
                              .readMode = reference->readMode,
                              .sRGB = reference->sRGB,
                              .normalizedCoords = reference->normalized,
                              .mipmapFilterMode = reference->mipmapFilterMode,
                              .mipmapLevelBias = reference->mipmapLevelBias,
                              .minMipmapLevelClamp = reference->minMipmapLevelClamp,
                              .maxMipmapLevelClamp = reference->maxMipmapLevelClamp};
    memcpy(sampler.addressMode, reference->addressMode, sizeof sampler.addressMode);
    ls_hipTexRefGetBorderColor(sampler.borderColor, reference);
    return sampler;
}

/* Kernels that were launched earlier keep the old object. */
static ls_status
install(const textureReference *reference, void *twin, hipTextureObject_t object)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    LS_TRY(ls_device_synchronize(device));
    if (reference->textureObject)
        ls_texture_destroy(reference->textureObject);
    ((textureReference *)reference)->textureObject = object;
    memcpy(twin, reference, sizeof *reference);
    return LS_OK;
}

/* A format with channels replaces that of an array. */
static ls_status
bind(const textureReference *reference, hipResourceDesc resource, struct ls_format format)
{
    LS_REQUIRE(reference);
    struct ls_variable twin;
    LS_TRY(find_twin(reference, &twin));
    struct ls_hip_texture texture = {resource, sampler_of(reference), .format = format};
    struct ls_view view = {format, .last_level = UINT32_MAX, .last_layer = UINT32_MAX};
    hipTextureObject_t object;
    LS_TRY(ls_hip_texture_create(&object, texture, format.channels ? &view : NULL));
    return install(reference, twin.address, object);
}

ls_status
ls_hipUnbindTexture(const textureReference *reference)
{
    LS_REQUIRE(reference);
    struct ls_variable twin;
    return reference->textureObject && find_twin(reference, &twin) == LS_OK
               ? install(reference, twin.address, NULL)
               : LS_OK;
}

/* A texture starts at an aligned address, so kernels must add `*offset` to their fetches. */
static ls_status
align(const void *pointer, size_t *offset, void **start, size_t *lead)
{
    *lead = (uintptr_t)pointer % LS_PITCH_ALIGNMENT;
    *start = (void *)((uintptr_t)pointer - *lead);
    if (offset)
        *offset = *lead;
    else if (*lead)
        return ls_fail(LS_INVALID_VALUE, "%p is not aligned, and the offset is NULL", pointer);
    return LS_OK;
}

/* A size beyond the allocation, such as the default, means all the rest of it. */
ls_status
ls_hipBindTexture(size_t *offset, const textureReference *reference, const void *pointer,
                  const hipChannelFormatDesc *channels, size_t size)
{
    LS_REQUIRE(channels);
    struct ls_allocation allocation;
    if (!ls_allocation_find(pointer, &allocation))
        return ls_fail(LS_INVALID_VALUE, "%p is in no allocation", pointer);
    hipResourceDesc resource = {hipResourceTypeLinear, .res.linear.desc = *channels};
    size_t lead, rest = (size_t)(allocation.base + allocation.size - (const char *)pointer);
    LS_TRY(align(pointer, offset, &resource.res.linear.devPtr, &lead));
    resource.res.linear.sizeInBytes = lead + ls_min(size, rest);
    return bind(reference, resource, (struct ls_format){0});
}

ls_status
ls_hipBindTexture2D(size_t *offset, const textureReference *reference, const void *pointer,
                    const hipChannelFormatDesc *channels, size_t width, size_t height, size_t pitch)
{
    LS_REQUIRE(channels);
    struct ls_format format = ls_hip_format(*channels);
    LS_TRY(ls_format_check(format));
    hipResourceDesc resource = {hipResourceTypePitch2D,
                                .res.pitch2D = {NULL, *channels, width, height, pitch}};
    size_t lead;
    LS_TRY(align(pointer, offset, &resource.res.pitch2D.devPtr, &lead));
    resource.res.pitch2D.width += width ? lead / ls_texel_bytes(format) : 0;
    return bind(reference, resource, (struct ls_format){0});
}

static ls_status
bind_as(const textureReference *reference, hipResourceDesc resource,
        const hipChannelFormatDesc *channels)
{
    LS_REQUIRE(channels);
    LS_TRY(ls_format_check(ls_hip_format(*channels)));
    return bind(reference, resource, ls_hip_format(*channels));
}

static hipResourceDesc
array_resource(hipArray_const_t array)
{
    return (hipResourceDesc){hipResourceTypeArray, .res.array = {(hipArray_t)array}};
}

static hipResourceDesc
mipmap_resource(hipMipmappedArray_const_t mipmap)
{
    return (hipResourceDesc){hipResourceTypeMipmappedArray,
                             .res.mipmap = {(hipMipmappedArray_t)mipmap}};
}

ls_status
ls_hipBindTextureToArray(const textureReference *reference, hipArray_const_t array,
                         const hipChannelFormatDesc *channels)
{
    return bind_as(reference, array_resource(array), channels);
}

ls_status
ls_hipBindTextureToMipmappedArray(const textureReference *reference,
                                  hipMipmappedArray_const_t mipmap,
                                  const hipChannelFormatDesc *channels)
{
    return bind_as(reference, mipmap_resource(mipmap), channels);
}

ls_status
ls_hipTexRefSetAddress(size_t *offset, textureReference *reference, hipDeviceptr_t pointer,
                       size_t bytes)
{
    LS_REQUIRE(reference);
    hipChannelFormatDesc channels = ls_hip_channels_of(
        ls_format_of_code(reference->format, (unsigned int)reference->numChannels));
    return ls_hipBindTexture(offset, reference, pointer, &channels, bytes);
}

ls_status
ls_hipTexRefSetAddress2D(textureReference *reference, const HIP_ARRAY_DESCRIPTOR *descriptor,
                         hipDeviceptr_t pointer, size_t pitch)
{
    LS_REQUIRE(descriptor);
    hipChannelFormatDesc channels =
        ls_hip_channels_of(ls_format_of_code(descriptor->Format, descriptor->NumChannels));
    return ls_hipBindTexture2D(NULL, reference, pointer, &channels, descriptor->Width,
                               descriptor->Height, pitch);
}

static ls_status
bind_overriding(textureReference *reference, hipResourceDesc resource, const struct ls_array *array,
                unsigned int flags)
{
    if (flags != HIP_TRSA_OVERRIDE_FORMAT)
        return ls_fail(LS_INVALID_VALUE, "the flags must be HIP_TRSA_OVERRIDE_FORMAT");
    LS_TRY(bind(reference, resource, (struct ls_format){0}));
    reference->format = ls_format_code(array->shape.format);
    reference->numChannels = (int)array->shape.format.channels;
    return LS_OK;
}

ls_status
ls_hipTexRefSetArray(textureReference *reference, hipArray_const_t array, unsigned int flags)
{
    LS_SCOPED struct ls_array *self = NULL;
    LS_TRY(ls_array_argument(array, &self));
    return bind_overriding(reference, array_resource(array), self, flags);
}

ls_status
ls_hipTexRefSetMipmappedArray(textureReference *reference, hipMipmappedArray *mipmap,
                              unsigned int flags)
{
    LS_SCOPED struct ls_array *self = NULL;
    if (ls_mipmap_acquire(mipmap, &self) != LS_OK)
        return LS_INVALID_VALUE;
    return bind_overriding(reference, mipmap_resource(mipmap), self, flags);
}

/* A setting also applies to what is already bound, unless that has since been freed. */
ls_status
ls_hip_reference_changed(const textureReference *reference)
{
    struct ls_hip_texture bound;
    if (reference->textureObject &&
        ls_hip_texture_describe(reference->textureObject, &bound) == LS_OK)
        (void)bind(reference, bound.resource, bound.format);
    return LS_OK;
}

static ls_status
store_border(const textureReference *reference, const float *color)
{
    LS_LOCK(&lock);
    struct extra *extra = find_extra(reference);
    if (!extra)
        LS_TRY(add_extra("", &extra));
    extra->reference = reference;
    memcpy(extra->border, color, sizeof extra->border);
    return LS_OK;
}

ls_status
ls_hipTexRefSetBorderColor(textureReference *reference, float *color)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(color);
    LS_TRY(store_border(reference, color));
    return ls_hip_reference_changed(reference);
}

ls_status
ls_hipTexRefGetBorderColor(float *color, const textureReference *reference)
{
    LS_REQUIRE(reference);
    LS_REQUIRE(color);
    LS_LOCK(&lock);
    const struct extra *extra = find_extra(reference);
    for (int i = 0; i < 4; i++)
        color[i] = extra ? extra->border[i] : 0;
    return LS_OK;
}
