/* main.c: lockstep-parity, which compares two reports.
 *
 * A case agrees if it ended alike in both, with the same unjudged values and, if it failed, the
 * same wrong ones. What was as expected needs no comparing. A skip never agrees, not even with a
 * skip. */
#include "conformance/parity/parity.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: lockstep parity [OPTION]... A B\n"
    "Lists the differences between two reports of `lockstep conform`, JSON or text.\n\n"
    "  --expect FILE    patterns of the cases that are known to differ, each with its reason\n"
    "  --common         pass over the cases that only one report has\n"
    "  --least PERCENT  also fail unless so many of A's cases agree\n\n"
    "The exit status is 1 if a difference is not explained, and 2 if a file is bad.\n";

struct comparison {
    struct ls_expectations expectations;
    bool common;
    double least;
    const char *paths[2];
    size_t agreed, skipped, explained, unexplained, passed_over;
};

static const struct ls_record *
next_telling(const struct ls_result *result, size_t *index)
{
    while (*index < result->record_count) {
        const struct ls_record *record = &result->records[(*index)++];
        if (record->kind == LS_VALUE || ls_record_is_wrong(record))
            return record;
    }
    return NULL;
}

/* Whether a failure counts against a library is no part of what was observed. */
static enum ls_outcome
ending_of(const struct ls_result *result)
{
    return result->outcome == LS_DIFFERS ? LS_FAILED : result->outcome;
}

static bool
ended_alike(const struct ls_result *a, const struct ls_result *b)
{
    if (ending_of(a) != ending_of(b))
        return false;
    for (size_t i = 0, k = 0; a->outcome != LS_SKIPPED;) {
        const struct ls_record *left = next_telling(a, &i), *right = next_telling(b, &k);
        if (!left || !right)
            return !left && !right;
        if (left->kind != right->kind || left->observed != right->observed ||
            strcmp(left->text, right->text) != 0)
            return false;
    }
    return true;
}

static void
show_record(const struct ls_record *record)
{
    char *text = ls_record_describe(record);
    ls_print_line("        ", text);
    free(text);
}

/* A case that passed saw what was expected wherever the other went wrong. */
static void
show_side(char label, const struct ls_result *result, const struct ls_result *other,
          bool expects_the_same)
{
    printf("    %c: %s\n", label, result ? ls_outcome_names[result->outcome] : "has no such case");
    for (size_t i = 0; result && i < result->record_count; i++)
        if (ls_record_is_for_readers(result, &result->records[i]))
            show_record(&result->records[i]);
    if (!result || result->outcome != LS_PASSED || !other || !expects_the_same)
        return;
    for (size_t i = 0; i < other->record_count; i++) {
        struct ls_record record = other->records[i];
        if (ls_record_is_wrong(&record)) {
            record.observed = record.expected;
            show_record(&record);
        }
    }
}

/* One of the two may be NULL, but not `either`. */
static void
compare_case(struct comparison *comparison, const struct ls_result *either,
             const struct ls_result *a, const struct ls_result *b, bool expects_the_same)
{
    if (a && b && ended_alike(a, b)) {
        ++*(a->outcome == LS_SKIPPED ? &comparison->skipped : &comparison->agreed);
        return;
    }
    if ((!a || !b) && comparison->common) {
        comparison->passed_over++;
        return;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a report with a count has results. */
    const char *reason = ls_explain(&comparison->expectations, either->name);
    ++*(reason ? &comparison->explained : &comparison->unexplained);
    ls_print_line(reason ? "expected  " : "differs   ", either->name);
    ls_print_line("    source of the rule: ", either->source);
    show_side('A', a, b, expects_the_same);
    show_side('B', b, a, expects_the_same);
    if (reason)
        ls_print_line("    because: ", reason);
}

static void
compare_reports(struct comparison *comparison, const struct ls_report *a, const struct ls_report *b)
{
    size_t vendor = strcspn(a->backend, "-");
    bool expects_the_same = strncmp(a->backend, b->backend, vendor) == 0;
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        int order = i == a->count   ? 1
                    : k == b->count ? -1
                                    : strcmp(a->results[i].name, b->results[k].name);
        const struct ls_result *either = order <= 0 ? &a->results[i] : &b->results[k];
        const struct ls_result *left = order <= 0 ? &a->results[i++] : NULL;
        const struct ls_result *right = order >= 0 ? &b->results[k++] : NULL;
        compare_case(comparison, either, left, right, expects_the_same);
    }
}

static struct comparison
read_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"expect", required_argument, NULL, 'e'}, {"common", no_argument, NULL, 'c'},
        {"least", required_argument, NULL, 'l'},  {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},      {0}};
    struct comparison comparison = {0};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        char *end;
        if (option == 'e') {
            ls_read_expectations(optarg, &comparison.expectations);
        } else if (option == 'c') {
            comparison.common = true;
        } else if (option == 'l') {
            comparison.least = strtod(optarg, &end);
            if (end == optarg || *end || !(comparison.least >= 0 && comparison.least <= 100))
                ls_die("%s: a percentage is a number from 0 to 100", optarg);
        } else {
            ls_answer_option(option, usage);
        }
    }
    if (argc - optind != 2)
        ls_die("name two reports; see --help");
    memcpy(comparison.paths, argv + optind, sizeof comparison.paths);
    return comparison;
}

static void
introduce(const char *label, const char *path, const struct ls_report *report)
{
    char *text = *report->device ? ls_format("%s: %s, %s, %s", path, report->backend,
                                             report->device, report->library)
                                 : ls_format("%s: %s", path, report->backend);
    ls_print_line(label, text);
    free(text);
}

int
main(int argc, char **argv)
{
    static struct comparison comparison;
    static struct ls_report a, b;
    comparison = read_options(argc, argv);
    a = ls_read_report(comparison.paths[0]);
    b = ls_read_report(comparison.paths[1]);
    introduce("A is ", comparison.paths[0], &a);
    introduce("B is ", comparison.paths[1], &b);
    compare_reports(&comparison, &a, &b);
    if (comparison.passed_over == a.count + b.count)
        ls_die("the reports have no case in common");

    for (size_t i = 0; i < comparison.expectations.count; i++)
        if (!comparison.expectations.list[i].uses)
            ls_print_line("no longer differs: ", comparison.expectations.list[i].pattern);
    double percent = 100.0 * (double)comparison.agreed / (double)a.count;
    printf("%zu of A's %zu cases agree (%.2f%%); %zu differ as expected, %zu unexpectedly",
           comparison.agreed, a.count, percent, comparison.explained, comparison.unexplained);
    if (comparison.skipped)
        printf("; both skip %zu", comparison.skipped);
    if (comparison.passed_over)
        printf("; only one report has %zu", comparison.passed_over);
    printf("\n");
    if (percent < comparison.least)
        printf("That is less than %g%%.\n", comparison.least);
    return comparison.unexplained || percent < comparison.least ? EXIT_FAILURE : EXIT_SUCCESS;
}
