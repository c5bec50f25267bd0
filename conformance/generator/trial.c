/* trial.c: makes trials, and stores them as files that can be run again:
 *
 *     ; lockstep-random-kernel 1
 *     ; launch SEED  GRID(3)  BLOCK(3)  DYNAMIC-SHARED-BYTES  ARGUMENTS(5)
 *     ; buffer SLOT BITS LENGTH
 *     ; expect WARP-SIZE INDEX=VALUE ...     the elements of that buffer that change
 *
 * then the module. Other comments may come anywhere, and the kernel may be edited by hand.
 */
#include "conformance/generator/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char signature[] = "; lockstep-random-kernel 1\n";

/* open_memstream, or exit. */
static FILE *
open_text(char **text, size_t *size)
{
    FILE *file = open_memstream(text, size);
    if (!file) {
        perror("open_memstream");
        exit(2);
    }
    return file;
}

void
ls_make_trial(struct trial *trial, const struct kernel *kernel, struct answer *answer,
              enum language language)
{
    *trial = (struct trial){.seed = kernel->seed, .language = language};
    memcpy(trial->grid, kernel->grid, sizeof trial->grid);
    memcpy(trial->block, kernel->block, sizeof trial->block);
    memcpy(trial->arguments, kernel->arguments, sizeof trial->arguments);

    struct usage usage;
    ls_find_usage(kernel, &usage);
    for (unsigned slot = 0; slot < kernel->array_count; slot++) {
        const struct array *array = &kernel->arrays[slot];
        if (usage.arrays[slot] && array->is_dynamic)
            trial->dynamic_shared_bytes = ls_array_bytes(array);
        if (!usage.arrays[slot] || !ls_is_global(array))
            continue;

        struct buffer *buffer = &trial->buffers[trial->buffer_count++];
        *buffer = (struct buffer){slot, *array, {0}};
        for (int i = 0; i < WARP_SIZE_COUNT; i++) {
            uint8_t **result = &answer->arrays[i][slot];
            buffer->expected[i] = *result ? *result : ls_initial_contents(slot, array);
            *result = NULL;
        }
    }
    ls_free_answer(answer);

    size_t size;
    FILE *code = open_text(&trial->code, &size);
    (language == IN_SOURCE ? ls_write_source : ls_print_kernel)(code, kernel);
    fclose(code);
}

void
ls_free_trial(struct trial *trial)
{
    for (unsigned i = 0; i < trial->buffer_count; i++)
        for (int warp = 0; warp < WARP_SIZE_COUNT; warp++)
            free(trial->buffers[i].expected[warp]);
    free(trial->code);
    *trial = (struct trial){0};
}

const uint8_t *
ls_expected(const struct buffer *buffer, unsigned warp_size)
{
    return buffer->expected[warp_size == ls_warp_sizes[1]];
}

static void
write_module(FILE *out, const struct trial *trials, size_t count)
{
    bool needs_library = trials->language == IN_IR && !trials->is_whole_module;
    if (trials->language == IN_SOURCE)
        ls_write_source_prelude(out);
    if (needs_library)
        ls_print_module_head(out);
    for (size_t i = 0; i < count; i++)
        fputs(trials[i].code, out);
    if (needs_library)
        ls_print_module_library(out);
}

char *
ls_module_text(const struct trial *trials, size_t count)
{
    char *text;
    size_t size;
    FILE *out = open_text(&text, &size);
    write_module(out, trials, count);
    fclose(out);
    return text;
}

static void
write_buffer(FILE *out, const struct buffer *buffer)
{
    const struct array *array = &buffer->array;
    fprintf(out, "; buffer %u %u %u\n", buffer->slot, array->bits, array->length);
    uint8_t *initial = ls_initial_contents(buffer->slot, array);
    for (int warp = 0; warp < WARP_SIZE_COUNT; warp++) {
        if (memcmp(initial, buffer->expected[warp], ls_array_bytes(array)) == 0)
            continue;
        fprintf(out, "; expect %u", ls_warp_sizes[warp]);
        for (uint32_t i = 0; i < array->length; i++) {
            uint64_t value = ls_read_element(buffer->expected[warp], i, array->bits);
            if (value != ls_read_element(initial, i, array->bits))
                fprintf(out, " %u=%" PRIu64, i, value);
        }
        fputc('\n', out);
    }
    free(initial);
}

