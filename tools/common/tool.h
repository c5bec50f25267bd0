/* tool.h: what the programs of tools/ share: the installation, and lists of words. */
#ifndef LS_TOOL_H
#define LS_TOOL_H

#include "base/program.h"
#include "base/settings.h"

/* The exit status of a program that has printed all that it had to: 0, unless that failed. */
int ls_finish_output(void);

/* If the first argument is --version, prints that and exits. */
void ls_answer_version(char **argv);

/* The folder that holds bin, include and lib, found from where this program lies. */
const char *ls_prefix(void);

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

/* The value of an option, given after `=` or as the next word, to which `words` then moves. NULL if
 * the word is another. `what` names a missing value. */
const char *ls_take_value(char ***words, const char *option, const char *what);

#endif
