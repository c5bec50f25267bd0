/* print.c: a report as text for people, and as JSON for programs (see docs/checking.md). */
#include "base/json.h"
#include "base/source.h"
#include "tools/check/report.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { JSON_VERSION = 1 };

static struct ls_site
site_of(const struct ls_source_place *place)
{
    return (struct ls_site){place->path, "", place->line, place->column};
}

/* Without the current folder. */
static const char *
short_path(const char *path)
{
    char here[PATH_MAX];
    const char *rest = getcwd(here, sizeof here) ? ls_after(path, here) : NULL;
    path = rest && *rest == '/' ? rest + 1 : path;
    return ls_after(path, "./") ? path + 2 : path;
}

static void
print_place(FILE *out, const struct ls_source_place *place)
{
    fputs(short_path(place->path), out);
    if (place->line)
        fprintf(out, ":%" PRIu32, place->line);
}

static void
print_sentence(FILE *out, const struct ls_note *note, const struct ls_places *places)
{
    fputs(note->before, out);
    for (size_t i = 0; i < places->count && (i == 0 || note->role != LS_ROLE_LAUNCH); i++) {
        fputs(i ? ", called from " : " at ", out);
        print_place(out, &places->items[i]);
    }
    fputs(note->after, out);
}

static void
print_index(FILE *out, const char *name, const uint32_t index[3])
{
    fprintf(out, ", %s (%" PRIu32 ",%" PRIu32 ",%" PRIu32 ")", name, index[0], index[1], index[2]);
}

static void
print_culprit(FILE *out, const struct ls_entry *entry)
{
    const struct ls_finding *finding = &entry->finding;
    const struct ls_places *places = &entry->places[0];
    if (*finding->kernel)
        fprintf(out, "  in %s", finding->kernel);
    else if (places->count && places->items[0].function)
        fprintf(out, "  in %s", places->items[0].function);
    else
        fputs("  on the host", out);
    for (size_t i = 1; i < places->count; i++) {
        fputs(", called from ", out);
        print_place(out, &places->items[i]);
    }
    if (finding->has_thread) {
        print_index(out, "block", finding->block);
        print_index(out, "thread", finding->thread);
    }
    uint64_t more = finding->count - 1;
    if (more)
        fprintf(out, ", and %" PRIu64 " more time%s", more, more == 1 ? "" : "s");
    fputc('\n', out);
}

static bool
is_same_spot(const struct ls_source_place *a, const struct ls_source_place *b)
{
    return a->line == b->line && (!a->line || strcmp(a->path, b->path) == 0);
}

static void
print_entry(FILE *out, const struct ls_entry *entry)
{
    const struct ls_finding *finding = &entry->finding;
    const struct ls_source_place *fault = &entry->places[0].items[0];
    if (entry->places[0].count)
        print_place(out, fault);
    else
        fputs("lockstep", out);
    if (fault->column)
        fprintf(out, ":%" PRIu32, fault->column);
    fprintf(out, ": error: %s [%s]\n", finding->notes[0].before, ls_kind_names[finding->kind]);
    if (fault->line)
        ls_print_source(out, site_of(fault));
    print_culprit(out, entry);
    for (uint32_t i = 1; i < finding->note_count; i++) {
        const struct ls_source_place *place = &entry->places[i].items[0];
        fputs("  ", out);
        print_sentence(out, &finding->notes[i], &entry->places[i]);
        fputc('\n', out);
        if (finding->notes[i].role <= LS_ROLE_ORIGIN && place->line && !is_same_spot(place, fault))
            ls_print_source(out, site_of(place));
    }
    fputc('\n', out);
}

