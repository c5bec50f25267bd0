/* symbolize.c: turns host stacks into the program's own lines, with one run of llvm-symbolizer.
 * Without that tool, or without line tables, a place is an address in a binary. */
#include "tools/check/report.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *
next_frame(const char *frame)
{
    frame += strcspn(frame, "\n");
    return *frame ? frame + 1 : frame;
}

/* Of "ADDRESS MODULE\n". */
static char *
format_frame(const char *frame, bool as_question)
{
    int address = (int)strcspn(frame, " \n"), rest = (int)strcspn(frame, "\n") - address;
    const char *module = frame + address + (rest > 0);
    rest -= rest > 0;
    return as_question ? ls_format("\"%.*s\" %.*s\n", rest, module, address, frame)
                       : ls_format("%.*s+%.*s", rest, module, address, frame);
}

static bool
write_questions(const char *path, const struct ls_report *report)
{
    FILE *file = fopen(path, "w");
    size_t count = 0;
    for (size_t i = 0; file && i < report->count; i++)
        for (uint32_t j = 0; j < report->entries[i]->finding.note_count; j++)
            for (const char *frame = report->entries[i]->finding.notes[j].stack; *frame;
                 frame = next_frame(frame), count++) {
                char *question = format_frame(frame, true);
                fputs(question, file);
                free(question);
            }
    return file && fclose(file) == 0 && count > 0;
}

static FILE *
ask(const char *folder, const struct ls_report *report)
{
    char *questions = ls_format("%s/questions", folder), *answers = ls_format("%s/answers", folder);
    char *words[] = {LOCKSTEP_LLVM_BINDIR "/llvm-symbolizer", "--no-debuginfod", "--inlines", NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, questions, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, answers, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    if (write_questions(questions, report)) {
        if (posix_spawn(&child, words[0], &files, NULL, words, environ) == 0)
            waitpid(child, NULL, 0);
        else
            fprintf(stderr, "lockstep: warning: host lines need %s, from the package llvm-%d\n",
                    words[0], LOCKSTEP_LLVM_MAJOR);
    }
    posix_spawn_file_actions_destroy(&files);
    FILE *file = fopen(answers, "r");
    free(questions);
    free(answers);
    return file;
}

/* NULL for an empty line, which ends an answer. */
static char *
read_line(FILE *file)
{
    char *line = NULL;
    size_t capacity = 0;
    if (file && getline(&line, &capacity, file) > 1) {
        line[strcspn(line, "\n")] = '\0';
        return line;
    }
    free(line);
    return NULL;
}

static uint32_t
cut_number(char *text)
{
    char *colon = strrchr(text, ':');
    if (!colon)
        return 0;
    *colon = '\0';
    return (uint32_t)strtoul(colon + 1, NULL, 10);
}

static bool
is_programs_own(const struct ls_source_place *place)
{
    static const char *const foreign[] = {"/usr/include/",  "/include/c++/",  "/include/hip/",
                                          "/include/musa/", "/include/cuda/", "/include/lockstep/"};
    for (size_t i = 0; i < LS_COUNT_OF(foreign); i++)
        if (strstr(place->path, foreign[i]))
            return false;
    return place->line && !strstr(place->function, "__device_stub__");
}

static void
read_stack(FILE *answers, const char *stack, struct ls_places *places)
{
    for (const char *frame = stack; *frame; frame = next_frame(frame))
        for (char *function, *path;
             (function = read_line(answers)) && (path = read_line(answers));) {
            struct ls_source_place place = {path, function, 0, cut_number(path)};
            place.line = cut_number(path);
            if (is_programs_own(&place) && places->count < LS_MAX_PLACES) {
                places->items[places->count++] = place;
            } else {
                free(function);
                free(path);
            }
        }
    if (*stack && !places->count)
        places->items[places->count++] =
            (struct ls_source_place){.path = format_frame(stack, false)};
}

void
ls_symbolize(const char *folder, struct ls_report *report)
{
    FILE *answers = ask(folder, report);
    for (size_t i = 0; i < report->count; i++)
        for (uint32_t j = 0; j < report->entries[i]->finding.note_count; j++) {
            const struct ls_note *note = &report->entries[i]->finding.notes[j];
            struct ls_places *places = &report->entries[i]->places[j];
            bool is_relative = note->file[0] != '/' && note->folder[0];
            if (note->line)
                places->items[places->count++] =
                    (struct ls_source_place){ls_format("%s%s%s", is_relative ? note->folder : "",
                                                       is_relative ? "/" : "", note->file),
                                             NULL, note->line, note->column};
            read_stack(answers, note->stack, places);
        }
    if (answers)
        fclose(answers);
}
