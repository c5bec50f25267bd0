/* page.c: the profile as one HTML page. */
#include "base/markup.h"
#include "tools/profile/profile.h"

/* Lines that did not run are shown around those that did, and between them if the gap is small. */
enum { CONTEXT_LINES = 2, LONGEST_GAP = 12 };

/* Pictures start folded once a kernel has so many open. */
enum { OPEN_PICTURES = 2 };

static const char style[] =
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 76em; margin: 2em auto;\n"
    "       padding: 0 1em }\n"
    "h1, h2, .name { overflow-wrap: anywhere }\n"
    "h2 { font-size: 1.15em; margin: 2em 0 .3em }\n"
    "small, th, .number { opacity: .7; font-weight: normal }\n"
    "table { border-collapse: collapse; width: 100%; font-size: 13px }\n"
    "th, td { padding: .1em .6em; text-align: right; white-space: nowrap; vertical-align: top;\n"
    "         font-variant-numeric: tabular-nums }\n"
    "th { border-bottom: 1px solid #8886 }\n"
    ".name, .source, .note, th:last-child { text-align: left; white-space: normal }\n"
    ".source { font-family: ui-monospace, monospace; white-space: pre-wrap; tab-size: 4;\n"
    "          width: 100% }\n"
    ".bad { background: #e4572e38; font-weight: bold }\n"
    ".note { padding-bottom: .6em } .note b { color: #d9480f }\n"
    "summary { cursor: pointer }\n"
    "svg { display: block; max-width: 100%; font: 10px system-ui, sans-serif }\n"
    "svg text { fill: currentColor } svg .middle { text-anchor: middle }\n"
    "svg line { stroke: #888; stroke-width: .7 }\n"
    ".used, .kernel { fill: #4c8fd6 } .wasted { fill: #e4572e55 } .idle { fill: #8883 }\n"
    ".late { fill: #ef8a62 } .memory { fill: #5ab482 }\n"
    ".frame { fill: none; stroke: currentColor; stroke-width: 1 }\n";

static const char columns[] =
    "<th title=\"Executed by warps, in Lockstep's form of the code\">Instructions</th>"
    "<th>Active lanes</th><th>Global transactions<br>/ fewest</th>"
    "<th>Shared passes<br>/ fewest</th><th>Atomics<br>/ colliding</th>";

static void
write_pair(FILE *out, bool is_bad, uint64_t first, uint64_t second)
{
    if (first)
        ls_markup(out, "<td class=\"%s\">%s / %s</td>", is_bad ? "bad" : "", ls_count_text(first),
                  ls_count_text(second));
    else
        fputs("<td></td>", out);
}

static void
write_cells(FILE *out, const struct ls_counts *counts, const struct ls_profile *device,
            char *const concerns[LS_CONCERN_COUNT])
{
    ls_markup(out, "<td>%s</td><td class=\"%s\">%z%%</td>", ls_count_text(counts->instructions),
              concerns[LS_IDLE_LANES] ? "bad" : "",
              (size_t)(ls_active_percent(counts, device) + 0.5));
    struct ls_cost global = ls_cost_in(counts, false), shared = ls_cost_in(counts, true);
    write_pair(out, concerns[LS_SCATTERED_ACCESS], global.transactions, global.fewest);
    write_pair(out, concerns[LS_BANK_CONFLICTS], shared.transactions, shared.fewest);
    write_pair(out, concerns[LS_COLLIDING_ATOMICS], counts->atomics, counts->colliding_atomics);
}

static void
write_overview(FILE *out, const struct ls_run_profile *profile)
{
    fprintf(out, "<table><tr><th>Launches</th>%s<th>Kernel</th></tr>\n", columns);
    for (size_t i = 0; i < profile->kernel_count; i++) {
        const struct ls_kernel_profile *kernel = &profile->kernels[i];
        char *concerns[LS_CONCERN_COUNT];
        for (enum ls_concern concern = 0; concern < LS_CONCERN_COUNT; concern++)
            concerns[concern] =
                ls_describe_concern(concern, kernel, &(struct ls_line){.counts = kernel->counts});
        ls_markup(out, "<tr><td>%s</td>", ls_count_text(kernel->launches));
        write_cells(out, &kernel->counts, kernel->device, concerns);
        ls_markup(out, "<td class=\"name source\"><a href=\"#k%z\">%s</a></td></tr>\n", i,
                  kernel->name);
    }
    fputs("</table>\n", out);
}

static void
write_picture(FILE *out, const struct ls_sample *sample, const struct ls_profile *device, bool open)
{
    static const char *const verbs[] = {"reads global", "writes global", "reads shared",
                                        "writes shared"};
    bool shared = ls_is_shared_traffic(sample->traffic), one = sample->cost.transactions == 1;
    ls_markup(out,
              "<details%s><summary><small>Warp %z of block (%z,%z,%z) %s memory in %z %s; "
              "the fewest is %z</small></summary>",
              open ? " open" : "", (size_t)sample->warp, (size_t)sample->block[0],
              (size_t)sample->block[1], (size_t)sample->block[2], verbs[sample->traffic],
              (size_t)sample->cost.transactions,
              shared ? (one ? "pass" : "passes") : (one ? "transaction" : "transactions"),
              (size_t)sample->cost.fewest);
    ls_draw_access(out, sample, device);
    fputs("</details>", out);
}

