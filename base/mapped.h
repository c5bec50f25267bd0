/* mapped.h: asks before reading memory that the program has only pointed to. */
#ifndef LS_MAPPED_H
#define LS_MAPPED_H

#include <stdbool.h>
#include <stddef.h>

/* Whether every page of a range exists. */
bool ls_is_mapped(const void *address, size_t size);

#endif
