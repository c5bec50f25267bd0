/* program.c: see program.h. */
#include "base/program.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((weak)) int ls_failure_status = 1;

void
ls_die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "%s: error: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(ls_failure_status);
}

static void *
needed(void *memory)
{
    if (!memory)
        ls_die("out of memory");
    return memory;
}

char *
ls_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return needed(length < 0 ? NULL : text);
}

void *
ls_zeros(size_t count, size_t size)
{
    return needed(calloc(count ? count : 1, size));
}

void *
ls_grow(void *array, size_t count, size_t size)
{
    if (count == 0 || ls_is_power_of_two(count))
        array = needed(reallocarray(array, count ? 2 * count : 1, size));
    memset((char *)array + count * size, 0, size);
    return array;
}

char *
ls_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = NULL, piece[65536];
    FILE *copy = needed(open_memstream(&text, size));
    while (!feof(file) && !ferror(file))
        fwrite(piece, 1, fread(piece, 1, sizeof piece, file), copy);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    fclose(copy);
    if (!error)
        return text;
    free(text);
    errno = error;
    return NULL;
}

FILE *
ls_open_output(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        ls_die("cannot write %s: %s", path, strerror(errno));
    return file;
}

void
ls_close_output(FILE *file, const char *path)
{
    if (ferror(file) || fclose(file) != 0)
        ls_die("cannot write %s: %s", path, strerror(errno));
}

void
ls_check_writable(const char *path)
{
    bool existed = access(path, F_OK) == 0;
    fclose(ls_open_output(path, "ae"));
    if (!existed)
        unlink(path);
}
