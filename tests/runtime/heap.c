/* heap.c: the device heap under random use. */
#include "runtime/core/heap.h"
#include "base/util.h"
#include "tests/runtime/random.h"

#include <criterion/criterion.h>

#include <string.h>

enum { LIMIT = 1 << 20, SLOTS = 200 };

static struct ls_budget budget = {.limit = 64 << 20};
static struct ls_heap heap;

static void
start_heap(void)
{
    ls_heap_init(&heap, 0, &budget);
    cr_assert_eq(ls_heap_set_limit(&heap, LIMIT), LS_OK);
}

TestSuite(heap, .init = start_heap);

Test(heap, keeps_blocks_apart_and_refuses_only_at_its_limit)
{
    struct {
        unsigned char *address;
        size_t bytes;
    } slots[SLOTS] = {0};
    size_t used = 0, refusals = 0;
    for (int step = 0; step < 20000; step++) {
        size_t i = random_below(SLOTS);
        if (slots[i].address) {
            if (slots[i].address[0] != i || slots[i].address[slots[i].bytes - 1] != i ||
                !ls_heap_release(&heap, slots[i].address))
                cr_assert_fail("step %d", step);
            used -= slots[i].bytes;
            slots[i].address = NULL;
            continue;
        }
        slots[i].bytes = 16 * (1 + random_below(1300));
        slots[i].address = ls_heap_allocate(&heap, slots[i].bytes);
        if (!slots[i].address != (used + slots[i].bytes > LIMIT) ||
            (uintptr_t)slots[i].address % 16)
            cr_assert_fail("step %d", step);
        refusals += !slots[i].address;
        if (slots[i].address) {
            memset(slots[i].address, (int)i, slots[i].bytes);
            used += slots[i].bytes;
        }
    }
    cr_expect_gt(refusals, 0);
    ls_heap_reset(&heap);
    cr_expect_eq(budget.used, 0);
}

Test(heap, knows_what_it_has_not_given_out)
{
    char *block = ls_heap_allocate(&heap, 64);
    cr_expect_not(ls_heap_release(&heap, block + 16));
    cr_expect_eq(ls_heap_set_limit(&heap, 2 * LIMIT), LS_INVALID_VALUE);
    cr_expect(ls_heap_release(&heap, block));
    cr_expect_not(ls_heap_release(&heap, block));
    cr_expect_null(ls_heap_allocate(&heap, SIZE_MAX));
}