void
ls_print_report(FILE *out, const struct ls_report *report)
{
    for (size_t i = 0; i < report->count; i++)
        print_entry(out, report->entries[i]);
    if (report->count)
        fprintf(out, "lockstep: %zu finding%s", report->count, report->count == 1 ? "" : "s");
    else
        fputs("lockstep: no findings", out);
    if (report->suppressed)
        fprintf(out, ", and %" PRIu64 " suppressed", report->suppressed);
    if (!report->count && report->status)
        fprintf(out, ", but the program failed with status %d", report->status);
    else if (!report->is_checked)
        fputs(", but the program did not use Lockstep", out);
    if (report->left_out)
        fprintf(out, "; %" PRIu64 " more faults were left out, past the limit of %d findings",
                report->left_out, LS_MAX_FINDINGS);
    fputc('\n', out);
}

static void
write_location(struct ls_json *json, const char *role, const struct ls_source_place *place)
{
    char *text = ls_source_line(site_of(place));
    ls_json_open(json, NULL, '{');
    ls_json_string(json, "role", role);
    ls_json_string(json, "file", place->path);
    ls_json_integer(json, "line", place->line);
    ls_json_integer(json, "column", place->column);
    ls_json_string(json, "function", place->function);
    ls_json_string(json, "text", text);
    ls_json_close(json, '}');
    free(text);
}

static void
write_locations(struct ls_json *json, const struct ls_entry *entry)
{
    static const char *const roles[LS_ROLES] = {
        [LS_ROLE_FAULT] = "fault",   [LS_ROLE_OTHER_SIDE] = "other",
        [LS_ROLE_ORIGIN] = "origin", [LS_ROLE_ALLOCATION] = "allocation",
        [LS_ROLE_FREE] = "free",     [LS_ROLE_LAUNCH] = "launch",
    };
    ls_json_open(json, "locations", '[');
    for (uint32_t i = 0; i < entry->finding.note_count; i++)
        for (size_t j = 0; j < entry->places[i].count; j++)
            if (entry->places[i].items[j].line)
                write_location(json, j ? "caller" : roles[entry->finding.notes[i].role],
                               &entry->places[i].items[j]);
    ls_json_close(json, ']');
}

static void
write_notes(struct ls_json *json, const struct ls_entry *entry)
{
    ls_json_open(json, "notes", '[');
    for (uint32_t i = 1; i < entry->finding.note_count; i++) {
        char *text = NULL;
        size_t size;
        FILE *sentence = open_memstream(&text, &size);
        if (!sentence)
            ls_die("out of memory");
        print_sentence(sentence, &entry->finding.notes[i], &entry->places[i]);
        fclose(sentence);
        ls_json_string(json, NULL, text);
        free(text);
    }
    ls_json_close(json, ']');
}

static void
write_entry(struct ls_json *json, const struct ls_entry *entry)
{
    const struct ls_finding *finding = &entry->finding;
    ls_json_open(json, NULL, '{');
    ls_json_string(json, "kind", ls_kind_names[finding->kind]);
    ls_json_string(json, "message", finding->notes[0].before);
    ls_json_integer(json, "count", (long long)finding->count);
    ls_json_string(json, "kernel", *finding->kernel ? finding->kernel : NULL);
    if (finding->has_thread) {
        ls_json_triple(json, "block", finding->block);
        ls_json_triple(json, "thread", finding->thread);
    }
    if (finding->has_memory) {
        ls_json_integer(json, "offset", finding->offset);
        ls_json_integer(json, "size", (long long)finding->size);
    }
    write_locations(json, entry);
    write_notes(json, entry);
    ls_json_close(json, '}');
}

void
ls_write_json(FILE *out, const struct ls_report *report)
{
    struct ls_json json = {.out = out, .lines = 4};
    ls_json_open(&json, NULL, '{');
    ls_json_integer(&json, "version", JSON_VERSION);
    ls_json_integer(&json, "program_status", report->status);
    ls_json_integer(&json, "suppressed", (long long)report->suppressed);
    ls_json_integer(&json, "left_out", (long long)report->left_out);
    ls_json_open(&json, "findings", '[');
    for (size_t i = 0; i < report->count; i++)
        write_entry(&json, report->entries[i]);
    ls_json_close(&json, ']');
    ls_json_close(&json, '}');
}
