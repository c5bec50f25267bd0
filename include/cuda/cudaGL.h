/* cudaGL.h: sharing OpenGL buffers and images with kernels. cuda.h declares the functions. */
#ifndef LS_CUDA_GL_H
#define LS_CUDA_GL_H

#include "cuda.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#else
typedef unsigned int GLuint;
typedef unsigned int GLenum;
#endif

#endif
