/* libfuzzer.c: a target's entry points for libFuzzer. */
#include "tests/fuzz/fuzz.h"

#include <limits.h>
#include <sanitizer/allocator_interface.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BORROWED = 1 << 20 };

static size_t parser_count, borrowed_count;
static const volatile void *borrowed[MOST_BORROWED];
static _Thread_local bool is_borrowing;

static void
note_allocation(const volatile void *block, size_t size)
{
    (void)size;
    if (is_borrowing && borrowed_count < MOST_BORROWED)
        borrowed[borrowed_count++] = block;
}

static void
note_free(const volatile void *block)
{
    for (size_t i = borrowed_count; is_borrowing && i-- > 0;)
        if (borrowed[i] == block) {
            borrowed[i] = borrowed[--borrowed_count];
            return;
        }
}

void
begin_borrowing(void)
{
    is_borrowing = true;
}

void
end_borrowing(void)
{
    is_borrowing = false;
    while (borrowed_count > 0)
        free((void *)borrowed[--borrowed_count]);
}

static void
add_sample(const char *corpus, size_t number)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", corpus, parsers[number].name);
    FILE *file = fopen(path, "we");
    if (!file)
        return; /* it was one input to try, and no folder */
    fputc((int)number, file);
    write_sample(&parsers[number], file);
    fclose(file);
}

int
LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    scratch_folder();
    __sanitizer_install_malloc_and_free_hooks(note_allocation, note_free);
    for (; parsers[parser_count].name; parser_count++)
        if (*argc > 1)
            add_sample((*argv)[1], parser_count);
    return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* A copy, which is aligned as what a parser is really given. */
    char *input = size ? malloc(size - 1) : NULL;
    if (input)
        try_input(&parsers[bytes[0] % parser_count], memcpy(input, bytes + 1, size - 1), size - 1);
    free(input);
    return 0;
}
