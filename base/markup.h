/* markup.h: writes text into HTML or XML. */
#ifndef LS_MARKUP_H
#define LS_MARKUP_H

#include <stdio.h>

/* Like fprintf, with these conversions: %s, whose text stays text whatever it holds; %z for a
 * size_t; %f for a double, to one decimal; and %%. */
void ls_markup(FILE *out, const char *format, ...);

/* Begins an HTML page that has no script and fetches nothing, and whose policy forbids both. The
 * title and the body follow. */
void ls_begin_page(FILE *out, const char *style);

#endif
