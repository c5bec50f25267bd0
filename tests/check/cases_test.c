/* cases_test.c: holds the checker's findings against the comments in cases/ (see support.h there).
 * CHECKED_PROGRAM names the build of the cases, and CHECKED_VENDOR whose API it uses. */
#include "tests/tools/shell.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TestSuite(cases, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static bool
names_line(const json_t *finding, const char *kind, const char *file, int line)
{
    const json_t *locations = json_object_get(finding, "locations");
    for (size_t i = 0; i < json_array_size(locations); i++) {
        const char *path;
        int number;
        cr_assert_eq(
            json_unpack(json_array_get(locations, i), "{s:s,s:i}", "file", &path, "line", &number),
            0);
        if (number == line && strcmp(basename(path), file) == 0)
            return strcmp(json_string_value(json_object_get(finding, "kind")), kind) == 0;
    }
    return false;
}

/* Marks the findings that the comment accounts for. */
static void
check_comment(json_t *findings, const char *text, const char *file, int line)
{
    char kind[32];
    const char *comment = strstr(text, "// ");
    if (!comment || sscanf(comment, "// FINDS %31s", kind) != 1)
        return;
    const char *vendors = strstr(comment, " in "), *vendor = getenv("CHECKED_VENDOR");
    bool is_satisfied = vendors && vendor && !strstr(vendors, vendor);
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (names_line(json_array_get(findings, i), kind, file, line)) {
            json_object_set_new(json_array_get(findings, i), "expected", json_true());
            is_satisfied = true;
        }
    cr_expect(is_satisfied, "%s:%d: no %s was found", file, line, kind);
}

static void
check_comments(json_t *findings, const char *topic)
{
    char file[64], path[4096], text[512];
    snprintf(file, sizeof file, "%s.h", topic);
    snprintf(path, sizeof path, "%s/%s", CASES_FOLDER, file);
    FILE *source = fopen(path, "r");
    cr_assert_not_null(source);
    for (int line = 1; fgets(text, sizeof text, source); line++)
        check_comment(findings, text, file, line);
    fclose(source);
}

static void
check_topic(const char *topic)
{
    cr_assert_eq(setenv("TOPIC", topic, 1), 0);
    expect_output(succeeds("lockstep check -- \"$CHECKED_PROGRAM\" $TOPIC correct"),
                  "*finished\nlockstep: no findings\n");
    expect_output(fails("lockstep check --json found.json -- \"$CHECKED_PROGRAM\" $TOPIC buggy"),
                  "*finished\n*");

    json_t *report = json_load_file("found.json", 0, NULL);
    json_t *findings = json_object_get(report, "findings");
    cr_assert_not_null(findings);
    check_comments(findings, topic);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        char *text = json_dumps(json_array_get(findings, i), 0);
        cr_expect(json_object_get(json_array_get(findings, i), "expected"), "not expected: %s",
                  text);
        free(text);
    }
    json_decref(report);
}

#define TOPIC(name)                                                                                \
    Test(cases, name)                                                                              \
    {                                                                                              \
        check_topic(#name);                                                                        \
    }

TOPIC(bounds)
TOPIC(freed)
TOPIC(leaks)
TOPIC(meetings)
TOPIC(races)
TOPIC(streams)
TOPIC(values)
