/* calls.h: random sequences of API calls.
 *
 *     seed -> steps -> a transcript from each library -> the first difference -> shrink
 *
 * A step says what to try, and makes sense whatever came before: the interpreter leaves out one
 * that has no defined result, and orders all uses of a buffer. So any part of a sequence is a
 * sequence, and a right library always gives the same transcript. */
#ifndef LS_FUZZ_CALLS_H
#define LS_FUZZ_CALLS_H

#include "conformance/generator/batch.h"

enum { STREAMS = 4, EVENTS = 3, BUFFERS = 4, GRAPHS = 2, MAX_STEPS = 48, MAX_OBSERVATIONS = 512 };

enum step_kind {
    ALLOCATE,
    FREE,
    FILL,
    COPY,
    WRITE_WORD,
    READ,
    RECORD,
    WAIT,
    AWAIT_EVENT,
    DESTROY_EVENT,
    AWAIT_STREAM,
    DESTROY_STREAM,
    AWAIT_DEVICE,
    BEGIN_CAPTURE,
    END_CAPTURE,
    ASK_CAPTURE,
    LAUNCH_GRAPH,
    DESTROY_GRAPH,
    STEP_KIND_COUNT,
};

struct step {
    enum step_kind kind;
    uint8_t stream, event, buffer, graph; /* stream 0 is the null stream */
    uint64_t choices;                     /* the source of all its other operands */
};

struct sequence {
    struct step steps[MAX_STEPS];
    size_t count;
};

enum { NEVER_RETURNED = -1 };

struct observation {
    int64_t value;
    char text[120]; /* the C expression that gave it */
};

struct transcript {
    struct observation observations[MAX_OBSERVATIONS];
    size_t count;
};

/* sequence.c */
void ls_generate_sequence(struct sequence *sequence, uint64_t seed);

/* interpreter.c, in a child. Returns whether the library is fit for another sequence. */
bool ls_interpret(const struct ls_stack *vendor, const struct sequence *sequence,
                  struct transcript *transcript);

/* call_program.c: the transcript as far as one observation, as a C program that expects `right`
 * there. */
void ls_write_call_program(FILE *out, const struct ls_stack *vendor,
                           const struct transcript *transcript, size_t last, int64_t right);

/* compare_calls.c */

struct comparison {
    struct campaign *campaign;
    const struct setup *ours, *theirs;
};

/* Each takes the sequences of `count` seeds. */
void ls_compare_calls(const struct comparison *comparison, uint64_t seed, size_t count);
void ls_record_calls(const struct setup *setup, uint64_t seed, uint64_t count, const char *path);
/* `ours` is compared with the record. */
void ls_compare_with_record(const struct comparison *comparison, const char *path);

#endif
