/* opengl.h: reads and writes the buffers and textures of the calling thread's OpenGL context, and
 * leaves its state as it was. It needs direct state access, which OpenGL 4.5 has. EGL is loaded at
 * the first call; where libglvnd provides it, contexts of GLX work too. */
#ifndef LS_OPENGL_H
#define LS_OPENGL_H

#include "runtime/core/array.h"

/* The other functions may be called only after this one has succeeded on the thread. */
ls_status ls_gl_check_context(void);

enum ls_gl_direction { LS_FROM_GL, LS_TO_GL };

ls_status ls_gl_buffer_size(unsigned int buffer, size_t *size);
void ls_gl_copy_buffer(unsigned int buffer, void *bytes, size_t size,
                       enum ls_gl_direction direction);

struct ls_gl_texture {
    unsigned int name, target;
    struct ls_array_shape shape;
    uint32_t level_count;
    bool integer; /* its channels are not normalized */
};

/* Fills in the rest from the name and the target. */
ls_status ls_gl_describe_texture(struct ls_gl_texture *texture);
void ls_gl_copy_level(const struct ls_gl_texture *texture, uint32_t index,
                      struct ls_image_level level, enum ls_gl_direction direction);

#endif
