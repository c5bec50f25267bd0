/* text_file.h: reads a file that a person may have written, or saved again on another system. */
#ifndef LS_TEXT_FILE_H
#define LS_TEXT_FILE_H

#include <stddef.h>

enum { LS_TEXT_MAX_BYTES = 256 << 20 };

/* The text, from malloc, with no byte-order mark and with "\n" for each line end. On failure it
 * is NULL, and `*problem` is the cause, to follow the file's name and a colon. */
char *ls_read_text_file(const char *path, const char **problem);

#endif
