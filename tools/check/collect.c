/* collect.c: reads what each process has found (see runtime/check/journal.h). */
#include "tools/check/report.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const ls_kind_names[LS_FINDING_KINDS] = {
    [LS_OUT_OF_BOUNDS] = "out-of-bounds",
    [LS_USE_AFTER_FREE] = "use-after-free",
    [LS_UNINITIALIZED] = "uninitialized",
    [LS_SHARED_RACE] = "shared-race",
    [LS_GLOBAL_RACE] = "global-race",
    [LS_STREAM_RACE] = "stream-race",
    [LS_BARRIER_DIVERGENCE] = "barrier-divergence",
    [LS_HOST_POINTER] = "host-pointer",
    [LS_MISALIGNED] = "misaligned",
    [LS_LEAK] = "leak",
    [LS_DEADLOCK] = "deadlock",
};

#define END_TEXT(array) ((array)[sizeof(array) - 1] = '\0')

static bool
is_boolean(const bool *flag)
{
    return *(const unsigned char *)flag <= 1;
}

/* A faulty program can write anywhere, its own journal included. */
static bool
make_safe(struct ls_finding *finding)
{
    END_TEXT(finding->kernel);
    bool is_valid = finding->kind < LS_FINDING_KINDS && finding->note_count - 1 < LS_MAX_NOTES &&
                    is_boolean(&finding->has_thread) && is_boolean(&finding->has_memory);
    for (struct ls_note *note = finding->notes; note < finding->notes + LS_MAX_NOTES; note++) {
        END_TEXT(note->before);
        END_TEXT(note->after);
        END_TEXT(note->file);
        END_TEXT(note->folder);
        END_TEXT(note->stack);
        is_valid &= note->role < LS_ROLES;
    }
    return is_valid;
}

static bool
read_findings(FILE *file, uint32_t count, struct ls_report *report)
{
    for (uint32_t i = 0; i < count; i++) {
        struct ls_entry *entry = ls_zeros(1, sizeof *entry);
        report->entries = ls_grow(report->entries, report->count, sizeof(void *));
        report->entries[report->count++] = entry;
        if (fread(&entry->finding, sizeof entry->finding, 1, file) != 1 ||
            !make_safe(&entry->finding))
            return false;
    }
    return true;
}

static void
read_journal(const char *path, struct ls_report *report)
{
    struct ls_journal_head head;
    report->is_checked = true;
    FILE *file = fopen(path, "rb");
    if (!file)
        ls_die("cannot read the findings in %s: %s", path, strerror(errno));
    /* Its process may have ended as it began to write. */
    bool is_empty = fread(&head, sizeof head, 1, file) != 1 || !head.count;
    bool is_sound = !is_empty && head.version == LS_JOURNAL_VERSION &&
                    head.count <= LS_MAX_FINDINGS && read_findings(file, head.count, report);
    fclose(file);
    if (is_empty)
        return;
    if (head.version != LS_JOURNAL_VERSION)
        ls_die("the program uses the library of another version of Lockstep");
    if (!is_sound)
        ls_die("the program has overwritten the record of its findings");
    report->left_out += head.left_out;
}

static int
is_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* In the order of their names, which is that in which they were made. */
static void
consume_files(const char *folder, struct ls_report *report)
{
    struct dirent **names;
    int count = scandir(folder, &names, is_file, alphasort);
    if (count < 0)
        ls_die("cannot read the findings in %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = ls_format("%s/%s", folder, names[i]->d_name);
        if (report)
            read_journal(path, report);
        unlink(path);
        free(path);
        free(names[i]);
    }
    free(names);
}

/* Whether each of a's lines of some roles is among b's. */
static bool
has_lines_of(const struct ls_entry *a, const struct ls_entry *b, enum ls_role last_role)
{
    for (uint32_t i = 0; i < a->finding.note_count; i++) {
        const struct ls_source_place *own = &a->places[i].items[0];
        bool found = a->finding.notes[i].role > last_role;
        for (uint32_t j = 0; !found && j < b->finding.note_count; j++) {
            const struct ls_source_place *other = &b->places[j].items[0];
            found =
                b->finding.notes[j].role <= last_role && own->line == other->line &&
                (own->line ? strcmp(own->path, other->path) == 0
                           : strcmp(a->finding.notes[i].before, b->finding.notes[j].before) == 0);
        }
        if (!found)
            return false;
    }
    return true;
}

/* `x[i] += 1` is a read and a write, and a race is seen from both sides; each is one mistake. */
static bool
is_same(const struct ls_entry *a, const struct ls_entry *b)
{
    const struct ls_places *first = &a->places[0], *second = &b->places[0];
    if (a->finding.kind != b->finding.kind)
        return false;
    for (size_t i = 1; a->finding.kind == LS_LEAK && i < LS_MAX_PLACES; i++)
        if (first->items[i].line != second->items[i].line)
            return false;
    return has_lines_of(a, b, LS_ROLE_OTHER_SIDE) && has_lines_of(b, a, LS_ROLE_OTHER_SIDE);
}

static void
merge(struct ls_report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < report->count; i++) {
        struct ls_entry *entry = report->entries[i];
        size_t same = 0;
        while (same < kept && !is_same(report->entries[same], entry))
            same++;
        if (same == kept) {
            report->entries[kept++] = entry;
        } else {
            report->entries[same]->finding.count += entry->finding.count;
            free(entry);
        }
    }
    report->count = kept;
}

void
ls_collect(const char *folder, struct ls_report *report)
{
    consume_files(folder, report);
    ls_symbolize(folder, report);
    consume_files(folder, NULL);
    rmdir(folder);
    merge(report);
}
