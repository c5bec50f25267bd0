/* box.h: copies and fills boxes of memory, on all cores if they are large. Nothing is checked. */
#ifndef LS_BOX_H
#define LS_BOX_H

#include "runtime/core/command.h"

/* The place of a box whose rows follow one another with nothing between. */
struct ls_place ls_box_packed(const void *address, struct ls_extent extent);

struct ls_copy ls_box_row_copy(void *to, const void *from, size_t bytes);

size_t ls_box_bytes(struct ls_extent extent);
bool ls_box_is_empty(struct ls_extent extent);

/* From the box's first byte to the end of its last row. False if that overflows. */
bool ls_box_span(struct ls_place place, struct ls_extent extent, size_t *span);

void ls_box_copy(struct ls_place to, struct ls_place from, struct ls_extent extent);
void ls_box_fill(struct ls_place to, struct ls_extent extent, uint32_t value,
                 uint32_t element_bytes);

#endif
