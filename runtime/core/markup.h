/* markup.h: writes text into HTML or XML. It needs only json.c and the C library, so tools build it
 * in. */
#ifndef LS_CORE_MARKUP_H
#define LS_CORE_MARKUP_H

#include <stdio.h>

/* For an element or a quoted attribute. Any bytes will do: those that are not UTF-8, and the
 * characters that XML forbids, become U+FFFD. */
void ls_write_markup_text(FILE *out, const char *text);

#endif
