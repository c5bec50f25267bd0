/* list.c: a growing array of pointers. */
#include "runtime/core/list.h"

#include "base/util.h"

#include <stdlib.h>
#include <string.h>

ls_status
ls_list_reserve(struct ls_list *list, size_t more)
{
    if (more <= list->capacity - list->count)
        return LS_OK;
    size_t larger = ls_max(2 * list->capacity, list->count + more);
    void **moved = reallocarray(list->items, larger, sizeof *moved);
    if (!moved)
        return ls_fail_no_memory();
    list->items = moved;
    list->capacity = larger;
    return LS_OK;
}

ls_status
ls_list_append(struct ls_list *list, void *item)
{
    LS_TRY(ls_list_reserve(list, 1));
    list->items[list->count++] = item;
    return LS_OK;
}

size_t
ls_list_find(const struct ls_list *list, const void *item)
{
    for (size_t i = list->count; i--;)
        if (list->items[i] == item)
            return i;
    return list->count;
}

bool
ls_list_has(const struct ls_list *list, const void *item)
{
    return ls_list_find(list, item) < list->count;
}

void
ls_list_remove_at(struct ls_list *list, size_t index)
{
    memmove(&list->items[index], &list->items[index + 1], (--list->count - index) * sizeof(void *));
}

bool
ls_list_remove(struct ls_list *list, const void *item)
{
    size_t index = ls_list_find(list, item);
    if (index == list->count)
        return false;
    ls_list_remove_at(list, index);
    return true;
}

void
ls_list_clear(struct ls_list *list)
{
    free(list->items);
    *list = (struct ls_list){0};
}
