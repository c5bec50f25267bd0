/* json.c: writes JSON to a stream. */
#include "base/json.h"

#include <math.h>
#include <string.h>

size_t
ls_utf8_length(const char *text)
{
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned first = (unsigned char)*text;
    if (first < 0x80)
        return 1;
    if (first < 0xc0 || first >= 0xf8)
        return 0;
    size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    unsigned code = first & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

static void
write_text(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) {
        size_t length = ls_utf8_length(text);
        if (!length)
            fputs("\\ufffd", out);
        else if (*text == '"' || *text == '\\')
            fprintf(out, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            fprintf(out, "\\u%04x", *text);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
    fputc('"', out);
}

static void
begin_element(struct ls_json *json, const char *key)
{
    if (json->has_elements)
        fputc(',', json->out);
    if (json->depth && json->depth <= json->lines)
        fprintf(json->out, "\n%*s", json->depth, "");
    json->has_elements = true;
    if (key) {
        write_text(json->out, key);
        fputc(':', json->out);
    }
}

void
ls_json_open(struct ls_json *json, const char *key, char bracket)
{
    begin_element(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->has_elements = false;
}

void
ls_json_close(struct ls_json *json, char bracket)
{
    if (json->depth-- <= json->lines && json->has_elements)
        fprintf(json->out, "\n%*s", json->depth, "");
    fputc(bracket, json->out);
    json->has_elements = json->depth > 0;
    if (!json->depth)
        fputc('\n', json->out);
}

void
ls_json_string(struct ls_json *json, const char *key, const char *text)
{
    begin_element(json, key);
    if (text)
        write_text(json->out, text);
    else
        fputs("null", json->out);
}

void
ls_json_integer(struct ls_json *json, const char *key, long long value)
{
    begin_element(json, key);
    fprintf(json->out, "%lld", value);
}

void
ls_json_number(struct ls_json *json, const char *key, double value)
{
    char text[32] = "null";
    if (isfinite(value))
        snprintf(text, sizeof text, "%g", value);
    /* The program's locale may have a decimal comma. */
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    begin_element(json, key);
    fputs(text, json->out);
}

void
ls_json_boolean(struct ls_json *json, const char *key, bool value)
{
    begin_element(json, key);
    fputs(value ? "true" : "false", json->out);
}

void
ls_json_triple(struct ls_json *json, const char *key, const uint32_t triple[3])
{
    ls_json_open(json, key, '[');
    for (int axis = 0; axis < 3; axis++)
        ls_json_integer(json, NULL, triple[axis]);
    ls_json_close(json, ']');
}
