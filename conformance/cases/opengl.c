/* opengl.c: OpenGL's buffers and textures. The context has no window, so Mesa's software renderer
 * will do. EGL is loaded as the runtime loads it, and without it the cases are skipped. */
#include "conformance/support.h"

#include <hip/hip_gl_interop.h>

#include <dlfcn.h>
#include <stdlib.h>

enum {
    EGL_NONE = 0x3038,
    EGL_OPENGL_API = 0x30a2,
    EGL_PLATFORM_SURFACELESS_MESA = 0x31dd,
    GL_UNPACK_ROW_LENGTH = 0x0cf2,
    GL_TEXTURE_2D = 0x0de1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_RGBA = 0x1908,
    GL_RGBA8 = 0x8058,
    GL_TEXTURE_3D = 0x806f,
    GL_DYNAMIC_DRAW = 0x88e8,
};

static void *(*find)(const char *name);

/* A function of EGL or OpenGL, with its result and parameters. */
#define GL(result, name, ...) ((result (*)(__VA_ARGS__))find(#name))

static void
make_context(void)
{
    /* The sanitizers cannot see into Mesa's threads. */
    setenv("LP_NUM_THREADS", "0", 0);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library || !(find = dlsym(library, "eglGetProcAddress")))
        ls_case_skip("EGL is not installed");
    void *display = GL(void *, eglGetPlatformDisplay, unsigned, void *,
                       void *)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!GL(unsigned, eglInitialize, void *, int *, int *)(display, NULL, NULL))
        ls_case_skip("EGL has no display without a window");
    REQUIRE(GL(unsigned, eglBindAPI, unsigned)(EGL_OPENGL_API));
    void *context = GL(void *, eglCreateContext, void *, void *, void *, int *)(display, NULL, NULL,
                                                                                &(int){EGL_NONE});
    REQUIRE(
        GL(unsigned, eglMakeCurrent, void *, void *, void *, void *)(display, NULL, NULL, context));
}

CASE(opengl, a_buffer_is_device_memory_while_it_is_mapped, FROM_MANUAL)
{
    make_context();
    unsigned int count = 0;
    int device = -1;
    OK(hipGLGetDevices, &count, &device, 1, hipGLDeviceListAll);
    EXPECT(count == 1 && device == 0);
    INVALID(hipGLGetDevices, &count, &device, 0, hipGLDeviceListAll);

    int numbers[] = {1, 4}, *mapped = NULL;
    GLuint buffer;
    GL(void, glCreateBuffers, int, GLuint *)(1, &buffer);
    GL(void, glNamedBufferData, GLuint, size_t, void *, GLenum)(buffer, sizeof numbers, numbers,
                                                                GL_DYNAMIC_DRAW);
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
    GL(void, glGetNamedBufferSubData, GLuint, size_t, size_t, void *)(buffer, 0, size, numbers);
    EXPECT(size == sizeof numbers && numbers[0] == 1 && numbers[1] == 42);

    GIVES(hipErrorNotMapped, hipGraphicsUnmapResources, 1, &resource, NULL);
    GIVES(hipErrorNotMapped, hipGraphicsResourceGetMappedPointer, (void **)&mapped, &size,
          resource);
    OK(hipGraphicsUnregisterResource, resource);
    INVALID(hipGraphicsUnregisterResource, resource);
}

CASE(opengl, each_level_of_a_texture_is_an_array, FROM_MANUAL)
{
    make_context();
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
    GL(void, glGetTextureImage, GLuint, int, GLenum, GLenum, int,
       void *)(image, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof texels, texels);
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
