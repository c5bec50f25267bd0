/* texture_reference.c: texture and surface references.
 *
 * A module's reference is a variable of 8 bytes that holds an object. Each change to a reference
 * that is bound makes a new object and stores it there. */
#include "runtime/core/list.h"
#include "runtime/core/memory_rules.h"
#include "runtime/core/module.h"
#include "runtime/driver/location.h"
#include "runtime/driver/texture.h"

struct reference {
    struct ls_object object;
    void **variable; /* NULL unless it is a module's */
    void *installed; /* the object */
    struct ls_cu_binding binding;
};

static const struct ls_class texture_class = {"texture reference", NULL};
static const struct ls_class surface_class = {"surface reference", NULL};

/* It guards the list, and all that changes in a reference. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list references; /* their handles keep them alive */

static ls_status
acquire(const void *handle, const struct ls_class *type, struct reference **self)
{
    return ls_handle_acquire(ls_handle_of(handle), type, self);
}

/* Destroying the old object waits for the kernels that may read it. They were launched while the
 * variable held it, so the variable changes only afterwards. */
static void
install(struct reference *self, void *object)
{
    if (self->installed)
        (self->object.type == &texture_class ? ls_texture_destroy
                                             : ls_surface_destroy)(self->installed);
    self->installed = object;
    if (self->variable)
        *self->variable = object;
}

/* The life of a reference. */

static ls_status
destroy(ls_handle handle)
{
    LS_SCOPED struct reference *self = NULL;
    if (ls_handle_acquire(handle, &surface_class, &self) != LS_OK)
        LS_TRY(ls_handle_acquire(handle, &texture_class, &self));
    LS_LOCK(&lock);
    self->variable = NULL;
    install(self, NULL);
    ls_list_remove(&references, self);
    return ls_handle_retire(handle, self->object.type);
}

/* With the lock held. */
static ls_status
create(const struct ls_class *type, void *variable, ls_handle owner, ls_handle *handle)
{
    LS_SCOPED struct reference *self = ls_object_create(type, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->variable = variable;
    self->binding = (struct ls_cu_binding){.format = CU_AD_FORMAT_FLOAT, .channels = 1};
    for (size_t i = 0; i < LS_COUNT_OF(self->binding.texture.sampler.addressMode); i++)
        self->binding.texture.sampler.addressMode[i] = CU_TR_ADDRESS_MODE_CLAMP;
    LS_TRY(ls_list_reserve(&references, 1));
    LS_TRY(ls_handle_publish(self, handle));
    ls_handle_set_owner(*handle, owner, destroy);
    return ls_list_append(&references, self);
}

static ls_status
find_in_module(const struct ls_class *type, CUmodule module, const char *name, ls_handle *handle)
{
    LS_REQUIRE(name);
    LS_SCOPED struct ls_module *owner = NULL;
    struct ls_device *device;
    struct ls_variable variable;
    LS_TRY(ls_module_acquire(ls_handle_of(module), &owner));
    LS_TRY(ls_device_current(&device));
    LS_TRY(ls_module_find_variable(owner, device, name, &variable));
    if (variable.size != sizeof(void *))
        return ls_fail(LS_NOT_FOUND, "the variable %s is no %s", name, type->name);

    LS_LOCK(&lock);
    for (size_t i = 0; i < references.count; i++) {
        const struct reference *each = references.items[i];
        if (each->variable == variable.address && each->object.type == type) {
            *handle = each->object.handle;
            return LS_OK;
        }
    }
    return create(type, variable.address, ls_handle_of(module), handle);
}

ls_status
ls_cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *name)
{
    LS_RETURN_HANDLE(reference, handle, find_in_module(&texture_class, module, name, &handle));
}

ls_status
ls_cuModuleGetSurfRef(CUsurfref *reference, CUmodule module, const char *name)
{
    LS_RETURN_HANDLE(reference, handle, find_in_module(&surface_class, module, name, &handle));
}

ls_status
ls_cuTexRefCreate(CUtexref *reference)
{
    LS_LOCK(&lock);
    LS_RETURN_HANDLE(reference, handle, create(&texture_class, NULL, ls_context_owner(), &handle));
}

ls_status
ls_cuTexRefDestroy(CUtexref reference)
{
    LS_SCOPED struct reference *self = NULL;
    LS_TRY(acquire(reference, &texture_class, &self));
    /* A module's reference ends only with its module. */
    return self->variable ? LS_OK : destroy(ls_handle_of(reference));
}

/* Reading and changing a texture's binding. */

ls_status
ls_cu_binding_get(CUtexref reference, struct ls_cu_binding *binding)
{
    LS_SCOPED struct reference *self = NULL;
    LS_TRY(acquire(reference, &texture_class, &self));
    LS_LOCK(&lock);
    *binding = self->binding;
    return LS_OK;
}

