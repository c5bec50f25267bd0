/* markup.h: writes text into HTML or XML. It needs only json.c and the C library, so tools build it
 * in. */
#ifndef LS_CORE_MARKUP_H
#define LS_CORE_MARKUP_H

#include <stdio.h>

/* Like fprintf, with these conversions: %s, whose text stays text whatever it holds; %z for a
 * size_t; %f for a double, to one decimal; and %%. */
void ls_markup(FILE *out, const char *format, ...);

#endif
