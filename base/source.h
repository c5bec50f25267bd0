/* source.h: places in the user's source, and their text, for reports. */
#ifndef LS_SOURCE_H
#define LS_SOURCE_H

#include <stdint.h>
#include <stdio.h>

/* A place in the user's source. Site 0 is "unknown". */
struct ls_site {
    const char *file, *folder; /* the name as the compiler was given it, and where that ran */
    uint32_t line, column;
};

enum { LS_SOURCE_PATH_SIZE = 4096 };

const char *ls_source_path(struct ls_site site, char path[LS_SOURCE_PATH_SIZE]);

/* The whole text, as text_file.h gives it, or NULL. Only a plain file is read: a program may have
 * been compiled from a pipe. */
char *ls_read_source(const char *path);

/* The line without its end, for the caller to free; NULL if it cannot be read. */
char *ls_source_line(struct ls_site site);
/* The numbered line, and a mark under the column; nothing if it cannot be read. */
void ls_print_source(FILE *out, struct ls_site site);

#endif
