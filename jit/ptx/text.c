/* text.c: see text.h. */
#include "jit/ptx/text.h"

#include <string.h>

const char *
ls_ptx_skip_mark(const char *text, const char *end)
{
    return end - text >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

const char *
ls_ptx_skip_blanks(const char *text, const char *end)
{
    while (text < end) {
        bool slash = *text == '/' && end - text >= 2;
        if (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
            text++;
        } else if (slash && text[1] == '/') {
            while (text < end && *text != '\n' && *text != '\r')
                text++;
        } else if (slash && text[1] == '*') {
            const char *close = memmem(text + 2, (size_t)(end - text - 2), "*/", 2);
            if (!close)
                break;
            text = close + 2;
        } else {
            break;
        }
    }
    return text;
}

bool
ls_is_ptx(const char *text, size_t size)
{
    const char *end = text + size, *first = ls_ptx_skip_blanks(ls_ptx_skip_mark(text, end), end);
    return first < end && (*first == '.' || *first == '/' || *first == LS_PTX_INPUT_MARK);
}
