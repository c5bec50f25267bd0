/* box.c: a box is cut into pieces, each a row or a part of a long row, which workers share. */
#include "runtime/core/box.h"

#include "base/util.h"

#include <string.h>

/* Below this, waking the workers takes longer than it saves. */
#define PARALLEL_BYTES (512 * LS_KIB)
#define PIECE_BYTES (128 * LS_KIB)

struct job {
    struct ls_place to, from; /* a fill has no source */
    struct ls_extent extent;
    uint32_t pattern; /* a fill's value, repeated to four bytes */
    size_t pieces_per_row;
};

struct ls_place
ls_box_packed(const void *address, struct ls_extent extent)
{
    return (struct ls_place){(char *)address, extent.width, extent.width * extent.height};
}

struct ls_copy
ls_box_row_copy(void *to, const void *from, size_t bytes)
{
    struct ls_extent extent = {bytes, 1, 1};
    return (struct ls_copy){ls_box_packed(to, extent), ls_box_packed(from, extent),
                            .extent = extent};
}

size_t
ls_box_bytes(struct ls_extent extent)
{
    return extent.width * extent.height * extent.depth;
}

bool
ls_box_is_empty(struct ls_extent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}

bool
ls_box_span(struct ls_place place, struct ls_extent extent, size_t *span)
{
    size_t slices, rows;
    return !__builtin_mul_overflow(extent.depth - 1, place.slice, &slices) &&
           !__builtin_mul_overflow(extent.height - 1, place.pitch, &rows) &&
           !__builtin_add_overflow(slices, rows, span) &&
           !__builtin_add_overflow(*span, extent.width, span);
}

static bool
is_packed(struct ls_place place, struct ls_extent extent)
{
    return (extent.height == 1 || place.pitch == extent.width) &&
           (extent.depth == 1 || place.slice == extent.width * extent.height);
}

static void
fill_bytes(char *to, size_t bytes, uint32_t pattern)
{
    if (pattern == (pattern & 0xff) * 0x01010101) {
        memset(to, (int)(pattern & 0xff), bytes);
        return;
    }
    enum { LINE_BYTES = 256 };
    uint32_t line[LINE_BYTES / sizeof pattern];
    for (size_t i = 0; i < LS_COUNT_OF(line); i++)
        line[i] = pattern;
    for (; bytes >= LINE_BYTES; bytes -= LINE_BYTES, to += LINE_BYTES)
        memcpy(to, line, LINE_BYTES);
    memcpy(to, line, bytes);
}

static char *
row_address(struct ls_place place, struct ls_extent extent, size_t row)
{
    return place.address + row / extent.height * place.slice + row % extent.height * place.pitch;
}

/* Neighbouring pieces of one row are done in one call, so the C library sees their real size. */
static void
work(void *context, uint64_t begin, uint64_t end)
{
    const struct job *job = context;
    while (begin < end) {
        size_t row = begin / job->pieces_per_row, first = begin % job->pieces_per_row;
        size_t pieces = ls_min(end - begin, job->pieces_per_row - first);
        size_t offset = first * PIECE_BYTES;
        size_t bytes = ls_min(pieces * PIECE_BYTES, job->extent.width - offset);
        char *to = row_address(job->to, job->extent, row) + offset;
        if (job->from.address)
            memmove(to, row_address(job->from, job->extent, row) + offset, bytes);
        else
            fill_bytes(to, bytes, job->pattern);
        begin += pieces;
    }
}

static bool
sides_overlap(const struct job *job)
{
    size_t to_span = 0, from_span = 0;
    ls_box_span(job->to, job->extent, &to_span);
    ls_box_span(job->from, job->extent, &from_span);
    uintptr_t to = (uintptr_t)job->to.address, from = (uintptr_t)job->from.address;
    return to < from + from_span && from < to + to_span;
}

static void
run(struct job *job)
{
    size_t bytes = ls_box_bytes(job->extent);
    if (is_packed(job->to, job->extent) &&
        (!job->from.address || is_packed(job->from, job->extent)))
        job->extent = (struct ls_extent){bytes, 1, 1};

    job->pieces_per_row = (job->extent.width + PIECE_BYTES - 1) / PIECE_BYTES;
    size_t pieces = job->pieces_per_row * job->extent.height * job->extent.depth;
    if (bytes < PARALLEL_BYTES || (job->from.address && sides_overlap(job)))
        work(job, 0, pieces);
    else
        ls_exec_parallel(pieces, work, job);
}

void
ls_box_copy(struct ls_place to, struct ls_place from, struct ls_extent extent)
{
    run(&(struct job){.to = to, .from = from, .extent = extent});
}

void
ls_box_fill(struct ls_place to, struct ls_extent extent, uint32_t value, uint32_t element_bytes)
{
    if (element_bytes == 1)
        value = (value & 0xff) * 0x01010101;
    else if (element_bytes == 2)
        value = (value & 0xffff) * 0x00010001;
    run(&(struct job){.to = to, .extent = extent, .pattern = value});
}
