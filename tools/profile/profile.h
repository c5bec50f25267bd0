/* profile.h: a finished run's profile, and the forms in which it is written. */
#ifndef LS_TOOL_PROFILE_H
#define LS_TOOL_PROFILE_H

#include "base/profile.h"
#include "runtime/profiler/ledger.h"
#include "tools/common/tool.h"

#include <stdio.h>

struct ls_source {
    const char *name; /* as the compiler was given it; empty if the code has no lines */
    const char *path;
    struct ls_words lines; /* none if it cannot be read */
    const struct ls_source *next;
};

struct ls_line {
    const struct ls_source *source;
    uint32_t number;
    struct ls_counts counts;
    struct ls_sample worst[2];
};

/* One way in which a kernel was launched. */
struct ls_shape {
    uint32_t block[3], shared_bytes;
    uint64_t launches, blocks;
    uint32_t resident_warps, most_warps; /* on a compute unit */
    const char *limit;                   /* what keeps more blocks from it */
};

/* All launches of one kernel on one kind of device, in all processes. */
struct ls_kernel_profile {
    const char *name;
    const struct ls_profile *device;
    struct ls_counts counts;
    uint64_t launches;
    struct ls_shape *shapes;
    struct ls_line *lines; /* by file and number; only those that ran */
    size_t shape_count, line_count;
};

struct ls_span {
    const struct ls_span_record *record;
    const struct ls_kernel_record *kernel; /* NULL for a copy or a fill */
    const char *name;
    size_t row;                 /* spans of one stream share it */
    double begin_us, length_us; /* from the first one's start */
    double close_up_us;         /* its begin, with the pauses of all streams together cut short */
};

struct ls_run_profile {
    const char *command;
    const struct ls_source *sources;
    struct ls_kernel_profile *kernels; /* those with the most instructions first */
    struct ls_span *spans;             /* by row, then by time */
    size_t kernel_count, span_count, row_count;
    double busy_us, close_up_us; /* of the whole run */
    uint64_t spans_left_out;
    bool is_incomplete, has_several_processes;
};

/* records.c: the record at `*place`, which then moves past it; NULL after the last. Exits if the
 * record is damaged. */
const struct ls_record *ls_next_record(const struct ls_ledger *ledger, uint64_t *place);

/* gather.c */
struct ls_run_profile ls_gather_profile(const struct ls_ledger *ledger, const char *command);

/* measures.c: what the forms derive from the counts. */

struct ls_cost ls_cost_in(const struct ls_counts *counts, bool shared);
double ls_active_percent(const struct ls_counts *counts, const struct ls_profile *device);

enum ls_concern {
    LS_IDLE_LANES,
    LS_SCATTERED_ACCESS,
    LS_BANK_CONFLICTS,
    LS_COLLIDING_ATOMICS,
    LS_CONCERN_COUNT
};

/* What is wrong with a line in that respect, in words; NULL if nothing worth telling. */
char *ls_describe_concern(enum ls_concern concern, const struct ls_kernel_profile *kernel,
                          const struct ls_line *line);
char *ls_describe_shape(const struct ls_shape *shape);
char *ls_describe_stream(const struct ls_run_profile *profile, const struct ls_span *span);
/* NULL if the source cannot be read. */
const char *ls_line_text(const struct ls_source *source, uint32_t number);
/* With commas. */
char *ls_count_text(uint64_t count);

/* The forms. */
void ls_write_summary(FILE *out, const struct ls_run_profile *profile);
void ls_write_page(FILE *out, const struct ls_run_profile *profile);
void ls_write_trace(FILE *out, const struct ls_run_profile *profile);
void ls_write_counts(FILE *out, const struct ls_run_profile *profile);

/* pictures.c: SVG, for the page. */
void ls_draw_access(FILE *out, const struct ls_sample *sample, const struct ls_profile *device);
void ls_draw_timeline(FILE *out, const struct ls_run_profile *profile);

#endif
