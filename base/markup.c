/* markup.c: see markup.h. */
#include "base/markup.h"

#include "base/json.h"

#include <stdarg.h>
#include <string.h>

/* XML has no way to write these, not even by number. */
static bool
is_forbidden(const char *text)
{
    return ((unsigned char)*text < ' ' && *text != '\t' && *text != '\n') ||
           strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
}

static void
write_escaped(FILE *out, const char *text)
{
    while (*text) {
        size_t length = ls_utf8_length(text);
        if (!length || is_forbidden(text))
            fputs("&#xfffd;", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
}

void
ls_markup(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            fputc(*format, out);
        else if (*++format == 's')
            write_escaped(out, va_arg(arguments, const char *));
        else if (*format == 'f')
            fprintf(out, "%.1f", va_arg(arguments, double));
        else if (*format == '%')
            fputc('%', out);
        else
            fprintf(out, "%zu", va_arg(arguments, size_t));
    }
    va_end(arguments);
}

void
ls_begin_page(FILE *out, const char *style)
{
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<style>\n:root { color-scheme: light dark }\n%s</style>\n",
            style);
}
