/* decode.c: reads the compiler's results (see protocol.h). */
#include "jit/load/load.h"

#include <stdlib.h>

static void *
new_list(struct ls_reader *reader, uint32_t *count, size_t item_size)
{
    *count = ls_read_count(reader);
    void *list = calloc(*count + 1, item_size);
    if (!list) {
        *count = 0;
        reader->failed = true;
    }
    return list;
}

static void
read_kernel(struct ls_reader *reader, struct ls_kernel_info *kernel)
{
    size_t size;
    kernel->name = ls_read_string(reader);
    kernel->display_name = ls_read_string(reader);
    kernel->arguments = ls_read_bytes(reader, &size);
    kernel->argument_count = (uint32_t)(size / sizeof *kernel->arguments);
    kernel->argument_bytes = (uint32_t)ls_read_number(reader);
    kernel->argument_alignment = (uint32_t)ls_read_number(reader);
    kernel->shared_bytes = (uint32_t)ls_read_number(reader);
    kernel->max_threads = (uint32_t)ls_read_number(reader);
    for (int axis = 0; axis < 3; axis++)
        kernel->required_block[axis] = (uint32_t)ls_read_number(reader);
}

static void
read_variable(struct ls_reader *reader, struct ls_variable_info *variable)
{
    variable->name = ls_read_string(reader);
    variable->offset = ls_read_number(reader);
    variable->size = ls_read_number(reader);
    variable->constant_space = ls_read_number(reader);
}

bool
ls_description_decode(struct ls_reader reader, struct ls_description *description)
{
    struct ls_program_info *info = &description->info;
    description->bitcode.start = ls_read_bytes(&reader, &description->bitcode.size);
    info->ptx_target = (uint32_t)ls_read_number(&reader);
    struct ls_kernel_info *kernels = new_list(&reader, &info->kernel_count, sizeof *kernels);
    info->kernels = kernels;
    for (uint32_t i = 0; i < info->kernel_count; i++)
        read_kernel(&reader, &kernels[i]);

    struct ls_variable_info *variables =
        new_list(&reader, &info->variable_count, sizeof *variables);
    info->variables = variables;
    for (uint32_t i = 0; i < info->variable_count; i++)
        read_variable(&reader, &variables[i]);

    size_t size;
    info->data_bytes = ls_read_number(&reader);
    info->data_alignment = ls_read_number(&reader);
    description->pointers = ls_read_bytes(&reader, &size);
    description->pointer_count = size / sizeof *description->pointers;
    description->pieces = reader;
    return !reader.failed;
}

void
ls_description_free(struct ls_description *description)
{
    free((void *)description->info.kernels);
    free((void *)description->info.variables);
}

bool
ls_code_decode(struct ls_reader reader, struct ls_code *code, struct ls_bytes *object)
{
    size_t size;
    const struct ls_code_facts *facts = ls_read_bytes(&reader, &size);
    if (size != sizeof *facts)
        return false;
    code->schedule = (enum ls_schedule)facts->schedule;
    code->width = facts->width;
    code->padded_rows = facts->padded_rows;
    code->largest_gang = facts->largest_gang ? facts->largest_gang : 1;
    code->streamed_bytes = facts->streamed_bytes;
    code->sweeps = facts->sweeps;
    code->polls = facts->polls;
    code->grows_stack = facts->grows_stack;
    code->shared_bytes = facts->shared_bytes;
    code->stack_bytes = facts->stack_bytes;
    object->start = ls_read_bytes(&reader, &object->size);

    struct ls_site *sites = new_list(&reader, &code->site_count, sizeof *sites);
    code->sites = sites;
    for (uint32_t i = 0; i < code->site_count; i++) {
        sites[i].file = ls_read_string(&reader);
        sites[i].folder = ls_read_string(&reader);
        sites[i].line = (uint32_t)ls_read_number(&reader);
        sites[i].column = (uint32_t)ls_read_number(&reader);
    }
    code->rows = ls_read_bytes(&reader, &size);
    code->row_count = (uint32_t)(size / sizeof *code->rows);
    code->probes = ls_read_bytes(&reader, &size);
    code->probe_count = (uint32_t)(size / sizeof *code->probes);
    code->objects = ls_read_bytes(&reader, &size);
    return !reader.failed;
}
