/* tool.h: what all the command-line programs share. They are short-lived, so they report a failure
 * by exiting and leave their memory to the system. */
#ifndef LS_TOOL_H
#define LS_TOOL_H

#include <stdbool.h>
#include <stddef.h>

#define LS_LENGTH(array) (sizeof(array) / sizeof(array)[0])

/* Prints "PROGRAM: error: ..." and exits with 1. */
_Noreturn void ls_die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A new string. */
char *ls_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The exit status of a program that has printed all that it had to: 0, unless that failed. */
int ls_finish_output(void);

/* If the first argument is --version, prints that and exits. */
void ls_answer_version(char **argv);

/* The folder that holds bin, include and lib, found from where this program lies. */
const char *ls_prefix(void);

/* The variable's value, or NULL if it is unset or empty. */
const char *ls_setting(const char *name);

/* What follows `start` in `text`, or NULL if `text` begins otherwise. */
const char *ls_after(const char *text, const char *start);

/* Whether `word` fits one of the shell patterns, which are separated by bars. */
bool ls_matches(const char *word, const char *patterns);

/* A growing list of borrowed strings. Once it has an item, a NULL follows the last. */
struct ls_words {
    const char **items;
    size_t count;
};

void ls_words_add(struct ls_words *words, const char *word);
void ls_words_append(struct ls_words *words, const struct ls_words *more);
bool ls_words_contain(const struct ls_words *words, const char *word);

/* Adds the words of `text`, which may use quotes and backslashes as a response file does. */
void ls_words_split(struct ls_words *words, const char *text);

#endif
