/* kernels.c: see kernels.h. */
#include "runtime/profiler/kernels.h"

#include "base/profile.h"
#include "base/util.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

static int
compare_kernels(const void *a, const void *b)
{
    return memcmp(a, b, sizeof((struct ls_profiled_kernel *)NULL)->key);
}

static bool
record_kernel(struct ls_profiled_kernel *kernel, const struct ls_grid *grid)
{
    const char *name = grid->code->kernel->display_name;
    struct ls_kernel_record *record = ls_ledger_reserve(sizeof *record + strlen(name) + 1);
    if (!record)
        return false;
    snprintf(record->architecture, sizeof record->architecture, "%s", grid->profile->architecture);
    memcpy(record->block, grid->block, sizeof record->block);
    record->shared_bytes = kernel->key.shared_bytes;
    memcpy(record->name, name, strlen(name) + 1);
    ls_ledger_publish(&record->head, LS_RECORD_KERNEL);
    kernel->record = record;
    return true;
}

static bool
find_line(struct ls_profiled_kernel *kernel, struct ls_site site, uint32_t *index)
{
    for (*index = kernel->line_count; (*index)-- > 0;)
        if (kernel->lines[*index]->line == site.line &&
            strcmp(kernel->lines[*index]->file, site.file) == 0)
            return true;

    size_t file_bytes = strlen(site.file) + 1, folder_bytes = strlen(site.folder) + 1;
    struct ls_line_record *record = ls_ledger_reserve(sizeof *record + file_bytes + folder_bytes);
    if (!record)
        return false;
    record->head.kernel = ls_ledger_place(kernel->record);
    record->line = site.line;
    memcpy(record->file, site.file, file_bytes);
    memcpy(record->file + file_bytes, site.folder, folder_bytes);
    ls_ledger_publish(&record->head, LS_RECORD_LINE);
    *index = kernel->line_count++;
    kernel->lines[*index] = record;
    return true;
}

static struct ls_profiled_kernel *
add_kernel(const struct ls_profiled_kernel *wanted, const struct ls_grid *grid,
           const struct ls_code *code)
{
    struct ls_profiled_kernel *kernel =
        malloc(sizeof *kernel + code->probe_count * sizeof *kernel->line_of_probe);
    if (!kernel)
        return NULL;
    *kernel = *wanted;
    kernel->lines = (struct ls_line_record **)calloc(code->site_count, sizeof *kernel->lines);
    bool whole = kernel->lines && record_kernel(kernel, grid);
    for (uint32_t i = 0; whole && i < code->probe_count; i++)
        whole = find_line(kernel, code->sites[code->probes[i].site], &kernel->line_of_probe[i]);
    if (whole && tsearch(kernel, &tree, compare_kernels))
        return kernel;
    free((void *)kernel->lines);
    free(kernel);
    return NULL;
}

const struct ls_profiled_kernel *
ls_profiled_kernel(const struct ls_grid *grid, const struct ls_code *code)
{
    struct ls_profiled_kernel wanted = {
        .key = {code->serial,
                {grid->block[0], grid->block[1], grid->block[2]},
                code->kernel->shared_bytes + grid->dynamic_shared_bytes}};
    LS_LOCK(&lock);
    struct ls_profiled_kernel **known =
        (struct ls_profiled_kernel **)tfind(&wanted, &tree, compare_kernels);
    return known ? *known : add_kernel(&wanted, grid, code);
}
