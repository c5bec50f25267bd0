/* text_file.c: see text_file.h. */
#include "base/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MARK[] = "\xef\xbb\xbf";

_Static_assert(LS_TEXT_MAX_BYTES >> 20 == 256, "the message names the limit");

/* A pipe has no size to ask for, and may have no end. Returns the problem, or NULL. */
static const char *
copy_text(FILE *from, FILE *to)
{
    char piece[16384];
    for (size_t total = 0; !feof(from);) {
        size_t size = fread(piece, 1, sizeof piece, from);
        if (ferror(from) || fwrite(piece, 1, size, to) != size)
            return strerror(errno);
        if (memchr(piece, '\0', size))
            return "it has zero bytes, as UTF-16 and binary files do; save it as UTF-8";
        if ((total += size) > LS_TEXT_MAX_BYTES)
            return "it is longer than the limit of 256 MiB";
    }
    return NULL;
}

static void
normalize(char *text)
{
    const char *from = strncmp(text, MARK, strlen(MARK)) == 0 ? text + strlen(MARK) : text;
    for (; *from; from++)
        if (*from != '\r')
            *text++ = *from;
        else if (from[1] != '\n')
            *text++ = '\n';
    *text = '\0';
}

char *
ls_read_text_file(const char *path, const char **problem)
{
    char *text = NULL;
    size_t size;
    FILE *file = fopen(path, "re"), *copy = file ? open_memstream(&text, &size) : NULL;
    *problem = copy ? copy_text(file, copy) : strerror(errno);
    if (file)
        fclose(file);
    if (copy && (fclose(copy) != 0 || !text))
        *problem = strerror(ENOMEM);
    if (*problem || !text) {
        free(text);
        return NULL;
    }
    normalize(text);
    return text;
}
