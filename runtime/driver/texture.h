/* texture.h: what texture objects, references and their settings share. */
#ifndef LS_DRIVER_TEXTURE_H
#define LS_DRIVER_TEXTURE_H

#include "runtime/core/texture.h"
#include "runtime/driver/array.h"

enum {
    LS_CU_TEXTURE_FLAGS = 0x7f, /* some of these mean nothing, but are accepted */
};

/* An object as the program describes it. The view is zero if there is none. */
struct ls_cu_texture {
    CUDA_RESOURCE_DESC resource;
    CUDA_TEXTURE_DESC sampler;
    CUDA_RESOURCE_VIEW_DESC view;
};

/* A format with channels replaces that of an array that has no view. */
ls_status ls_cu_texture_create(struct ls_cu_texture texture, struct ls_format format,
                               void **object);

/* What a texture reference reads, and how. */
struct ls_cu_binding {
    struct ls_cu_texture texture;
    bool is_bound;
    CUarray_format format;
    unsigned int channels;
};

ls_status ls_cu_binding_get(CUtexref reference, struct ls_cu_binding *binding);

/* Only a new resource can be refused. The old one may have been freed since it was bound. */
ls_status ls_cu_binding_set(CUtexref reference, const struct ls_cu_binding *binding,
                            bool has_new_resource);

#endif