void
ls_write_trial(FILE *out, const struct trial *trial)
{
    const uint32_t *grid = trial->grid, *block = trial->block;
    fprintf(out, "%s; launch %" PRIu64 "  %u %u %u  %u %u %u  %u ", signature, trial->seed, grid[0],
            grid[1], grid[2], block[0], block[1], block[2], trial->dynamic_shared_bytes);
    for (int i = 0; i < ARGUMENT_COUNT; i++)
        fprintf(out, " %" PRIu64, trial->arguments[i]);
    fputc('\n', out);
    for (unsigned i = 0; i < trial->buffer_count; i++)
        write_buffer(out, &trial->buffers[i]);
    write_module(out, trial, 1);
}

/* Reads a number, which may follow spaces or an equals sign, and moves past it. */
static bool
read_number(char **text, uint64_t limit, uint64_t *number)
{
    char *start = *text + (**text == '=');
    *number = strtoull(start, text, 10);
    return *text != start && *number <= limit;
}

static bool
read_launch(char *text, struct trial *trial)
{
    uint32_t *sizes[] = {&trial->grid[0],
                         &trial->grid[1],
                         &trial->grid[2],
                         &trial->block[0],
                         &trial->block[1],
                         &trial->block[2],
                         &trial->dynamic_shared_bytes};
    bool fine = read_number(&text, UINT64_MAX, &trial->seed);
    for (size_t i = 0; fine && i < sizeof sizes / sizeof *sizes; i++) {
        uint64_t size;
        fine = read_number(&text, UINT32_MAX, &size);
        *sizes[i] = size;
    }
    for (int i = 0; fine && i < ARGUMENT_COUNT; i++)
        fine = read_number(&text, UINT64_MAX, &trial->arguments[i]);
    return fine;
}

static bool
read_buffer(char *text, struct trial *trial)
{
    uint64_t slot, bits, length;
    if (trial->buffer_count == MAX_ARRAYS || !read_number(&text, MAX_ARRAYS, &slot) ||
        !read_number(&text, 64, &bits) || bits == 0 || bits % 8 ||
        !read_number(&text, 1 << 24, &length))
        return false;

    struct buffer *buffer = &trial->buffers[trial->buffer_count++];
    *buffer = (struct buffer){slot, {GLOBAL, bits, .length = length}, {0}};
    for (int warp = 0; warp < WARP_SIZE_COUNT; warp++)
        buffer->expected[warp] = ls_initial_contents(slot, &buffer->array);
    return true;
}

static bool
read_expectation(char *text, struct trial *trial)
{
    uint64_t warp_size, index, value;
    if (trial->buffer_count == 0 || !read_number(&text, 64, &warp_size))
        return false;
    struct buffer *buffer = &trial->buffers[trial->buffer_count - 1];
    while (*text == ' ') {
        if (!read_number(&text, UINT32_MAX, &index) || index >= buffer->array.length ||
            !read_number(&text, UINT64_MAX, &value))
            return false;
        ls_write_element(buffer->expected[warp_size == ls_warp_sizes[1]], index, buffer->array.bits,
                         value);
    }
    return true;
}

static bool
read_header_line(char *line, struct trial *trial)
{
    static const struct {
        char keyword[10];
        bool (*read)(char *text, struct trial *trial);
    } kinds[] = {
        {"; launch ", read_launch}, {"; buffer ", read_buffer}, {"; expect ", read_expectation}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        size_t length = strlen(kinds[i].keyword);
        if (strncmp(line, kinds[i].keyword, length) == 0)
            return kinds[i].read(line + length, trial);
    }
    return true;
}

bool
ls_read_trial(FILE *in, struct trial *trial)
{
    *trial = (struct trial){.is_whole_module = true};
    size_t size, capacity = 0;
    FILE *code = open_text(&trial->code, &size);
    char *line = NULL;
    bool is_ours = false, fine = true;
    while (fine && getline(&line, &capacity, in) > 0) {
        fputs(line, code);
        is_ours |= strcmp(line, signature) == 0;
        fine = !is_ours || read_header_line(line, trial);
    }
    free(line);
    fclose(code);
    if (!is_ours || !fine)
        ls_free_trial(trial);
    return is_ours && fine;
}
