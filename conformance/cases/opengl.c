/* opengl.c: OpenGL's buffers and textures. */
#include "conformance/outside.h"
#include "conformance/support.h"

#include <hip/hip_gl_interop.h>

CASE(opengl, a_buffer_is_device_memory_while_it_is_mapped, FROM_MANUAL)
{
    make_gl_context();
    unsigned int count = 0;
    int device = -1;
    OK(hipGLGetDevices, &count, &device, 1, hipGLDeviceListAll);
    EXPECT(count == 1 && device == 0);
    INVALID(hipGLGetDevices, &count, &device, 0, hipGLDeviceListAll);

    int numbers[] = {1, 4}, *mapped = NULL;
    GLuint buffer = new_gl_buffer(numbers, sizeof numbers);
    hipGraphicsResource_t resource;
    size_t size = 0;
    GIVES(hipErrorInvalidHandle, hipGraphicsGLRegisterBuffer, &resource, buffer + 1, 0);
    OK(hipGraphicsGLRegisterBuffer, &resource, buffer, 0);
    OK(hipGraphicsMapResources, 1, &resource, NULL);
    GIVES(hipErrorAlreadyMapped, hipGraphicsMapResources, 1, &resource, NULL);
    GIVES(hipErrorNotMappedAsArray, hipGraphicsSubResourceGetMappedArray, &(hipArray_t){0},
          resource, 0, 0);
    OK(hipGraphicsResourceGetMappedPointer, (void **)&mapped, &size, resource);
    hipStream_t stream = new_stream(hipStreamDefault);
    append_digit(mapped + 1, 2, stream);
    OK(hipGraphicsUnmapResources, 1, &resource, stream);
    read_gl_buffer(buffer, numbers, sizeof numbers);
    EXPECT(size == sizeof numbers && numbers[0] == 1 && numbers[1] == 42);

    GIVES(hipErrorNotMapped, hipGraphicsUnmapResources, 1, &resource, NULL);
    GIVES(hipErrorNotMapped, hipGraphicsResourceGetMappedPointer, (void **)&mapped, &size,
          resource);
    OK(hipGraphicsUnregisterResource, resource);
    INVALID(hipGraphicsUnregisterResource, resource);
}

CASE(opengl, each_level_of_a_texture_is_an_array, FROM_MANUAL)
{
    make_gl_context();
    uint32_t texels[] = {1, 2, 3, 4}, texel = 0;
    GLuint image;
    GL(void, glCreateTextures, GLenum, int, GLuint *)(GL_TEXTURE_2D, 1, &image);
    GL(void, glTextureStorage2D, GLuint, int, GLenum, int, int)(image, 2, GL_RGBA8, 4, 4);
    GL(void, glTextureSubImage2D, GLuint, int, int, int, int, int, GLenum, GLenum,
       void *)(image, 1, 0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    GL(void, glPixelStorei, GLenum, int)(GL_UNPACK_ROW_LENGTH, 9);

    hipGraphicsResource_t resource;
    hipArray_t array;
    INVALID(hipGraphicsGLRegisterImage, &resource, image, GL_TEXTURE_3D, 0);
    OK(hipGraphicsGLRegisterImage, &resource, image, GL_TEXTURE_2D, 0);
    OK(hipGraphicsMapResources, 1, &resource, NULL);
    OK(hipGraphicsSubResourceGetMappedArray, &array, resource, 0, 1);
    OK(hipMemcpy2DFromArray, &texel, 4, array, 0, 1, 4, 1, hipMemcpyDeviceToHost);
    OK(hipMemcpy2DToArray, array, 4, 1, &(uint32_t){0xff00ff80}, 4, 4, 1, hipMemcpyHostToDevice);
    OK(hipGraphicsUnmapResources, 1, &resource, NULL);

    int row_length = 0;
    read_gl_texture(image, 1, texels, sizeof texels);
    GL(void, glGetIntegerv, GLenum, int *)(GL_UNPACK_ROW_LENGTH, &row_length);
    EXPECT(texel == 3 && texels[2] == 3 && texels[3] == 0xff00ff80);
    EXPECT(row_length == 9 && GL(GLenum, glGetError, void)() == 0);
    OK(hipGraphicsUnregisterResource, resource);
}

CASE(opengl, needs_a_current_context, OUR_CHOICE)
{
    GIVES(hipErrorInvalidGraphicsContext, hipGraphicsGLRegisterBuffer, &(hipGraphicsResource_t){0},
          1, 0);
}
