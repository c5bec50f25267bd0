/* cuda_gl_interop.h: sharing OpenGL's buffers and textures with kernels. */
#ifndef LS_CUDA_GL_INTEROP_H
#define LS_CUDA_GL_INTEROP_H

#include "cuda_runtime_api.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

#endif
