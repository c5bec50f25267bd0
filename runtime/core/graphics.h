/* graphics.h: OpenGL buffers and textures that kernels use.
 *
 * Each has a twin in device memory. Mapping copies OpenGL's contents there, and unmapping copies
 * them back, so both need the context to be current and both wait for the stream. */
#ifndef LS_GRAPHICS_H
#define LS_GRAPHICS_H

#include "runtime/core/graph.h"

/* The flags of a resource. All vendors use these values. The first two each save one of the two
 * copies, and the others are for textures. */
enum {
    LS_GRAPHICS_READ_ONLY = 1,
    LS_GRAPHICS_WRITE_ONLY = 2,
    LS_GRAPHICS_SURFACE = 4,
    LS_GRAPHICS_GATHER = 8,
};

ls_status ls_graphics_register_buffer(unsigned int buffer, unsigned int flags, ls_handle *handle);
ls_status ls_graphics_register_texture(unsigned int texture, unsigned int target,
                                       unsigned int flags, ls_handle *handle);
ls_status ls_graphics_unregister(ls_handle handle);

/* Fails as the look-up of any handle does. The other calls say LS_INVALID_VALUE. */
ls_status ls_graphics_check(ls_handle handle);

/* Replaces the first two flags, while the resource is not mapped. */
ls_status ls_graphics_set_access(ls_handle handle, unsigned int flags);

/* Maps or unmaps. If any resource is in that state already, none changes. */
ls_status ls_graphics_set_mapped(struct ls_handles resources, ls_handle stream, bool mapped);

ls_status ls_graphics_pointer(ls_handle handle, void **pointer, size_t *size);

ls_status ls_graphics_mipmap(ls_handle handle, void **mipmap);

/* The array has all the layers or faces of its level. */
ls_status ls_graphics_array(ls_handle handle, uint32_t level, void **array);

/* The array has one layer or face. */
ls_status ls_graphics_layer(ls_handle handle, uint32_t level, uint32_t layer, void **array);

#endif
