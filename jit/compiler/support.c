/* support.c: see support.h. */
#include "jit/compiler/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int ls_connection = -1;

static _Noreturn void
send_reply(enum ls_jit_code code, const void *bytes, size_t size)
{
    static const char padding[8];
    uint64_t head[] = {code, size};
    bool sent = ls_send_all(ls_connection, head, sizeof head) &&
                ls_send_all(ls_connection, bytes, size) &&
                ls_send_all(ls_connection, padding, -size % 8);
    /* The reader waits for the end of the stream, not for our memory to be unmapped. */
    close(ls_connection);
    _exit(!sent);
}

void
ls_refuse(enum ls_jit_code code, const char *format, ...)
{
    char text[sizeof((struct ls_jit_error *)0)->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    send_reply(code, text, length);
}

static void *
must(void *memory)
{
    if (!memory)
        ls_refuse(LS_JIT_NO_MEMORY, "the compiler ran out of memory");
    return memory;
}

void
ls_reply(const struct ls_writer *result)
{
    send_reply(LS_JIT_OK, must(result->failed ? NULL : result->bytes), result->size);
}

void *
ls_allocate(size_t count, size_t size)
{
    return must(calloc(count ? count : 1, size));
}

char *
ls_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return must(length < 0 ? NULL : text);
}

void
ls_list_add(struct ls_list *list, void *item)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        list->items = must(realloc(list->items, list->capacity * sizeof *list->items));
    }
    list->items[list->count++] = item;
}

bool
ls_list_has(const struct ls_list *list, const void *item)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

static struct ls_map_slot *
find_slot(const struct ls_map *map, const void *key)
{
    size_t last = map->capacity - 1, i = ((uintptr_t)key * 0x9e3779b97f4a7c15u) >> 32 & last;
    while (map->slots[i].key && map->slots[i].key != key)
        i = (i + 1) & last;
    return &map->slots[i];
}

void *
ls_map_get(const struct ls_map *map, const void *key)
{
    return map->capacity ? find_slot(map, key)->value : NULL;
}

static void
grow(struct ls_map *map)
{
    struct ls_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = LS_NEW(struct ls_map_slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void
ls_map_put(struct ls_map *map, const void *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct ls_map_slot *slot = find_slot(map, key);
    map->count += !slot->key;
    *slot = (struct ls_map_slot){key, value};
}

bool
ls_map_mark(struct ls_map *map, const void *key)
{
    if (ls_map_get(map, key))
        return false;
    ls_map_put(map, key, (void *)key);
    return true;
}
