/* heap.h: malloc and free for kernels. */
#ifndef LS_HEAP_H
#define LS_HEAP_H

#include "runtime/core/region.h"

#include <pthread.h>

enum { LS_HEAP_CLASSES = 64 };

struct ls_heap {
    pthread_mutex_t lock;
    int device;
    struct ls_budget *budget;
    size_t limit, used; /* the bytes that kernels may hold, and those that they do */
    size_t charged;     /* against the budget: the most that was ever used */
    char *base;         /* NULL until the first malloc */
    size_t size, carved;
    void *live; /* a tree of blocks */
    struct ls_heap_block *spare[LS_HEAP_CLASSES];
};

void ls_heap_init(struct ls_heap *heap, int device, struct ls_budget *budget);

/* Frees everything, and restores the default limit. */
void ls_heap_reset(struct ls_heap *heap);

size_t ls_heap_limit(struct ls_heap *heap);
ls_status ls_heap_set_limit(struct ls_heap *heap, size_t bytes);

/* NULL when the heap is exhausted. */
void *ls_heap_allocate(struct ls_heap *heap, size_t bytes);

/* False if the pointer is not one that the heap has given out. */
bool ls_heap_release(struct ls_heap *heap, void *pointer);

#endif
