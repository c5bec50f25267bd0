/* reports.c: what `lockstep parity` reads: conformance reports of both formats, and expectations.
 */
#include "conformance/parity/parity.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static struct ls_record records[] = {
    {.kind = LS_CALL, .text = "cuInit", .arguments = "1", .observed = 0, .expected = 1},
    {.kind = LS_CHECK, .text = "count", .observed = 2, .expected = 3},
    {.kind = LS_VALUE, .text = "size", .observed = -4},
    {.kind = LS_MEASURE, .text = "ulps", .figure = 0.5},
    {.kind = LS_OUTPUT, .text = "count is 2, not 3"},
};

static struct ls_result results[] = {{"init/flags", "the manual", LS_FAILED, records, 5},
                                     {"init/twice", "a card", LS_PASSED, NULL, 0}};

static const struct ls_report sample = {"cuda", "libcuda.so.1", "sm_80", "13000", "1",
                                        "",     results,        2};

static void
write_text(FILE *out)
{
    ls_write_text(out, &sample);
}

static void
write_json(FILE *out)
{
    ls_write_json(out, &sample);
}

static bool
read_report(const char *bytes, size_t size)
{
    struct ls_report report = ls_read_report(as_file(bytes, size));
    REQUIRE(report.count > 0 && report.backend);
    for (const struct ls_result *result = report.results; result < report.results + report.count;
         result++) {
        REQUIRE(result->outcome < LS_OUTCOME_COUNT);
        fputs(ls_result_explain(result), nowhere());
        for (size_t i = 0; i < result->record_count; i++)
            if (ls_record_is_for_readers(result, &result->records[i]))
                fputs(ls_record_describe(&result->records[i]), nowhere());
    }
    ls_write_text(nowhere(), &report);
    return true;
}

static bool
read_expectations(const char *bytes, size_t size)
{
    struct ls_expectations expectations = {0};
    ls_read_expectations(as_file(bytes, size), &expectations);
    const char *reason = ls_explain(&expectations, "init/flags");
    REQUIRE(!reason || *reason);
    return true;
}

const struct parser parsers[] = {
    {.name = "text", .read = read_report, .write_sample = write_text, .leaves_memory = true},
    {.name = "json", .read = read_report, .write_sample = write_json, .leaves_memory = true},
    {.name = "expectations",
     .read = read_expectations,
     .sample = "lockstep-expectations 1\n# known\ninit/fl[a-z]*  it takes\r\n  any flag\n",
     .leaves_memory = true},
    {0},
};
