/* graphics.c: OpenGL's buffers and textures. */
#include "runtime/core/graphics.h"
#include "runtime/core/opengl.h"
#include "runtime/hip/hip.h"

/* Every device can share with every context, and the current one renders the current frame. */
ls_status
ls_hipGLGetDevices(unsigned int *count, int *devices, unsigned int capacity, hipGLDeviceList list)
{
    LS_REQUIRE(count);
    LS_REQUIRE(devices);
    if (list == hipGLDeviceListNextFrame)
        return ls_fail(LS_NOT_SUPPORTED, "HIP does not support hipGLDeviceListNextFrame");
    if (capacity == 0 || (list != hipGLDeviceListAll && list != hipGLDeviceListCurrentFrame))
        return ls_fail(LS_INVALID_VALUE, "the list is unknown, or has no room");
    LS_TRY(ls_gl_check_context());
    int total;
    LS_TRY(ls_device_count(&total));
    *count = list == hipGLDeviceListAll ? (unsigned int)ls_min((size_t)total, capacity) : 1;
    for (unsigned int i = 0; i < *count; i++)
        devices[i] = (int)i;
    return list == hipGLDeviceListAll ? LS_OK : ls_hipGetDevice(devices);
}

ls_status
ls_hipGraphicsGLRegisterBuffer(hipGraphicsResource **resource, GLuint buffer, unsigned int flags)
{
    LS_RETURN_HANDLE(resource, handle, ls_graphics_register_buffer(buffer, flags, &handle));
}

ls_status
ls_hipGraphicsGLRegisterImage(hipGraphicsResource **resource, GLuint image, GLenum target,
                              unsigned int flags)
{
    LS_RETURN_HANDLE(resource, handle, ls_graphics_register_texture(image, target, flags, &handle));
}

ls_status
ls_hipGraphicsUnregisterResource(hipGraphicsResource_t resource)
{
    return ls_graphics_unregister(ls_handle_of(resource));
}

static ls_status
set_mapped(int count, hipGraphicsResource_t *resources, hipStream_t stream, bool mapped)
{
    struct ls_handles handles = {.items = (const ls_handle *)resources,
                                 .count = count > 0 ? (size_t)count : 0};
    return ls_graphics_set_mapped(handles, ls_hip_stream(stream), mapped);
}

ls_status
ls_hipGraphicsMapResources(int count, hipGraphicsResource_t *resources, hipStream_t stream)
{
    return set_mapped(count, resources, stream, true);
}

ls_status
ls_hipGraphicsUnmapResources(int count, hipGraphicsResource_t *resources, hipStream_t stream)
{
    return set_mapped(count, resources, stream, false);
}

ls_status
ls_hipGraphicsResourceGetMappedPointer(void **pointer, size_t *size, hipGraphicsResource_t resource)
{
    return ls_graphics_pointer(ls_handle_of(resource), pointer, size);
}

ls_status
ls_hipGraphicsSubResourceGetMappedArray(hipArray_t *array, hipGraphicsResource_t resource,
                                        unsigned int index, unsigned int level)
{
    if (index != 0)
        return ls_fail(LS_INVALID_VALUE, "as in AMD's runtime, index 0 has all the layers");
    return ls_graphics_array(ls_handle_of(resource), level, (void **)array);
}
