/* fuzz.h: a fuzz target is a list of parsers. An input's first byte chooses one, and the rest is
 * what it reads. */
#ifndef LS_TESTS_FUZZ_H
#define LS_TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct parser {
    const char *name;
    /* Returns whether the input was accepted; to exit is to refuse it too. No zero follows it. */
    bool (*read)(const char *bytes, size_t size);
    /* A valid input, to start from. Either is given, or else that is the empty one. */
    const char *sample;
    void (*write_sample)(FILE *out);
    bool leaves_memory; /* to the system, as the command-line programs do */
};

/* Each target defines it. The last has no name. */
extern const struct parser parsers[];

/* harness.c */

#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
_Noreturn void broken(const char *promise, const char *file, int line);

bool try_input(const struct parser *parser, const char *bytes, size_t size);
void write_sample(const struct parser *parser, FILE *out);

/* A folder of this process's own, and a stream that keeps nothing. */
const char *scratch_folder(void);
FILE *nowhere(void);
void write_file(const char *path, const void *bytes, size_t size);
/* The name of a file that holds the bytes, until the next call. */
const char *as_file(const void *bytes, size_t size);

/* Reads the input as a list of stray writes, and makes them. Records that are mostly empty space
 * are reached sooner in this way. */
void scribble(void *records, size_t record_bytes, const char *input, size_t size);

/* libfuzzer.c or mutate.c: what is allocated between the two calls is freed by the second. */
void begin_borrowing(void);
void end_borrowing(void);

#endif
