/* outside.h: what cases of any API need from outside it: a partner's messages, shared files and
 * OpenGL. A helper that fails ends the case. */
#ifndef LS_CONFORMANCE_OUTSIDE_H
#define LS_CONFORMANCE_OUTSIDE_H

#include "conformance/case.h"

/* Messages to and from a partner. A file descriptor of -1 is none. */
void send_message(int socket, const void *bytes, size_t size, int file);
int receive_message(int socket, void *bytes, size_t size);

enum { FILE_BYTES = 8192 };

/* Returns the other side's view of a new file. */
void *new_file(int *file);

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
    GL_TEXTURE_2D_ARRAY = 0x8c1a,
};

/* The context has no window, so Mesa's software renderer will do. EGL is loaded as the runtime
 * loads it, and without it the case is skipped. */
void make_gl_context(void);

/* A function of EGL or OpenGL, with its result and parameters. */
#define GL(result, name, ...) ((result (*)(__VA_ARGS__))find_gl_function(#name))
extern void *(*find_gl_function)(const char *name);

unsigned int new_gl_buffer(const void *bytes, size_t size);
void read_gl_buffer(unsigned int buffer, void *bytes, size_t size);

/* A level's texels, as four bytes each. */
void read_gl_texture(unsigned int texture, int level, void *bytes, size_t size);

#endif
