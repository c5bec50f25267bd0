/* summary.c: the profile for a terminal: each kernel's totals, and the lines to look at. */
#include "tools/profile/profile.h"

#include <string.h>

enum { MAX_KERNELS = 12, MAX_SHAPES = 3, MAX_LINES = 8 };

static void
write_totals(FILE *out, const struct ls_kernel_profile *kernel)
{
    const struct ls_counts *counts = &kernel->counts;
    for (size_t i = 0; i < kernel->shape_count && i < MAX_SHAPES; i++)
        fprintf(out, "  occupancy      %s\n", ls_describe_shape(&kernel->shapes[i]));
    fprintf(out, "  active lanes   %.0f%%\n", ls_active_percent(counts, kernel->device));

    struct ls_cost global = ls_cost_in(counts, false), shared = ls_cost_in(counts, true);
    if (global.requests)
        fprintf(out, "  global memory  %s transactions of %u bytes; the fewest possible is %s\n",
                ls_count_text(global.transactions), kernel->device->transaction_bytes,
                ls_count_text(global.fewest));
    if (shared.requests)
        fprintf(out, "  shared memory  %s passes, %s of them for bank conflicts\n",
                ls_count_text(shared.transactions),
                ls_count_text(shared.transactions - shared.fewest));
    if (counts->atomics)
        fprintf(out, "  atomics        %s, %s of them behind another lane of their warp\n",
                ls_count_text(counts->atomics), ls_count_text(counts->colliding_atomics));
}

static bool
write_concerns(FILE *out, const struct ls_kernel_profile *kernel, const struct ls_line *line)
{
    bool any = false;
    for (enum ls_concern concern = 0; line->number && concern < LS_CONCERN_COUNT; concern++) {
        const char *words = ls_describe_concern(concern, kernel, line);
        if (words)
            fprintf(out, "  %s:%u: %s\n", line->source->name, line->number, words);
        any |= words != NULL;
    }
    const char *text = ls_line_text(line->source, line->number);
    if (any && text)
        fprintf(out, "  %5u | %s\n", line->number, text + strspn(text, " \t"));
    return any;
}

void
ls_write_summary(FILE *out, const struct ls_run_profile *profile)
{
    for (size_t i = 0; i < profile->kernel_count && i < MAX_KERNELS; i++) {
        const struct ls_kernel_profile *kernel = &profile->kernels[i];
        fprintf(out, "\n%s, on %s, %s launch%s\n", kernel->name, kernel->device->architecture,
                ls_count_text(kernel->launches), kernel->launches == 1 ? "" : "es");
        write_totals(out, kernel);
        for (size_t line = 0, shown = 0; line < kernel->line_count && shown < MAX_LINES; line++)
            shown += write_concerns(out, kernel, &kernel->lines[line]);
    }
    fputc('\n', out);
    if (profile->kernel_count > MAX_KERNELS)
        fprintf(out, "lockstep: %zu smaller kernels are on the page only\n",
                profile->kernel_count - MAX_KERNELS);
    if (profile->kernel_count == 0)
        fputs("lockstep: the program ran no kernel on Lockstep\n", out);
    if (profile->spans_left_out)
        fprintf(out,
                "lockstep: the timeline leaves out the last %s commands; the counts have all\n",
                ls_count_text(profile->spans_left_out));
    if (profile->is_incomplete)
        fputs("lockstep: the counts are incomplete: memory ran out, or a process was killed\n",
              out);
}
