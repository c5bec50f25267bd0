/* json.h: writes JSON to a stream.
 *
 *     struct ls_json json = {.out = stdout, .lines = 1};
 *     ls_json_open(&json, NULL, '{');
 *     ls_json_integer(&json, "version", 1);
 *     ls_json_close(&json, '}');
 *
 * A key is NULL in an array and at the top. Errors are left in the stream. */
#ifndef LS_JSON_H
#define LS_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct ls_json {
    FILE *out;
    int lines; /* down to this depth, each element has a line of its own */
    int depth;
    bool has_elements;
};

void ls_json_open(struct ls_json *json, const char *key, char bracket);
void ls_json_close(struct ls_json *json, char bracket);

/* Any bytes will do: those that are not UTF-8 become U+FFFD. NULL is null. */
void ls_json_string(struct ls_json *json, const char *key, const char *text);
void ls_json_integer(struct ls_json *json, const char *key, long long value);
/* Six digits. What is not finite is null. */
void ls_json_number(struct ls_json *json, const char *key, double value);
void ls_json_boolean(struct ls_json *json, const char *key, bool value);
/* An index or a size in x, y and z. */
void ls_json_triple(struct ls_json *json, const char *key, const uint32_t triple[3]);

/* The bytes in the character that begins the text, or 0 if that is not UTF-8. */
size_t ls_utf8_length(const char *text);

#endif
