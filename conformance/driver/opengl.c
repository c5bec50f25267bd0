/* opengl.c: OpenGL's buffers and textures. */
#include "conformance/driver/buffers.h"
#include "conformance/outside.h"

CASE(opengl, a_buffer_is_device_memory_while_it_is_mapped, FROM_MANUAL)
{
    int numbers[] = {1, 4};
    make_gl_context();
    begin();
    unsigned int name = new_gl_buffer(numbers, sizeof numbers);
    CUgraphicsResource resource = NULL;
    CUdeviceptr mapped = 0;
    size_t size = 0;
    INVALID(cuGraphicsGLRegisterBuffer, &resource, name, 3);
    OK(cuGraphicsGLRegisterBuffer, &resource, name, CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY);
    OK(cuGraphicsResourceSetMapFlags_v2, resource, CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE);
    OK(cuGraphicsMapResources, 1, &resource, NULL);
    GIVES(CUDA_ERROR_ALREADY_MAPPED, cuGraphicsMapResources, 1, &resource, NULL);
    GIVES(CUDA_ERROR_ALREADY_MAPPED, cuGraphicsResourceSetMapFlags_v2, resource, 0);
    GIVES(CUDA_ERROR_NOT_MAPPED_AS_ARRAY, cuGraphicsSubResourceGetMappedArray, &(CUarray){0},
          resource, 0, 0);
    OK(cuGraphicsResourceGetMappedPointer_v2, &mapped, &size, resource);
    append_digit(mapped + sizeof(int), 2, shared_stream());
    OK(cuGraphicsUnmapResources, 1, &resource, shared_stream());
    read_gl_buffer(name, numbers, sizeof numbers);
    EXPECT(size == sizeof numbers && numbers[0] == 1 && numbers[1] == 42);
    GIVES(CUDA_ERROR_NOT_MAPPED, cuGraphicsUnmapResources, 1, &resource, NULL);
    OK(cuGraphicsUnregisterResource, resource);
}

CASE(opengl, each_layer_of_a_texture_is_an_array, FROM_MANUAL)
{
    uint32_t texels[] = {1, 2, 3, 4}, texel = 0;
    unsigned int name;
    make_gl_context();
    begin();
    GL(void, glCreateTextures, unsigned, int, unsigned *)(GL_TEXTURE_2D_ARRAY, 1, &name);
    GL(void, glTextureStorage3D, unsigned, int, unsigned, int, int, int)(name, 1, GL_RGBA8, 2, 1,
                                                                         2);
    GL(void, glTextureSubImage3D, unsigned, int, int, int, int, int, int, int, unsigned, unsigned,
       void *)(name, 0, 0, 0, 0, 2, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);

    CUgraphicsResource resource = NULL;
    CUmipmappedArray mipmap = NULL;
    CUarray layer = NULL, level = NULL;
    CUDA_ARRAY3D_DESCRIPTOR shape = {0};
    INVALID(cuGraphicsGLRegisterImage, &resource, name, GL_TEXTURE_2D_ARRAY, 3);
    OK(cuGraphicsGLRegisterImage, &resource, name, GL_TEXTURE_2D_ARRAY, 0);
    GIVES(CUDA_ERROR_NOT_MAPPED, cuGraphicsResourceGetMappedMipmappedArray, &mipmap, resource);
    OK(cuGraphicsMapResources, 1, &resource, NULL);
    OK(cuGraphicsResourceGetMappedMipmappedArray, &mipmap, resource);
    OK(cuMipmappedArrayGetLevel, &level, mipmap, 0);
    OK(cuArray3DGetDescriptor_v2, &shape, level);
    INVALID(cuGraphicsSubResourceGetMappedArray, &layer, resource, 2, 0);
    OK(cuGraphicsSubResourceGetMappedArray, &layer, resource, 1, 0);
    OK(cuMemcpyAtoH_v2, &texel, layer, 0, sizeof texel);
    OK(cuMemcpyHtoA_v2, layer, sizeof texel, &(uint32_t){0xff00ff80}, sizeof texel);
    OK(cuGraphicsUnmapResources, 1, &resource, NULL);
    read_gl_texture(name, 0, texels, sizeof texels);
    EXPECT(shape.Depth == 2 && texel == 3 && texels[1] == 2 && texels[3] == 0xff00ff80);
    OK(cuGraphicsUnregisterResource, resource);
}

CASE(opengl, a_context_has_devices, FROM_MANUAL | ONLY_CUDA)
{
    unsigned int count = 0;
    CUdevice device = -1;
    make_gl_context();
    begin();
    OK(cuGLGetDevices_v2, &count, &device, 1, CU_GL_DEVICE_LIST_CURRENT_FRAME);
    EXPECT(count == 1 && device == 0);
    INVALID(cuGLGetDevices_v2, &count, &device, 1, (CUGLDeviceList)4);
}

CASE(graphics, refuses_null_resources, FROM_HARDWARE)
{
    CUgraphicsResource none = NULL;
    begin();
    INVALID(cuGraphicsMapResources, 0, &none, NULL);
    INVALID(cuGraphicsMapResources, 1, NULL, NULL);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuGraphicsMapResources, 1, &none, NULL);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuGraphicsUnregisterResource, none);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuGraphicsResourceSetMapFlags_v2, none, 0);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuGraphicsResourceGetMappedPointer_v2, &(CUdeviceptr){0},
          &(size_t){0}, none);
}
