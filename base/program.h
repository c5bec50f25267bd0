/* program.h: failure and memory in the command-line programs. They are short-lived, so they report
 * a failure by exiting, and allocation cannot fail. No library may use this. */
#ifndef LS_PROGRAM_H
#define LS_PROGRAM_H

#include "base/util.h"

#include <stdio.h>

/* It is 1, unless the program defines it. */
extern int ls_failure_status;

/* Prints "PROGRAM: error: ..." and exits with that status. */
_Noreturn void ls_die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A new string. */
char *ls_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

void *ls_zeros(size_t count, size_t size) __attribute__((returns_nonnull));

/* Adds an element of zeros to an array of `count`, which only this has allocated. */
void *ls_grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

/* The same, as the new element's address. */
#define LS_APPEND(array, count)                                                                    \
    ((array) = ls_grow(array, count, sizeof *(array)), &(array)[(count)++])

/* The whole of a file, with a zero after it. NULL sets errno. */
char *ls_read_file(const char *path, size_t *size);

FILE *ls_open_output(const char *path, const char *mode);
void ls_close_output(FILE *file, const char *path);

/* For use before a run, which may be long. It leaves the file as it was. */
void ls_check_writable(const char *path);

#endif
