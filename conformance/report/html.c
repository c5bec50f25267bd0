/* html.c: the report as one page. What needs attention comes first; each suite then unfolds into
 * its cases. */
#include "conformance/report/markup.h"

#include <stdlib.h>
#include <string.h>

static const char style[] =
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 70em; margin: 2em auto;\n"
    "       padding: 0 1em }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: .1em 1.5em }\n"
    "dt, small { opacity: .7 }\n"
    "dd { margin: 0 }\n"
    "code, pre { font: 13px/1.4 ui-monospace, monospace }\n"
    "code, pre, dd { overflow-wrap: anywhere }\n"
    "pre { white-space: pre-wrap; margin: .3em 0 .3em 1em }\n"
    "ul { list-style: none; padding: 0; margin: .3em 0 }\n"
    "li, details { border-top: 1px solid #8884; padding: .3em 0 }\n"
    "details ul { margin-left: 1.2em }\n"
    "summary { cursor: pointer }\n"
    "summary code { display: inline-block; min-width: 18em }\n"
    "b { color: white; background: #c22; border-radius: .3em; padding: .1em .5em;\n"
    "    font-size: 13px; white-space: nowrap }\n"
    "b.passed { background: #273 } b.skipped { background: #667 }\n"
    "b.differs { background: #a60 }\n";

static const char legend[] =
    "<p><small>After each name stands the source of its rule: the vendor's <i>manual</i>, the "
    "vendor's published code (<i>vendor-code</i>), a measurement on <i>hardware</i>, or "
    "Lockstep's own choice (<i>our-choice</i>). A case <i>differs</i> if it breaks a rule that "
    "does not bind this library.</small></p>\n";

static void
write_counts(FILE *out, const struct ls_report *report)
{
    size_t counts[LS_OUTCOME_COUNT];
    ls_report_count(report, counts);
    for (int i = 0; i < LS_OUTCOME_COUNT; i++)
        if (counts[i])
            ls_markup(out, " <b class=\"%s\">%z %s</b>", ls_outcome_names[i], counts[i],
                      ls_outcome_names[i]);
}

static void
write_case(FILE *out, const struct ls_result *result)
{
    const char *outcome = ls_outcome_names[result->outcome];
    ls_markup(out, "<li><b class=\"%s\">%s</b> <code>%s</code> <small>%s</small>", outcome, outcome,
              result->name, result->source);
    size_t i = 0;
    while (i < result->record_count && !ls_record_is_notable(result, &result->records[i]))
        i++;
    if (i < result->record_count) {
        fputs("<pre>", out);
        ls_markup_records(out, result);
        fputs("</pre>", out);
    }
    fputs("</li>\n", out);
}

static void
write_findings(FILE *out, const struct ls_report *report, const char *title, enum ls_outcome least,
               enum ls_outcome most)
{
    size_t shown = 0;
    for (size_t i = 0; i < report->count; i++) {
        if (report->results[i].outcome < least || report->results[i].outcome > most)
            continue;
        if (!shown++)
            ls_markup(out, "<h2>%s</h2>\n<ul>\n", title);
        write_case(out, &report->results[i]);
    }
    if (shown)
        fputs("</ul>\n", out);
}

static void
write_suites(FILE *out, const struct ls_report *report)
{
    fputs("<h2>All cases</h2>\n", out);
    for (size_t first = 0; first < report->count;) {
        char *name;
        struct ls_report suite = ls_suite_at(report, first, &name);
        ls_markup(out, "<details><summary><code>%s</code>", name);
        write_counts(out, &suite);
        fputs("</summary><ul>\n", out);
        for (size_t i = 0; i < suite.count; i++)
            write_case(out, &suite.results[i]);
        fputs("</ul></details>\n", out);
        free(name);
        first += suite.count;
    }
}

void
ls_write_html(FILE *out, const struct ls_report *report)
{
    ls_begin_page(out, style);
    ls_markup(out, "<title>Conformance of %s</title></head><body>\n<h1>Conformance of %s</h1>\n<p>",
              report->device, report->device);
    write_counts(out, report);
    ls_markup(out,
              "</p>\n<dl><dt>Back end</dt><dd>%s</dd><dt>Library</dt><dd>%s</dd>"
              "<dt>Driver version</dt><dd>%s</dd><dt>Suite</dt><dd>Lockstep %s</dd>"
              "<dt>Date</dt><dd>%s</dd></dl>\n",
              report->backend, report->library, report->driver_version, report->suite_version,
              report->date);
    fputs(legend, out);
    write_findings(out, report, "Failures", LS_FAILED, LS_TIMED_OUT);
    write_findings(out, report, "Differences", LS_DIFFERS, LS_DIFFERS);
    write_suites(out, report);
    fputs("</body></html>\n", out);
}
