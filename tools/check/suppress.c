/* suppress.c: files of rules for findings that the user does not want to hear of again.
 *
 *     lockstep-suppressions 1
 *     global-race kernel=relax file=bfs.hip line=41    # every writer stores the same level
 */
#include "tools/check/report.h"

#include "base/text_file.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEADING "lockstep-suppressions"

enum { FORMAT_VERSION = 1, LONGEST_LINE = 16384 };

/* Patterns are those of the shell. One that is NULL matches anything. */
struct ls_suppression {
    const char *kind, *kernel, *file, *function;
    const char *line;
    uint32_t line_number;
};

struct reading {
    const char *path;
    unsigned line;
};

#define REFUSE(reading, format, ...)                                                               \
    ls_die("%s:%u: " format, (reading)->path, (reading)->line, __VA_ARGS__)

static uint32_t
read_number(const struct reading *reading, const char *text)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (*text < '1' || *text > '9' || *end || number > UINT32_MAX)
        REFUSE(reading, "\"%s\" is not a positive number", text);
    return (uint32_t)number;
}

static void
read_heading(const struct reading *reading, const struct ls_words *words)
{
    if (words->count != 2 || strcasecmp(words->items[0], HEADING) != 0)
        REFUSE(reading, "a suppression file must begin with \"%s %d\"", HEADING, FORMAT_VERSION);
    if (read_number(reading, words->items[1]) > FORMAT_VERSION)
        REFUSE(reading, "version %s is newer than this Lockstep, which reads up to %d",
               words->items[1], FORMAT_VERSION);
}

static void
read_condition(const struct reading *reading, const char *word, struct ls_suppression *rule)
{
    static const char *const keys[] = {"kernel=", "file=", "function=", "line="};
    const char **fields[] = {&rule->kernel, &rule->file, &rule->function, &rule->line};
    for (size_t i = 0; i < LS_COUNT_OF(keys); i++) {
        size_t length = strlen(keys[i]);
        if (strncasecmp(word, keys[i], length) != 0 || !word[length])
            continue;
        if (*fields[i])
            REFUSE(reading, "%s is given twice", keys[i]);
        *fields[i] = word + length;
        return;
    }
    REFUSE(reading, "\"%s\" is not kernel=, file=, function= or line= with a value", word);
}

static void
read_rule(const struct reading *reading, const struct ls_words *words, struct ls_suppressions *all)
{
    struct ls_suppression rule = {.kind = words->items[0]};
    bool is_kind = false;
    for (int kind = 0; kind < LS_FINDING_KINDS; kind++)
        is_kind |= fnmatch(rule.kind, ls_kind_names[kind], FNM_CASEFOLD) == 0;
    if (!is_kind)
        REFUSE(reading, "\"%s\" is not a kind of finding", rule.kind);
    for (size_t i = 1; i < words->count; i++)
        read_condition(reading, words->items[i], &rule);
    rule.line_number = rule.line ? read_number(reading, rule.line) : 0;
    *LS_APPEND(all->rules, all->count) = rule;
}

static void
cut_comment(char *text)
{
    bool is_quoted = false;
    for (char *at = text; *at; at++) {
        is_quoted ^= *at == '"';
        if (*at == '#' && !is_quoted && (at == text || at[-1] == ' ' || at[-1] == '\t')) {
            *at = '\0';
            return;
        }
    }
}

void
ls_read_suppressions(const char *path, struct ls_suppressions *suppressions)
{
    const char *problem;
    char *text = ls_read_text_file(path, &problem);
    if (!text)
        ls_die("cannot read the suppressions in %s: %s", path, problem);
    struct reading reading = {path, 1};
    bool has_heading = false;
    for (char *rest = text; rest; reading.line++) {
        char *line = strsep(&rest, "\n");
        if (strlen(line) > LONGEST_LINE)
            REFUSE(&reading, "the line is longer than the limit of %d bytes", LONGEST_LINE);
        struct ls_words words = {0};
        cut_comment(line);
        ls_words_split(&words, line);
        if (words.count && has_heading)
            read_rule(&reading, &words, suppressions);
        else if (words.count)
            read_heading(&reading, &words);
        has_heading |= words.count > 0;
        free((void *)words.items);
    }
    if (!has_heading)
        ls_die("%s: a suppression file must begin with \"%s %d\"", path, HEADING, FORMAT_VERSION);
    free(text);
}

/* A function's name without its result, its template's arguments and its parameters. */
static char *
bare_name(const char *name)
{
    static const char anonymous[] = "(anonymous namespace)::";
    for (const char *found; (found = strstr(name, anonymous));)
        name = found + strlen(anonymous);
    name = ls_after(name, "void ") ? name + strlen("void ") : name;
    return ls_format("%.*s", (int)strcspn(name, "<("), name);
}

static bool
matches_name(const char *pattern, const char *name)
{
    if (!pattern || !name || !*name)
        return !pattern;
    char *bare = bare_name(name);
    bool matches = fnmatch(pattern, name, 0) == 0 || fnmatch(pattern, bare, 0) == 0;
    free(bare);
    return matches;
}

/* The pattern may leave out any leading folders. */
static bool
matches_file(const char *pattern, const char *path)
{
    for (; pattern && fnmatch(pattern, path, 0) != 0; path++)
        if (!(path = strchr(path, '/')))
            return false;
    return true;
}

static bool
matches(const struct ls_suppression *rule, const struct ls_entry *entry)
{
    if (fnmatch(rule->kind, ls_kind_names[entry->finding.kind], FNM_CASEFOLD) != 0 ||
        !matches_name(rule->kernel, entry->finding.kernel))
        return false;
    for (uint32_t i = 0; i < entry->finding.note_count; i++)
        for (size_t j = 0;
             entry->finding.notes[i].role <= LS_ROLE_ORIGIN && j < entry->places[i].count; j++) {
            const struct ls_source_place *place = &entry->places[i].items[j];
            if (matches_file(rule->file, place->path) &&
                matches_name(rule->function, place->function) &&
                (!rule->line || rule->line_number == place->line))
                return true;
        }
    return !rule->file && !rule->function && !rule->line;
}

void
ls_suppress(const struct ls_suppressions *suppressions, struct ls_report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < report->count; i++) {
        bool is_suppressed = false;
        for (size_t j = 0; j < suppressions->count; j++)
            is_suppressed |= matches(&suppressions->rules[j], report->entries[i]);
        report->suppressed += is_suppressed;
        if (!is_suppressed)
            report->entries[kept++] = report->entries[i];
    }
    report->count = kept;
}

/* A character that would mean something else in a rule becomes the pattern for any one. */
static void
write_condition(FILE *out, const char *key, const char *value)
{
    fprintf(out, " %s=", key);
    for (; *value; value++)
        fputc(strchr(" \t\r\n\"'\\#[*", *value) ? '?' : *value, out);
}

void
ls_write_suppressions(FILE *out, const struct ls_report *report)
{
    fprintf(out, "%s %d\n", HEADING, FORMAT_VERSION);
    for (size_t i = 0; i < report->count; i++) {
        const struct ls_finding *finding = &report->entries[i]->finding;
        const struct ls_source_place *place = &report->entries[i]->places[0].items[0];
        char *kernel = bare_name(finding->kernel);
        fprintf(out, "\n# %s\n%s", finding->notes[0].before, ls_kind_names[finding->kind]);
        if (*kernel)
            write_condition(out, "kernel", kernel);
        if (place->line) {
            write_condition(out, "file", basename(place->path));
            fprintf(out, " line=%" PRIu32, place->line);
        }
        fputc('\n', out);
        free(kernel);
    }
}
