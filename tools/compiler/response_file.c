/* response_file.c: reads and writes the @FILE arguments by which builds pass long command lines. */
#include "tools/compiler/compiler.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NESTING_LIMIT = 32 };

static struct ls_words
read_words(FILE *file, const char *path)
{
    struct ls_words words = {0};
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) > 0)
        ls_words_split(&words, text);
    else if (ferror(file))
        ls_die("cannot read the response file %s: %s", path, strerror(errno));
    free(text);
    return words;
}

static void
expand(struct ls_words *words, const char *word, int depth)
{
    /* As in gcc and clang, "@name" is an ordinary word if there is no such file. */
    FILE *file = word[0] == '@' ? fopen(word + 1, "r") : NULL;
    if (!file) {
        ls_words_add(words, word);
        return;
    }
    if (depth == NESTING_LIMIT)
        ls_die("the response file %s includes itself", word + 1);

    struct ls_words inner = read_words(file, word + 1);
    fclose(file);
    for (size_t i = 0; i < inner.count; i++)
        expand(words, inner.items[i], depth + 1);
    free(inner.items);
}

void
ls_add_expanded(struct ls_words *words, const char *word)
{
    expand(words, word, 0);
}

const char *
ls_as_response_file(const char *const *words)
{
    /* A file in memory, left open, survives exec and needs nobody to delete it. */
    static FILE *file;
    int descriptor = memfd_create("arguments", 0);
    file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        ls_die("cannot make a response file: %s", strerror(errno));

    for (; *words; words++) {
        fputc('"', file);
        for (const char *c = *words; *c; c++) {
            if (*c == '"' || *c == '\\')
                fputc('\\', file);
            fputc(*c, file);
        }
        fputs("\"\n", file);
    }
    if (fflush(file) != 0)
        ls_die("cannot write a response file: %s", strerror(errno));
    return ls_format("@/proc/self/fd/%d", descriptor);
}
