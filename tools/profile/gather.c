/* gather.c: reads the ledger, and adds up the records of each kernel and line. */
#include "tools/profile/profile.h"

#include "base/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct ls_words
read_lines(const char *path)
{
    struct ls_words lines = {0};
    for (char *text = ls_read_source(path); text && *text;)
        ls_words_add(&lines, strsep(&text, "\n"));
    return lines;
}

static const struct ls_source *
source_of(struct ls_run_profile *profile, const struct ls_line_record *record)
{
    struct ls_site site = {.file = record->file, .folder = strchr(record->file, 0) + 1};
    char path[LS_SOURCE_PATH_SIZE];
    ls_source_path(site, path);
    for (const struct ls_source *known = profile->sources; known; known = known->next)
        if (strcmp(known->path, path) == 0)
            return known;
    struct ls_source *source = ls_zeros(1, sizeof *source);
    *source =
        (struct ls_source){record->file, ls_format("%s", path), read_lines(path), profile->sources};
    profile->sources = source;
    return source;
}

static struct ls_kernel_profile *
kernel_of(struct ls_run_profile *profile, const struct ls_kernel_record *record)
{
    const struct ls_profile *device = ls_profile_find(record->architecture);
    for (size_t i = 0; i < profile->kernel_count; i++)
        if (profile->kernels[i].device == device &&
            strcmp(profile->kernels[i].name, record->name) == 0)
            return &profile->kernels[i];
    struct ls_kernel_profile *kernel = LS_APPEND(profile->kernels, profile->kernel_count);
    kernel->name = record->name;
    kernel->device = device;
    return kernel;
}

static void
find_occupancy(struct ls_shape *shape, const struct ls_profile *device)
{
    uint32_t threads = shape->block[0] * shape->block[1] * shape->block[2];
    uint32_t blocks = ls_profile_resident_blocks(device, threads, shape->shared_bytes);
    shape->resident_warps = blocks * ((threads + device->warp_size - 1) / device->warp_size);
    shape->most_warps = device->threads_per_unit / device->warp_size;
    shape->limit = shape->resident_warps == shape->most_warps                ? NULL
                   : blocks < ls_profile_resident_blocks(device, threads, 0) ? "shared memory"
                                                                             : "the block's size";
}

static void
add_launches(struct ls_kernel_profile *kernel, const struct ls_kernel_record *record)
{
    struct ls_shape *shape = NULL;
    for (size_t i = 0; i < kernel->shape_count && !shape; i++)
        if (memcmp(kernel->shapes[i].block, record->block, sizeof record->block) == 0 &&
            kernel->shapes[i].shared_bytes == record->shared_bytes)
            shape = &kernel->shapes[i];
    if (!shape) {
        shape = LS_APPEND(kernel->shapes, kernel->shape_count);
        memcpy(shape->block, record->block, sizeof shape->block);
        shape->shared_bytes = record->shared_bytes;
        find_occupancy(shape, kernel->device);
    }
    shape->launches += record->launches;
    shape->blocks += record->blocks;
    kernel->launches += record->launches;
}

static void
add_line(struct ls_run_profile *profile, struct ls_kernel_profile *kernel,
         const struct ls_line_record *record)
{
    if (memcmp(&record->counts, &(struct ls_counts){0}, sizeof record->counts) == 0)
        return;
    const struct ls_source *source = source_of(profile, record);
    struct ls_line *line = NULL;
    for (size_t i = 0; i < kernel->line_count && !line; i++)
        if (kernel->lines[i].source == source && kernel->lines[i].number == record->line)
            line = &kernel->lines[i];
    if (!line)
        line = LS_APPEND(kernel->lines, kernel->line_count);
    line->source = source;
    line->number = record->line;
    ls_add_counts(&line->counts, &record->counts);
    ls_add_counts(&kernel->counts, &record->counts);
    for (int space = 0; space < 2; space++)
        ls_keep_worse(&line->worst[space], &record->worst[space]);
}

static const struct ls_kernel_record *
owner_of(const struct ls_ledger *ledger, const struct ls_record *record)
{
    return (const void *)(ledger->records + record->kernel);
}

