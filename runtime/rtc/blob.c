/* blob.c: bytes that grow at their end. */
#include "runtime/rtc/workspace.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void
ls_blob_clear(struct ls_blob *blob)
{
    free(blob->bytes);
    *blob = (struct ls_blob){0};
}

ls_status
ls_blob_append(struct ls_blob *blob, const void *bytes, size_t size)
{
    if (size == 0)
        return LS_OK;
    char *larger = size < SIZE_MAX / 2 ? realloc(blob->bytes, blob->size + size + 1) : NULL;
    if (!larger)
        return ls_fail_no_memory();
    memcpy(larger + blob->size, bytes, size);
    blob->bytes = larger;
    blob->size += size;
    larger[blob->size] = '\0';
    return LS_OK;
}

ls_status
ls_blob_print(struct ls_blob *blob, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return ls_fail_no_memory();
    ls_status status = ls_blob_append(blob, text, (size_t)length);
    free(text);
    return status;
}

ls_status
ls_blob_append_file(struct ls_blob *blob, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return ls_fail_system(LS_FILE_NOT_FOUND, "cannot open %s: %s", path, strerror(errno));
    char chunk[16384];
    ls_status status = LS_OK;
    while (status == LS_OK && !feof(file) && !ferror(file))
        status = ls_blob_append(blob, chunk, fread(chunk, 1, sizeof chunk, file));
    if (ferror(file))
        status = ls_fail(LS_FILE_NOT_FOUND, "cannot read %s", path);
    fclose(file);
    return status;
}
