/* mutate.c: a target's short form, for any compiler. Each parser must accept its sample, refuse
 * some of its mutations, and survive them all. */
#include "tests/fuzz/fuzz.h"
#include "tests/runtime/random.h"

#include <stdlib.h>
#include <string.h>

enum { MUTATIONS = 300, MOST_ADDED = 256 };

/* The process is short enough to keep what the parsers leave. */
void
begin_borrowing(void)
{
}

void
end_borrowing(void)
{
}

static bool
accepts_mutation(const struct parser *parser, const char *sample, size_t size)
{
    size_t length = size && random_below(2) ? size : 1 + random_below(size + MOST_ADDED);
    char *input = malloc(length);
    REQUIRE(input);
    for (size_t i = 0; i < length; i++)
        input[i] = i < size ? sample[i] : (char)random_below(256);
    input[random_below(length)] = (char)random_below(256);
    bool accepted = try_input(parser, input, length);
    free(input);
    return accepted;
}

int
main(void)
{
    for (const struct parser *parser = parsers; parser->name; parser++) {
        char *sample = NULL;
        size_t size = 0, refused = 0;
        FILE *out = open_memstream(&sample, &size);
        REQUIRE(out);
        write_sample(parser, out);
        fclose(out);
        dprintf(1, "%s: ", parser->name);
        REQUIRE(try_input(parser, sample, size));
        for (int i = 0; i < MUTATIONS; i++)
            refused += !accepts_mutation(parser, sample, size);
        dprintf(1, "refused %zu of %d\n", refused, MUTATIONS);
        REQUIRE(refused > 0);
        free(sample);
    }
    return 0;
}