static void
add_span(struct ls_run_profile *profile, const struct ls_ledger *ledger,
         const struct ls_span_record *record)
{
    static const char *const names[] = {[LS_SPAN_COPY_TO_DEVICE] = "copy to device",
                                        [LS_SPAN_COPY_TO_HOST] = "copy to host",
                                        [LS_SPAN_COPY_ON_DEVICE] = "copy on device",
                                        [LS_SPAN_FILL] = "fill"};
    struct ls_span *span = LS_APPEND(profile->spans, profile->span_count);
    span->record = record;
    span->kernel = record->kind == LS_SPAN_KERNEL ? owner_of(ledger, &record->head) : NULL;
    span->name = span->kernel ? span->kernel->name : names[record->kind];
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int
compare_streams(const struct ls_span_record *a, const struct ls_span_record *b)
{
    return a->process != b->process ? ORDER(a->process, b->process) : ORDER(a->stream, b->stream);
}

static int
compare_times(const void *first, const void *second)
{
    const struct ls_span *a = first, *b = second;
    return ORDER(a->record->begin_ns, b->record->begin_ns);
}

static int
compare_spans(const void *first, const void *second)
{
    const struct ls_span *a = first, *b = second;
    int order = compare_streams(a->record, b->record);
    return order ? order : compare_times(a, b);
}

static int
compare_lines(const void *first, const void *second)
{
    const struct ls_line *a = first, *b = second;
    return a->source != b->source ? strcmp(a->source->path, b->source->path)
                                  : ORDER(a->number, b->number);
}

static int
compare_kernels(const void *first, const void *second)
{
    const struct ls_kernel_profile *a = first, *b = second;
    int order = ORDER(b->counts.instructions, a->counts.instructions);
    return order ? order : strcmp(a->name, b->name);
}

static void
sort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (array)
        qsort(array, count, size, compare);
}

/* Compiling and the host's own work take far longer than most commands, and would crowd them out of
 * a picture. The spans are in the order of time. */
static void
cut_pauses(struct ls_run_profile *profile, double longest_us)
{
    double busy_until = 0, cut = 0;
    for (size_t i = 0; i < profile->span_count; i++) {
        struct ls_span *span = &profile->spans[i];
        cut += fmax(span->begin_us - busy_until - longest_us, 0);
        span->close_up_us = span->begin_us - cut;
        busy_until = fmax(busy_until, span->begin_us + span->length_us);
    }
    profile->close_up_us = busy_until - cut;
}

static void
arrange_spans(struct ls_run_profile *profile)
{
    sort(profile->spans, profile->span_count, sizeof *profile->spans, compare_times);
    for (size_t i = 0; i < profile->span_count; i++) {
        struct ls_span *span = &profile->spans[i];
        span->begin_us = (double)(span->record->begin_ns - profile->spans->record->begin_ns) / 1e3;
        span->length_us = (double)(span->record->end_ns - span->record->begin_ns) / 1e3;
        profile->has_several_processes |= span->record->process != profile->spans->record->process;
    }
    cut_pauses(profile, 0);
    profile->busy_us = profile->close_up_us;
    cut_pauses(profile, profile->busy_us / (4.0 * (double)profile->span_count + 1));

    sort(profile->spans, profile->span_count, sizeof *profile->spans, compare_spans);
    for (size_t i = 0; i < profile->span_count; i++) {
        struct ls_span *span = &profile->spans[i];
        profile->row_count += i == 0 || compare_streams(span[-1].record, span->record) != 0;
        span->row = profile->row_count - 1;
    }
}

struct ls_run_profile
ls_gather_profile(const struct ls_ledger *ledger, const char *command)
{
    struct ls_run_profile profile = {
        .command = command,
        .spans_left_out = ledger->spans > LS_MAX_SPANS ? ledger->spans - LS_MAX_SPANS : 0,
        .is_incomplete = ledger->is_incomplete,
    };
    uint64_t place = 0;
    for (const struct ls_record *record; (record = ls_next_record(ledger, &place));) {
        if (record->kind == LS_RECORD_KERNEL)
            add_launches(kernel_of(&profile, (const void *)record), (const void *)record);
        else if (record->kind == LS_RECORD_LINE)
            add_line(&profile, kernel_of(&profile, owner_of(ledger, record)), (const void *)record);
        else if (record->kind == LS_RECORD_SPAN)
            add_span(&profile, ledger, (const void *)record);
    }
    /* A process that is killed as it adds a record leaves a gap, which hides the later ones. */
    profile.is_incomplete |= place < ledger->used;

    sort(profile.kernels, profile.kernel_count, sizeof *profile.kernels, compare_kernels);
    for (size_t i = 0; i < profile.kernel_count; i++)
        sort(profile.kernels[i].lines, profile.kernels[i].line_count, sizeof(struct ls_line),
             compare_lines);
    arrange_spans(&profile);
    return profile;
}
