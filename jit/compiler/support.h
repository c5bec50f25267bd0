/* support.h: memory, containers and failure in the compiler process.
 *
 * A process serves one request and ends. So nothing is freed, allocation cannot fail, and an
 * error leaves at once, from any depth. */
#ifndef LS_SUPPORT_H
#define LS_SUPPORT_H

#include "base/util.h"
#include "jit/load/protocol.h"
#include "jit/load/wire.h"

/* Where replies go. */
extern int ls_connection;

_Noreturn void ls_reply(const struct ls_writer *result);
_Noreturn __attribute__((format(printf, 2, 3))) void ls_refuse(enum ls_jit_code code,
                                                               const char *format, ...);

/* Zeroed memory. */
void *ls_allocate(size_t count, size_t size);
#define LS_NEW(type, count) ((type *)ls_allocate(count, sizeof(type)))

__attribute__((format(printf, 1, 2))) char *ls_format(const char *format, ...);

/* A growing array of pointers. Zero is empty. */
struct ls_list {
    void **items;
    size_t count, capacity;
};

void ls_list_add(struct ls_list *list, void *item);
bool ls_list_has(const struct ls_list *list, const void *item);

static inline void *
ls_list_pop(struct ls_list *list)
{
    return list->count ? list->items[--list->count] : NULL;
}

/* Pointers to pointers. Zero is empty, and a missing key gives NULL. */
struct ls_map {
    struct ls_map_slot {
        const void *key;
        void *value;
    } *slots;
    size_t count, capacity;
};

void *ls_map_get(const struct ls_map *map, const void *key);
void ls_map_put(struct ls_map *map, const void *key, void *value);
/* For a map that serves as a set. Returns whether the key is new. */
bool ls_map_mark(struct ls_map *map, const void *key);

#endif
