/* image_copy.h: the runtime's own copy of a code object that a program names. */
#ifndef LS_IMAGE_COPY_H
#define LS_IMAGE_COPY_H

#include "runtime/core/status.h"

#include <stddef.h>

/* The bytes come from malloc, and a NUL follows them. */
struct ls_image_copy {
    char *bytes;
    size_t size;
};

/* With a size of 0, the image tells its own. */
ls_status ls_image_copy(const void *image, size_t size, struct ls_image_copy *copy);
ls_status ls_image_read(const char *path, struct ls_image_copy *copy);

#endif
