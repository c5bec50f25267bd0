/* graphics.c: OpenGL's buffers and textures. */
#include "runtime/core/graphics.h"
#include "runtime/core/opengl.h"
#include "runtime/driver/location.h"

/* Every device can share with every context, and the first one renders every frame. */
ls_status
ls_cuGLGetDevices_v2(unsigned int *count, CUdevice *devices, unsigned int capacity,
                     CUGLDeviceList list)
{
    LS_REQUIRE(count);
    if (capacity)
        LS_REQUIRE(devices);
    if (list < CU_GL_DEVICE_LIST_ALL || list > CU_GL_DEVICE_LIST_NEXT_FRAME)
        return ls_fail(LS_INVALID_VALUE, "%d is no list of devices", (int)list);
    LS_TRY(ls_gl_check_context());
    int total;
    LS_TRY(ls_device_count(&total));
    *count = list == CU_GL_DEVICE_LIST_ALL ? (unsigned int)total : 1;
    for (unsigned int i = 0; i < *count && i < capacity; i++)
        devices[i] = (CUdevice)i;
    return LS_OK;
}

static ls_status
adopt(ls_status registered, const ls_handle *handle)
{
    if (registered == LS_OK)
        ls_context_adopt(*handle, ls_graphics_unregister);
    return registered;
}

ls_status
ls_cuGraphicsGLRegisterBuffer(CUgraphicsResource *resource, unsigned int buffer, unsigned int flags)
{
    LS_RETURN_HANDLE(resource, handle,
                     adopt(ls_graphics_register_buffer(buffer, flags, &handle), &handle));
}

ls_status
ls_cuGraphicsGLRegisterImage(CUgraphicsResource *resource, unsigned int image, unsigned int target,
                             unsigned int flags)
{
    LS_RETURN_HANDLE(resource, handle,
                     adopt(ls_graphics_register_texture(image, target, flags, &handle), &handle));
}

ls_status
ls_cuGraphicsUnregisterResource(CUgraphicsResource resource)
{
    LS_TRY(ls_graphics_check(ls_handle_of(resource)));
    return ls_graphics_unregister(ls_handle_of(resource));
}

ls_status
ls_cuGraphicsResourceSetMapFlags_v2(CUgraphicsResource resource, unsigned int flags)
{
    LS_TRY(ls_graphics_check(ls_handle_of(resource)));
    return ls_graphics_set_access(ls_handle_of(resource), flags);
}

static ls_status
set_mapped(unsigned int count, CUgraphicsResource *resources, CUstream stream, bool mapped)
{
    LS_REQUIRE(resources);
    for (unsigned int i = 0; i < count; i++)
        LS_TRY(ls_graphics_check(ls_handle_of(resources[i])));
    struct ls_handles handles = {(const ls_handle *)resources, .count = count};
    return ls_graphics_set_mapped(handles, ls_cu_stream(stream), mapped);
}

ls_status
ls_cuGraphicsMapResources(unsigned int count, CUgraphicsResource *resources, CUstream stream)
{
    return set_mapped(count, resources, stream, true);
}

ls_status
ls_cuGraphicsUnmapResources(unsigned int count, CUgraphicsResource *resources, CUstream stream)
{
    return set_mapped(count, resources, stream, false);
}

ls_status
ls_cuGraphicsResourceGetMappedPointer_v2(CUdeviceptr *address, size_t *size,
                                         CUgraphicsResource resource)
{
    void *pointer;
    LS_TRY(ls_graphics_check(ls_handle_of(resource)));
    LS_TRY(ls_graphics_pointer(ls_handle_of(resource), &pointer, size));
    if (address)
        *address = (uintptr_t)pointer;
    return LS_OK;
}

ls_status
ls_cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource resource,
                                       unsigned int layer, unsigned int level)
{
    LS_TRY(ls_graphics_check(ls_handle_of(resource)));
    return ls_graphics_layer(ls_handle_of(resource), level, layer, (void **)array);
}

ls_status
ls_cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray *mipmap, CUgraphicsResource resource)
{
    LS_TRY(ls_graphics_check(ls_handle_of(resource)));
    return ls_graphics_mipmap(ls_handle_of(resource), (void **)mipmap);
}
