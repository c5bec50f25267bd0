/* response_file.c: reads and writes the @FILE arguments by which builds pass long command lines. */
#include "tools/compiler/compiler.h"

#include "base/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NESTING_LIMIT = 32 };

static struct ls_words
read_words(const char *path)
{
    const char *problem;
    char *text = ls_read_text_file(path, &problem);
    if (!text)
        ls_die("cannot read the response file %s: %s", path, problem);
    struct ls_words words = {0};
    ls_words_split(&words, text);
    free(text);
    return words;
}

static void
expand(struct ls_words *words, const char *word, int depth)
{
    /* As in gcc and clang, "@name" is an ordinary word if there is no such file. */
    if (word[0] != '@' || access(word + 1, F_OK) != 0) {
        ls_words_add(words, word);
        return;
    }
    if (depth == NESTING_LIMIT)
        ls_die("the response file %s includes itself", word + 1);

    struct ls_words inner = read_words(word + 1);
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
