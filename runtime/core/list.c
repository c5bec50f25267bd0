/* list.c: a growing array of pointers. */
#include "runtime/core/list.h"

#include "runtime/core/util.h"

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

/* One more than the index of the last occurrence, or 0. */
static size_t
end_of_last(const struct ls_list *list, const void *item)
{
    size_t end = list->count;
    while (end && list->items[end - 1] != item)
        end--;
    return end;
}

bool
ls_list_has(const struct ls_list *list, const void *item)
{
    return end_of_last(list, item) != 0;
}

bool
ls_list_remove(struct ls_list *list, const void *item)
{
    size_t end = end_of_last(list, item);
    if (end)
        memmove(&list->items[end - 1], &list->items[end], (list->count-- - end) * sizeof(void *));
    return end != 0;
}

void
ls_list_clear(struct ls_list *list)
{
    free(list->items);
    *list = (struct ls_list){0};
}
