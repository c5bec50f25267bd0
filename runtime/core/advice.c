/* advice.c: a list of page ranges with a topic and a value. Those of one topic never overlap. */
#include "runtime/core/advice.h"

#include "base/profile.h"
#include "base/util.h"

#include <stdbool.h>
#include <stdlib.h>

enum { ALL_TOPICS = -1 };

struct pages {
    uintptr_t first, end;
};

struct note {
    struct pages pages;
    int topic, value;
    struct note *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct note *notes;

static struct pages
pages_of(const void *address, size_t size)
{
    uintptr_t start = (uintptr_t)address;
    return (struct pages){start / LS_PAGE_BYTES, (start + size - 1) / LS_PAGE_BYTES + 1};
}

static size_t
common_pages(struct pages a, struct pages b)
{
    size_t first = ls_max(a.first, b.first), end = ls_min(a.end, b.end);
    return end > first ? end - first : 0;
}

static bool
insert(struct note **link, struct note note)
{
    struct note *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = note;
    added->next = *link;
    *link = added;
    return true;
}

static bool
is_about(const struct note *note, int topic)
{
    return topic == ALL_TOPICS || note->topic == topic;
}

/* Makes two notes of each that has pages on both sides, which changes no answer. */
static bool
split_at(uintptr_t page, int topic)
{
    for (struct note *note = notes; note; note = note->next) {
        if (!is_about(note, topic) || note->pages.first >= page || note->pages.end <= page)
            continue;
        struct note after = *note;
        after.pages.first = page;
        if (!insert(&note->next, after))
            return false;
        note->pages.end = page;
    }
    return true;
}

/* From `link` on, each note that has some of the pages loses those and all its later ones. */
static void
erase(struct note **link, struct pages pages, int topic)
{
    for (struct note *note; (note = *link);) {
        if (is_about(note, topic) && common_pages(note->pages, pages))
            note->pages.end = pages.first;
        if (note->pages.first < note->pages.end) {
            link = &note->next;
        } else {
            *link = note->next;
            free(note);
        }
    }
}

ls_status
ls_advice_set(const void *address, size_t size, int topic, int value)
{
    LS_LOCK(&lock);
    struct note note = {.pages = pages_of(address, size), .topic = topic, .value = value};
    if (!split_at(note.pages.end, topic) || !insert(&notes, note))
        return ls_fail_no_memory();
    erase(&notes->next, note.pages, topic);
    return LS_OK;
}

int
ls_advice_get(const void *address, size_t size, int topic, int unset, int mixed)
{
    LS_LOCK(&lock);
    struct pages pages = pages_of(address, size);
    size_t covered = 0;
    int value = unset;
    for (const struct note *note = notes; note; note = note->next) {
        size_t common = note->topic == topic ? common_pages(note->pages, pages) : 0;
        if (common && covered && note->value != value)
            return mixed;
        if (common)
            value = note->value;
        covered += common;
    }
    return covered == pages.end - pages.first || value == unset ? value : mixed;
}

void
ls_advice_forget(const void *address, size_t size)
{
    LS_LOCK(&lock);
    struct pages pages = pages_of(address, size);
    split_at(pages.end, ALL_TOPICS);
    erase(&notes, pages, ALL_TOPICS);
}

static int
accessed_by(int location)
{
    return LS_ADVICE_ACCESSED_BY + location + 1;
}

ls_status
ls_advice_give(const void *address, size_t size, enum ls_advice advice, int location)
{
    switch (advice) {
    case LS_SET_READ_MOSTLY:
    case LS_UNSET_READ_MOSTLY:
        return ls_advice_set(address, size, LS_ADVICE_READ_MOSTLY, advice == LS_SET_READ_MOSTLY);
    case LS_SET_PREFERRED:
        return ls_advice_set(address, size, LS_ADVICE_PREFERRED, location);
    case LS_UNSET_PREFERRED:
        return ls_advice_set(address, size, LS_ADVICE_PREFERRED, LS_LOCATION_NONE);
    case LS_SET_ACCESSED_BY:
    case LS_UNSET_ACCESSED_BY:
        return ls_advice_set(address, size, accessed_by(location), advice == LS_SET_ACCESSED_BY);
    }
    return ls_fail(LS_INVALID_VALUE, "%d is no advice", (int)advice);
}

void
ls_advice_list_accessors(const void *address, size_t size, int *list, size_t capacity)
{
    size_t count = 0;
    for (int i = 0; i <= LS_MAX_DEVICES && count < capacity; i++) {
        int location = i < LS_MAX_DEVICES ? i : LS_LOCATION_HOST;
        if (ls_advice_get(address, size, accessed_by(location), 0, 0))
            list[count++] = location;
    }
    while (count < capacity)
        list[count++] = LS_LOCATION_NONE;
}
