/* graphics.h: OpenGL buffers and textures that kernels use.
 *
 * Each has a twin in device memory. Mapping copies OpenGL's contents there, and unmapping copies
 * them back, so both need the context to be current and both wait for the stream. */
#ifndef LS_GRAPHICS_H
#define LS_GRAPHICS_H

#include "runtime/core/graph.h"

/* Each saves one of the two copies. */
struct ls_graphics_use {
    bool read_only, write_only;
    uint32_t array_flags; /* the vendor's, for the arrays of a texture */
};

ls_status ls_graphics_register_buffer(unsigned int buffer, struct ls_graphics_use use,
                                      ls_handle *handle);
ls_status ls_graphics_register_texture(unsigned int texture, unsigned int target,
                                       struct ls_graphics_use use, ls_handle *handle);
ls_status ls_graphics_unregister(ls_handle handle);

/* Maps or unmaps. If any resource is in that state already, none changes. */
ls_status ls_graphics_set_mapped(struct ls_handles resources, ls_handle stream, bool mapped);

ls_status ls_graphics_pointer(ls_handle handle, void **pointer, size_t *size);

/* The array has all the layers or faces of its level. */
ls_status ls_graphics_array(ls_handle handle, uint32_t level, void **array);

#endif
