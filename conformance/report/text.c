/* text.c: records as lines, with tabs between their fields. In this form a case sends them to the
 * runner, a journal keeps them, and the text report shows them. */
#include "conformance/report/report.h"

#include <stdlib.h>
#include <string.h>

static void
write_record(FILE *out, const struct ls_record *record)
{
    fprintf(out, "%s\t%s", ls_record_names[record->kind], record->text);
    if (record->kind == LS_CALL)
        fprintf(out, "\t%s", record->arguments);
    if (record->kind == LS_CALL || record->kind == LS_CHECK)
        fprintf(out, "\t%lld\t%lld", record->observed, record->expected);
    else if (record->kind == LS_VALUE)
        fprintf(out, "\t%lld", record->observed);
    else if (record->kind == LS_MEASURE)
        fprintf(out, "\t%.6g", record->figure);
    fputc('\n', out);
}

static void
write_case(FILE *out, const struct ls_result *result, enum ls_record_kind last_kind)
{
    fprintf(out, "case\t%s\t%s\n", result->name, result->source);
    for (size_t i = 0; i < result->record_count; i++)
        if (result->records[i].kind <= last_kind)
            write_record(out, &result->records[i]);
    fprintf(out, "outcome\t%s\n", ls_outcome_names[result->outcome]);
}

/* Figures and output vary from run to run, and would spoil a diff. */
void
ls_write_text(FILE *out, const struct ls_report *report)
{
    fprintf(out, LS_FORMAT_NAME "\t%d\nbackend\t%s\n", LS_TEXT_VERSION, report->backend);
    for (size_t i = 0; i < report->count; i++)
        write_case(out, &report->results[i], LS_SKIP);
}

void
ls_write_journal_entry(FILE *out, const struct ls_result *result)
{
    write_case(out, result, LS_OUTPUT);
}

/* Cuts the last field off. NULL if there is only one. */
static char *
take_last(char *fields)
{
    char *tab = strrchr(fields, '\t');
    if (tab)
        *tab++ = '\0';
    return tab;
}

static bool
take_integer(char *fields, long long *value)
{
    char *field = take_last(fields), *end = NULL;
    if (field)
        *value = strtoll(field, &end, 10);
    return field && end != field && !*end;
}

static bool
take_fields(struct ls_record *record, char *fields)
{
    if (record->kind == LS_MEASURE) {
        const char *figure = take_last(fields);
        record->figure = figure ? strtod(figure, NULL) : 0;
        return figure;
    }
    if (record->kind == LS_VALUE)
        return take_integer(fields, &record->observed);
    if (record->kind != LS_CALL && record->kind != LS_CHECK)
        return true;
    return take_integer(fields, &record->expected) && take_integer(fields, &record->observed) &&
           (record->kind == LS_CHECK || (record->arguments = take_last(fields)));
}

/* What follows `word` and a tab. NULL if the line begins otherwise. */
static const char *
after(const char *line, const char *word)
{
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && line[length] == '\t' ? line + length + 1 : NULL;
}

bool
ls_read_record(struct ls_result *result, const char *line)
{
    for (enum ls_record_kind kind = LS_USE; kind < LS_RECORD_KINDS; kind++) {
        const char *rest = after(line, ls_record_names[kind]);
        if (!rest)
            continue;
        char *fields = ls_format("%s", rest);
        struct ls_record record = {.kind = kind, .text = fields};
        bool is_whole = take_fields(&record, fields);
        if (is_whole)
            ls_result_add(result, record);
        else
            free(fields);
        return is_whole;
    }
    return false;
}

/* `*open` is the case that has no outcome yet. */
static bool
read_line(struct ls_report *report, struct ls_result **open, const char *line)
{
    const char *rest = after(line, *open ? "outcome" : "case");
    if (!rest)
        return *open && ls_read_record(*open, line);
    if (*open) {
        (*open)->outcome = ls_outcome_named(rest);
        if ((*open)->outcome == LS_OUTCOME_COUNT)
            return false;
        *open = NULL;
        return true;
    }
    if (!strchr(rest, '\t'))
        return false;
    char *name = ls_format("%s", rest);
    *open = ls_report_add(report, name, take_last(name));
    return true;
}

size_t
ls_read_text_cases(struct ls_report *report, const char *text)
{
    struct ls_result *open = NULL;
    const char *complete = text;
    bool is_sound = true;
    for (const char *at = text, *end; is_sound && (end = strchr(at, '\n')); at = end + 1) {
        char *line = ls_format("%.*s", (int)(end - at), at);
        is_sound = read_line(report, &open, line);
        free(line);
        if (is_sound && !open)
            complete = end + 1;
    }
    if (open)
        report->count--;
    return (size_t)(complete - text);
}
