/* journal.c: the file behind --resume. A heading says what was tested, and each case is added as it
 * finishes, so an interruption can damage only the end. */
#include "conformance/runner/runner.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FORMAT "lockstep-conformance-journal\t"

static void
recall(const struct ls_report *earlier, struct ls_task *tasks, size_t count)
{
    for (size_t i = 0; i < earlier->count; i++) {
        for (size_t k = 0; k < count; k++) {
            if (strcmp(tasks[k].result.name, earlier->results[i].name) == 0) {
                tasks[k].result = earlier->results[i];
                tasks[k].done = true;
                break;
            }
        }
    }
}

/* Returns how much of the file is to be kept. */
static size_t
read_journal(const char *path, const char *heading, struct ls_task *tasks, size_t count)
{
    static struct ls_report earlier;
    size_t size = 0, length = strlen(heading), kept = 0;
    char *text = ls_read_file(path, &size);
    if (!text && errno != ENOENT)
        ls_die("%s: %s", path, strerror(errno));
    if (text && size >= length && memcmp(text, heading, length) == 0) {
        kept = length + ls_read_text_cases(&earlier, text + length);
        recall(&earlier, tasks, count);
    } else if (text && strncmp(text, heading, size) != 0) {
        if (strncmp(text, FORMAT, strlen(FORMAT)) != 0)
            ls_die("%s is not a file that --resume wrote", path);
        ls_die("%s is from a run of another back end, library, device or version", path);
    }
    free(text);
    return kept;
}

FILE *
ls_open_journal(const char *path, const struct ls_report *report, struct ls_task *tasks,
                size_t count)
{
    char *heading =
        ls_format(FORMAT "1\t%s\t%s\t%s\t%s\t%s\n", report->suite_version, report->backend,
                  report->library, report->driver_version, report->device);
    size_t kept = read_journal(path, heading, tasks, count);
    FILE *journal = fopen(path, "ae");
    if (!journal || ftruncate(fileno(journal), (off_t)kept) != 0)
        ls_die("%s: %s", path, strerror(errno));
    if (!kept)
        fputs(heading, journal);
    free(heading);
    return journal;
}