static void
write_line(FILE *out, const struct ls_kernel_profile *kernel, const struct ls_line *line,
           size_t *opened)
{
    char *concerns[LS_CONCERN_COUNT];
    for (enum ls_concern concern = 0; concern < LS_CONCERN_COUNT; concern++)
        concerns[concern] = ls_describe_concern(concern, kernel, line);
    const char *text = ls_line_text(line->source, line->number);
    fputs("<tr>", out);
    write_cells(out, &line->counts, kernel->device, concerns);
    ls_markup(out, "<td class=\"number\">%z</td><td class=\"source\">%s", (size_t)line->number,
              text ? text : "");

    bool has_note = line->worst[0].lanes || line->worst[1].lanes;
    for (enum ls_concern concern = 0; concern < LS_CONCERN_COUNT; concern++)
        has_note |= concerns[concern] != NULL;
    if (has_note)
        fputs("</td></tr>\n<tr><td colspan=\"6\"></td><td class=\"note\">", out);
    for (enum ls_concern concern = 0; concern < LS_CONCERN_COUNT; concern++)
        if (concerns[concern])
            ls_markup(out, "<div><b>%s</b></div>", concerns[concern]);
    for (int shared = 0; shared < 2; shared++)
        if (line->worst[shared].lanes)
            write_picture(out, &line->worst[shared], kernel->device,
                          concerns[shared ? LS_BANK_CONFLICTS : LS_SCATTERED_ACCESS] &&
                              (*opened)++ < OPEN_PICTURES);
    fputs("</td></tr>\n", out);
}

static void
write_context(FILE *out, const struct ls_source *source, uint32_t first, uint32_t end)
{
    for (uint32_t number = first; number < end && ls_line_text(source, number); number++)
        ls_markup(out,
                  "<tr><td colspan=\"5\"></td><td class=\"number\">%z</td>"
                  "<td class=\"source\">%s</td></tr>\n",
                  (size_t)number, ls_line_text(source, number));
}

static bool
is_close(const struct ls_line *line, const struct ls_line *next)
{
    return line->source == next->source && next->number - line->number <= LONGEST_GAP;
}

static void
write_source(FILE *out, const struct ls_kernel_profile *kernel)
{
    size_t opened = 0;
    fprintf(out, "<table><tr>%s<th></th><th>Source</th></tr>\n", columns);
    for (size_t i = 0; i < kernel->line_count; i++) {
        const struct ls_line *line = &kernel->lines[i];
        const struct ls_source *source = line->source;
        if (i == 0 || !is_close(line - 1, line)) {
            ls_markup(
                out,
                "<tr><td colspan=\"6\"></td><td class=\"name\"><small>%s%s</small></td></tr>\n",
                line->number ? source->name : "Code that belongs to no one line",
                line->number && !source->lines.count ? " (it cannot be read)" : "");
            write_context(out, source,
                          line->number > CONTEXT_LINES ? line->number - CONTEXT_LINES : 1,
                          line->number);
        }
        write_line(out, kernel, line, &opened);
        bool goes_on = i + 1 < kernel->line_count && is_close(line, line + 1);
        write_context(out, source, line->number + 1, goes_on ? line[1].number : line->number + 2);
    }
    fputs("</table>\n", out);
}

static void
write_kernel(FILE *out, const struct ls_kernel_profile *kernel, size_t number)
{
    ls_markup(out, "<h2 id=\"k%z\">%s</h2>\n<p>%s: %z lanes to a warp, %z bytes to a transaction.",
              number, kernel->name, kernel->device->architecture, (size_t)kernel->device->warp_size,
              (size_t)kernel->device->transaction_bytes);
    for (size_t i = 0; i < kernel->shape_count; i++)
        ls_markup(out, "<br>Occupancy %s.", ls_describe_shape(&kernel->shapes[i]));
    fputs("</p>\n", out);
    write_source(out, kernel);
}

void
ls_write_page(FILE *out, const struct ls_run_profile *profile)
{
    ls_begin_page(out, style);
    ls_markup(out, "<title>Profile of %s</title></head><body>\n<h1>Profile of %s</h1>\n",
              profile->command, profile->command);
    if (profile->is_incomplete)
        fputs("<p class=\"bad\">The counts are incomplete.</p>\n", out);
    write_overview(out, profile);
    fputs(
        "<h2>Streams</h2>\n<p><small>Kernels are blue, copies and fills green. The times are this "
        "computer's while it counted, not a GPU's: read the order and the overlap.</small></p>\n",
        out);
    ls_draw_timeline(out, profile);
    if (profile->spans_left_out)
        ls_markup(out, "<p>The last %s commands are left out.</p>\n",
                  ls_count_text(profile->spans_left_out));
    for (size_t i = 0; i < profile->kernel_count; i++)
        write_kernel(out, &profile->kernels[i], i);
    fputs("</body></html>\n", out);
}
