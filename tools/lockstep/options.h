/* options.h: the values of a command's options, and the files that they name. A failure exits. */
#ifndef LS_COMMAND_OPTIONS_H
#define LS_COMMAND_OPTIONS_H

#include <stdio.h>

/* The value of an option, given after `=` or as the next word, to which `words` then moves. NULL if
 * the word is another. `what` names a missing value. */
const char *ls_take_value(char ***words, const char *option, const char *what);

FILE *ls_open_output(const char *path, const char *mode);
void ls_close_output(FILE *file, const char *path);

/* For use before a run, which may be long. It leaves the file as it was. */
void ls_check_writable(const char *path);

#endif
