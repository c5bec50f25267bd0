/* image_copy.c: copies an image from memory or from a file. */
#include "runtime/core/image_copy.h"

#include "base/mapped.h"
#include "jit/jit.h"
#include "runtime/core/region.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

ls_status
ls_image_copy(const void *image, size_t size, struct ls_image_copy *copy)
{
    LS_REQUIRE(image);
    if (size == 0) {
        image = ls_image_unwrap(image);
        size = ls_image_size(image);
    }
    if (!ls_is_mapped(image, size))
        return ls_fail(LS_INVALID_IMAGE, "the image claims %zu bytes, which it does not have",
                       size);
    *copy = (struct ls_image_copy){calloc(size + 1, 1), size};
    if (!copy->bytes)
        return ls_fail_no_memory();
    memcpy(copy->bytes, image, size);
    return LS_OK;
}

ls_status
ls_image_read(const char *path, struct ls_image_copy *copy)
{
    LS_REQUIRE(path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return ls_fail_system(LS_FILE_NOT_FOUND, "%s: %s", path, strerror(errno));

    struct stat about;
    bool is_file = fstat(fileno(file), &about) == 0 && S_ISREG(about.st_mode);
    size_t size = is_file ? (size_t)about.st_size : 0;
    char *image = is_file ? calloc(size + 1, 1) : NULL;
    bool complete = image && fread(image, 1, size, file) == size;
    fclose(file);
    if (complete) {
        *copy = (struct ls_image_copy){image, size};
        return LS_OK;
    }
    if (is_file && !image)
        return ls_fail_no_memory();
    free(image);
    return ls_fail(LS_FILE_NOT_FOUND, "%s is not a file that can be read", path);
}