/* The reference's format is that of linear memory. It is also that of an array, if it can be. */
static ls_status
make_object(struct ls_cu_binding binding, void **object)
{
    CUDA_RESOURCE_DESC *resource = &binding.texture.resource;
    struct ls_format format;
    if (resource->resType == CU_RESOURCE_TYPE_LINEAR) {
        resource->res.linear.format = binding.format;
        resource->res.linear.numChannels = binding.channels;
    }

    LS_TRY(ls_cu_format(binding.format, binding.channels, &format));
    if (ls_cu_texture_create(binding.texture, format, object) == LS_OK)
        return LS_OK;
    return ls_cu_texture_create(binding.texture, (struct ls_format){0}, object);
}

ls_status
ls_cu_binding_set(CUtexref reference, const struct ls_cu_binding *binding, bool has_new_resource)
{
    LS_SCOPED struct reference *self = NULL;
    LS_TRY(acquire(reference, &texture_class, &self));
    void *object = NULL;
    ls_status status = binding->is_bound ? make_object(*binding, &object) : LS_OK;
    if (status != LS_OK && has_new_resource)
        return status;
    LS_LOCK(&lock);
    self->binding = *binding;
    install(self, object);
    return LS_OK;
}

static ls_status
bind(CUtexref reference, CUDA_RESOURCE_DESC resource, CUarray_format format, unsigned int channels)
{
    struct ls_cu_binding binding;
    LS_TRY(ls_cu_binding_get(reference, &binding));
    binding.texture.resource = resource;
    binding.is_bound = resource.resType != CU_RESOURCE_TYPE_LINEAR || resource.res.linear.devPtr;
    if (channels) {
        binding.format = format;
        binding.channels = channels;
    }
    return ls_cu_binding_set(reference, &binding, true);
}

/* A texture starts at an aligned address, so kernels must add `*offset` to their fetches. */
ls_status
ls_cuTexRefSetAddress_v2(size_t *offset, CUtexref reference, CUdeviceptr address, size_t bytes)
{
    size_t lead = address % ls_memory_rules()->texture_alignment;
    if (lead && !offset)
        return ls_fail(LS_INVALID_VALUE, "%#llx is not aligned, and the offset is NULL", address);
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_LINEAR,
                                   .res.linear = {address - lead, .sizeInBytes = bytes + lead}};
    LS_TRY(bind(reference, resource, 0, 0));
    if (offset)
        *offset = lead;
    return LS_OK;
}

ls_status
ls_cuTexRefSetAddress2D_v3(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *descriptor,
                           CUdeviceptr address, size_t pitch)
{
    LS_REQUIRE(descriptor);
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_PITCH2D,
                                   .res.pitch2D = {address, descriptor->Format,
                                                   descriptor->NumChannels, descriptor->Width,
                                                   descriptor->Height, pitch}};
    return bind(reference, resource, descriptor->Format, descriptor->NumChannels);
}

static ls_status
bind_array(CUtexref reference, CUresourcetype type, void *name, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, CU_TRSA_OVERRIDE_FORMAT));
    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY((type == CU_RESOURCE_TYPE_ARRAY ? ls_array_acquire : ls_mipmap_acquire)(name, &array));
    CUDA_RESOURCE_DESC resource = {type, .res.array = {name}};
    return bind(reference, resource, ls_cu_format_of(&array->shape),
                flags ? array->shape.format.channels : 0);
}

ls_status
ls_cuTexRefSetArray(CUtexref reference, CUarray array, unsigned int flags)
{
    return bind_array(reference, CU_RESOURCE_TYPE_ARRAY, array, flags);
}

ls_status
ls_cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap, unsigned int flags)
{
    return bind_array(reference, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, mipmap, flags);
}

/* Surfaces. */

ls_status
ls_cuSurfRefSetArray(CUsurfref reference, CUarray array, unsigned int flags)
{
    LS_SCOPED struct reference *self = NULL;
    LS_TRY(acquire(reference, &surface_class, &self));
    LS_SCOPED struct ls_array *texels = NULL;
    LS_TRY(ls_array_acquire(array, &texels));
    LS_TRY(ls_check_flags(flags, 0));
    if (!(texels->shape.flags & CUDA_ARRAY3D_SURFACE_LDST))
        return ls_fail(LS_INVALID_VALUE, "the array lacks the flag SURFACE_LDST");
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY, .res.array = {array}};
    CUsurfObject object;
    LS_TRY(ls_cuSurfObjectCreate(&object, &resource));
    LS_LOCK(&lock);
    self->binding = (struct ls_cu_binding){.texture.resource = resource, .is_bound = true};
    install(self, ls_cu_pointer(object));
    return LS_OK;
}

ls_status
ls_cuSurfRefGetArray(CUarray *array, CUsurfref reference)
{
    LS_REQUIRE(array);
    LS_SCOPED struct reference *self = NULL;
    LS_TRY(acquire(reference, &surface_class, &self));
    LS_LOCK(&lock);
    if (!self->binding.is_bound)
        return ls_fail(LS_INVALID_VALUE, "the reference is not bound");
    *array = self->binding.texture.resource.res.array.hArray;
    return LS_OK;
}
