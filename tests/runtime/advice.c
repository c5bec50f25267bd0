/* advice.c: the list of advised ranges agrees with an array that has an entry for each page. */
#include "runtime/core/advice.h"
#include "base/util.h"
#include "tests/runtime/random.h"

#include <criterion/criterion.h>

enum { PAGES = 24, TOPICS = 2, UNSET = 0, MIXED = -7 };

Test(advice, agrees_with_a_model)
{
    int model[TOPICS][PAGES] = {0};
    for (int step = 0; step < 5000; step++) {
        size_t first = random_below(PAGES), count = 1 + random_below(PAGES - first);
        const void *address = (void *)((first + 1) * LS_PAGE_BYTES + 5);
        size_t size = count * LS_PAGE_BYTES - 9;
        int topic = (int)random_below(TOPICS), value = (int)random_below(3);

        int expected = model[topic][first];
        for (size_t page = first; page < first + count; page++)
            expected = model[topic][page] == model[topic][first] ? expected : MIXED;
        if (ls_advice_get(address, size, topic, UNSET, MIXED) != expected)
            cr_assert_fail("step %d", step);

        bool forget = step % 5 == 0;
        if (forget)
            ls_advice_forget(address, size);
        else if (ls_advice_set(address, size, topic, value) != LS_OK)
            cr_assert_fail("step %d", step);
        for (size_t page = first; page < first + count; page++) {
            model[topic][page] = forget ? UNSET : value;
            model[!topic][page] = forget ? UNSET : model[!topic][page];
        }
    }
}
