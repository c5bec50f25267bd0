/* tree.c: the memory of a parse, its table of names, and its errors. */
#include "jit/ptx/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 1 << 16 };

struct ls_ptx_page {
    struct ls_ptx_page *next;
    size_t used, size;
    uint64_t words[];
};

void
ls_ptx_reject(struct ls_ptx_parser *p, const char *format, ...)
{
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    snprintf(p->tree->error, sizeof p->tree->error, "%.100s, line %u: %.60s%s%s",
             p->unit ? p->unit->name : "<ptx>", p->token.line, p->instruction ? p->instruction : "",
             p->instruction ? ": " : "", reason);
    longjmp(p->escape, 1);
}

static void *
zeroed(struct ls_ptx_parser *p, size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        p->tree->out_of_memory = true;
        ls_ptx_reject(p, "out of memory");
    }
    return memory;
}

void *
ls_ptx_allocate(struct ls_ptx_parser *p, size_t size)
{
    struct ls_ptx_page *page = p->tree->pages;
    size = (size + 7) / 8 * 8;
    if (!page || page->size - page->used < size) {
        size_t room = size > PAGE_BYTES ? size : PAGE_BYTES;
        page = zeroed(p, sizeof *page + room);
        page->next = p->tree->pages;
        page->size = room;
        p->tree->pages = page;
    }
    page->used += size;
    return (char *)page->words + page->used - size;
}

static const char **
slot_of(const char **names, size_t capacity, const char *name, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)name[i]) * 0x100000001b3u;
    for (hash ^= hash >> 32;; hash++) {
        const char **slot = &names[hash & (capacity - 1)];
        if (!*slot || (strncmp(*slot, name, length) == 0 && !(*slot)[length]))
            return slot;
    }
}

const char *
ls_ptx_find_name(const struct ls_ptx_tree *tree, const char *name, size_t length)
{
    return tree->names ? *slot_of(tree->names, tree->name_capacity, name, length) : NULL;
}

static void
grow_names(struct ls_ptx_parser *p)
{
    struct ls_ptx_tree *tree = p->tree;
    size_t capacity = tree->name_capacity ? 2 * tree->name_capacity : 1024;
    const char **names = zeroed(p, capacity * sizeof *names);
    for (size_t i = 0; i < tree->name_capacity; i++)
        if (tree->names[i])
            *slot_of(names, capacity, tree->names[i], strlen(tree->names[i])) = tree->names[i];
    free(tree->names);
    tree->names = names;
    tree->name_capacity = capacity;
}

const char *
ls_ptx_intern(struct ls_ptx_parser *p, const char *name, size_t length)
{
    struct ls_ptx_tree *tree = p->tree;
    if (length > LS_PTX_MAX_NAME)
        ls_ptx_reject(p, "a name is longer than the limit of %d characters", LS_PTX_MAX_NAME);
    length = strnlen(name, length);
    if (2 * tree->name_count >= tree->name_capacity)
        grow_names(p);
    const char **slot = slot_of(tree->names, tree->name_capacity, name, length);
    if (!*slot) {
        *slot = memcpy(ls_ptx_allocate(p, length + 1), name, length);
        tree->name_count++;
    }
    return *slot;
}

void
ls_ptx_descend(struct ls_ptx_parser *p)
{
    if (++p->depth > LS_PTX_MAX_NESTING)
        ls_ptx_reject(p, "the nesting is deeper than the limit of %d", LS_PTX_MAX_NESTING);
}

void
ls_ptx_free(struct ls_ptx_tree *tree)
{
    while (tree->pages) {
        struct ls_ptx_page *page = tree->pages;
        tree->pages = page->next;
        free(page);
    }
    free(tree->names);
    *tree = (struct ls_ptx_tree){0};
}
