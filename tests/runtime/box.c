/* box.c: copies and fills of random boxes, small and large, agree with loops over their rows. */
#include "runtime/core/box.h"
#include "tests/runtime/random.h"

#include <criterion/criterion.h>

#include <string.h>

enum { BYTES = 4 << 20 };

static char source[BYTES], result[BYTES], expected[BYTES];

/* Widths are multiples of 4, and reach across several of the pieces that workers share. */
static struct ls_extent
random_extent(void)
{
    size_t height = 1 + random_below(3), depth = 1 + random_below(3);
    return (struct ls_extent){4 + 4 * random_below(random_below(2) ? 40 : 80000), height, depth};
}

static struct ls_place
random_place(char *memory, struct ls_extent extent)
{
    size_t pitch = extent.width + 4 * random_below(2);
    return (struct ls_place){memory + random_below(8), pitch,
                             pitch * (extent.height + random_below(2))};
}

static size_t
row_offset(struct ls_place place, const char *memory, struct ls_extent extent, size_t row)
{
    return (size_t)(place.address - memory) + row / extent.height * place.slice +
           row % extent.height * place.pitch;
}

Test(box, is_copied_like_its_rows)
{
    for (size_t i = 0; i < BYTES; i++)
        source[i] = (char)(i * 7 + i / 251);
    for (int round = 0; round < 60; round++) {
        struct ls_extent extent = random_extent();
        struct ls_place to = random_place(result, extent), from = random_place(source, extent);
        ls_box_copy(to, from, extent);
        for (size_t row = 0; row < extent.height * extent.depth; row++)
            memcpy(expected + row_offset(to, result, extent, row),
                   source + row_offset(from, source, extent, row), extent.width);
        cr_assert_eq(memcmp(result, expected, BYTES), 0, "round %d", round);
    }
}

Test(box, is_filled_like_its_rows)
{
    for (int round = 0; round < 60; round++) {
        struct ls_extent extent = random_extent();
        struct ls_place to = random_place(result, extent);
        uint32_t value = (uint32_t)random_below(1U << 31), element_bytes = 1U << random_below(3);
        ls_box_fill(to, extent, value, element_bytes);
        for (size_t row = 0; row < extent.height * extent.depth; row++) {
            char *start = expected + row_offset(to, result, extent, row);
            for (size_t i = 0; i < extent.width; i++)
                start[i] = (char)(value >> 8 * (i % element_bytes));
        }
        cr_assert_eq(memcmp(result, expected, BYTES), 0, "round %d", round);
    }
}
