/* markup.c: see markup.h. */
#include "runtime/core/markup.h"

#include "runtime/core/json.h"

#include <string.h>

static bool
is_forbidden(const char *text)
{
    return ((unsigned char)*text < ' ' && !strchr("\t\n\r", *text)) ||
           strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
}

void
ls_write_markup_text(FILE *out, const char *text)
{
    for (size_t length; *text; text += length ? length : 1) {
        length = ls_utf8_length(text);
        if (length == 0 || is_forbidden(text))
            fputs("\xef\xbf\xbd", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, length, out);
    }
}
