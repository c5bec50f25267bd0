/* tool.c: see tool.h. */
#include "tools/common/tool.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int
ls_finish_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        ls_die("cannot write the output: %s", strerror(errno));
    return 0;
}

const char *
ls_prefix(void)
{
    static char *prefix;
    if (prefix)
        return prefix;

    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        ls_die("cannot tell where this program lies: /proc/self/exe: %s", strerror(errno));

    /* Programs lie in bin or in llvm/bin, so look upwards for a file that every prefix has. */
    char *folder = ls_format("%s", program);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        char *marker = ls_format("%s/share/lockstep/version", folder);
        bool found = access(marker, F_OK) == 0;
        free(marker);
        if (found) {
            free(program);
            return prefix = folder;
        }
    }
    ls_die(
        "%s is not inside a Lockstep installation: no folder above it has share/lockstep/version. "
        "Move the whole prefix, or use a symbolic link",
        program);
}

bool
ls_matches(const char *word, const char *patterns)
{
    char *any = ls_format("@(%s)", patterns);
    bool found = fnmatch(any, word, FNM_EXTMATCH) == 0;
    free(any);
    return found;
}

void
ls_words_add(struct ls_words *words, const char *word)
{
    words->items = reallocarray(words->items, words->count + 2, sizeof *words->items);
    if (!words->items)
        ls_die("out of memory");
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void
ls_words_append(struct ls_words *words, const struct ls_words *more)
{
    for (size_t i = 0; i < more->count; i++)
        ls_words_add(words, more->items[i]);
}

bool
ls_words_contain(const struct ls_words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

/* Copies one word to `*out` without its quoting, and returns where it ended in `text`. */
static const char *
unquote_word(const char *text, char **out)
{
    char quote = 0;
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == '\\' && text[1])
            *(*out)++ = *++text;
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *(*out)++ = *text;
    }
    *(*out)++ = '\0';
    return text;
}

void
ls_words_split(struct ls_words *words, const char *text)
{
    /* Unquoting only shortens, so a copy has room for all the words. */
    char *out = ls_format("%s", text);
    while (*text) {
        if (isspace((unsigned char)*text)) {
            text++;
        } else {
            ls_words_add(words, out);
            text = unquote_word(text, &out);
        }
    }
}

void
ls_answer_version(char **argv)
{
    if (!argv[0] || !argv[1] || strcmp(argv[1], "--version") != 0)
        return;
    printf("Lockstep %s (HIP %s)\n", LOCKSTEP_VERSION, LOCKSTEP_HIP_VERSION);
    exit(ls_finish_output());
}

const char *
ls_take_value(char ***words, const char *option, const char *what)
{
    const char *rest = ls_after(**words, option);
    if (!rest || (*rest && *rest != '='))
        return NULL;
    const char *value = *rest ? rest + 1 : *++*words;
    if (!value || !*value || strcmp(value, "--") == 0)
        ls_die("%s needs %s", option, what);
    return value;
}
