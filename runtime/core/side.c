/* side.c: checks positions and pitches. The command checks the memory that the box touches. */
#include "runtime/core/side.h"

#include "base/util.h"
#include "runtime/core/array.h"
#include "runtime/core/box.h"

#include <limits.h>

static ls_status
place_in_memory(struct ls_side side, struct ls_extent extent, struct ls_place *place)
{
    struct ls_extent origin = side.origin;
    if (!side.memory)
        return ls_fail(LS_INVALID_VALUE, "a side of the copy is NULL");
    if (side.pitch >= INT_MAX)
        return ls_fail(LS_INVALID_VALUE, "a pitch of %zu is too large", side.pitch);
    if (side.pitch && (extent.width > side.pitch || origin.width > side.pitch - extent.width))
        return ls_fail(LS_INVALID_VALUE, "%zu bytes at offset %zu do not fit in a pitch of %zu",
                       extent.width, origin.width, side.pitch);

    place->pitch = side.pitch ? side.pitch : extent.width;
    struct ls_extent before = {origin.width, origin.height + 1, origin.depth + 1};
    size_t offset;
    if (__builtin_mul_overflow(place->pitch, side.rows ? side.rows : extent.height,
                               &place->slice) ||
        !ls_box_span(*place, before, &offset) || offset > PTRDIFF_MAX)
        return ls_fail(LS_INVALID_VALUE, "the position of the box overflows");

    struct ls_allocation allocation;
    place->address = (char *)((uintptr_t)side.memory + offset);
    if (offset && ls_allocation_find(side.memory, &allocation) &&
        allocation.source != LS_FROM_MAPPING &&
        (size_t)(place->address - allocation.base) >= allocation.size)
        return ls_fail(LS_INVALID_VALUE, "the position is past the end of %s %zu-byte allocation",
                       ls_article(allocation.size), allocation.size);
    return LS_OK;
}

ls_status
ls_side_place(struct ls_side side, struct ls_extent extent, struct ls_place *place)
{
    if (!side.array)
        return place_in_memory(side, extent, place);
    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY(ls_array_argument(side.array, &array));
    return ls_array_place(array, side.origin, extent, place);
}

ls_status
ls_sides_place(struct ls_side to, struct ls_side from, struct ls_copy *copy)
{
    if (ls_box_is_empty(copy->extent))
        return LS_OK;
    LS_TRY(ls_side_place(to, copy->extent, &copy->to));
    return ls_side_place(from, copy->extent, &copy->from);
}

/* `element_bytes` is 0 until an array has been seen. */
static ls_status
origin_to_bytes(struct ls_side *side, size_t *element_bytes)
{
    if (!side->array)
        return LS_OK;
    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY(ls_array_argument(side->array, &array));
    size_t bytes = ls_texel_bytes(array->shape.format);
    if (*element_bytes && *element_bytes != bytes)
        return ls_fail(LS_INVALID_VALUE, "the elements of the two arrays differ in size");
    *element_bytes = bytes;
    if (__builtin_mul_overflow(side->origin.width, bytes, &side->origin.width))
        return ls_fail(LS_INVALID_VALUE, "the position of the box overflows");
    return LS_OK;
}

ls_status
ls_sides_to_bytes(struct ls_side *to, struct ls_side *from, struct ls_extent *extent,
                  size_t *element_bytes)
{
    *element_bytes = 0;
    LS_TRY(origin_to_bytes(to, element_bytes));
    LS_TRY(origin_to_bytes(from, element_bytes));
    *element_bytes = ls_max(*element_bytes, 1);
    if (__builtin_mul_overflow(extent->width, *element_bytes, &extent->width))
        return ls_fail(LS_INVALID_VALUE, "the size of the box overflows");
    return LS_OK;
}
