/* expectations.c: the differences that are known. A line is a pattern of case names and then the
 * reason; a line that begins with a space goes on with the reason. */
#include "conformance/parity/parity.h"

#include "base/text_file.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEADING "lockstep-expectations"
#define BLANKS " \t\r"

enum { LONGEST_REASON = 16384 };

static void
read_line(const char *path, struct ls_expectations *expectations, char *line)
{
    size_t length = strcspn(line, BLANKS);
    char *rest = line + length + strspn(line + length, BLANKS);
    if (*line == '#' || (!length && !*rest))
        return;
    if (!length) {
        if (!expectations->count)
            ls_die("%s: \"%s\" is a reason with no pattern", path, rest);
        struct ls_expectation *last = &expectations->list[expectations->count - 1];
        char *earlier = (char *)last->reason;
        last->reason = ls_format("%s%s%s", earlier, *earlier ? " " : "", rest);
        free(earlier);
        if (strlen(last->reason) > LONGEST_REASON)
            ls_die("%s: the reason for %s is longer than the limit of %d bytes", path,
                   last->pattern, LONGEST_REASON);
        return;
    }
    line[length] = '\0';
    if (strcasecmp(line, HEADING) == 0) {
        if (strtol(rest, NULL, 10) != 1)
            ls_die("%s is of version %s, and this program reads version 1", path, rest);
        return;
    }
    expectations->list =
        ls_grow(expectations->list, expectations->count, sizeof *expectations->list);
    expectations->list[expectations->count++] =
        (struct ls_expectation){.pattern = ls_format("%s", line), .reason = ls_format("%s", rest)};
}

void
ls_read_expectations(const char *path, struct ls_expectations *expectations)
{
    const char *problem;
    char *text = ls_read_text_file(path, &problem);
    if (!text)
        ls_die("%s: %s", path, problem);
    for (char *rest, *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        read_line(path, expectations, line);
    free(text);
    for (size_t i = 0; i < expectations->count; i++)
        if (!*expectations->list[i].reason)
            ls_die("%s gives no reason for %s", path, expectations->list[i].pattern);
}

const char *
ls_explain(struct ls_expectations *expectations, const char *name)
{
    for (size_t i = 0; i < expectations->count; i++) {
        if (fnmatch(expectations->list[i].pattern, name, FNM_LEADING_DIR | FNM_CASEFOLD) == 0) {
            expectations->list[i].uses++;
            return expectations->list[i].reason;
        }
    }
    return NULL;
}
