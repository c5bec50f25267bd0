/* source.h: the text of a place in the user's source, for reports. */
#ifndef LS_SOURCE_H
#define LS_SOURCE_H

#include "jit/code.h"

#include <stdio.h>

/* The line without its end, for the caller to free; NULL if it cannot be read. */
char *ls_source_line(struct ls_site site);
/* The numbered line, and a mark under the column; nothing if it cannot be read. */
void ls_print_source(FILE *out, struct ls_site site);

#endif
