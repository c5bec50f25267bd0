/* list.h: a growing array of pointers, in the order in which they were added. Zero is empty. */
#ifndef LS_LIST_H
#define LS_LIST_H

#include "runtime/core/status.h"

#include <stdbool.h>
#include <stddef.h>

struct ls_list {
    void **items;
    size_t count, capacity;
};

/* After this, appending `more` items cannot fail. */
ls_status ls_list_reserve(struct ls_list *list, size_t more);
ls_status ls_list_append(struct ls_list *list, void *item);

bool ls_list_has(const struct ls_list *list, const void *item);

/* The index of the last occurrence, or the count. */
size_t ls_list_find(const struct ls_list *list, const void *item);
void ls_list_remove_at(struct ls_list *list, size_t index);

/* Removes the last occurrence, if there is one. */
bool ls_list_remove(struct ls_list *list, const void *item);

void ls_list_clear(struct ls_list *list);

/* Marks a list that is cleared at the end of its block. */
#define LS_SCOPED_LIST __attribute__((cleanup(ls_list_clear)))

#endif
