/* hip_gl_interop.h: sharing OpenGL buffers and images with kernels. */
#ifndef LS_HIP_GL_INTEROP_H
#define LS_HIP_GL_INTEROP_H

#include <hip/hip_runtime_api.h>

LS_HIP_BEGIN_C

/* As in GL/gl.h, which a program need not include. */
typedef unsigned int GLuint;
typedef unsigned int GLenum;

typedef enum hipGLDeviceList {
    hipGLDeviceListAll = 1,
    hipGLDeviceListCurrentFrame = 2,
    hipGLDeviceListNextFrame = 3,
} hipGLDeviceList;

hipError_t hipGLGetDevices(unsigned int *count, int *devices, unsigned int capacity,
                           hipGLDeviceList device_list);
hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource **resource, GLuint buffer,
                                       unsigned int flags);
hipError_t hipGraphicsGLRegisterImage(hipGraphicsResource **resource, GLuint image, GLenum target,
                                      unsigned int flags);

LS_HIP_END_C

#endif
