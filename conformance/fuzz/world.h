/* world.h: what the interpreter of a sequence has made so far, and how it makes a call. The names
 * in the transcript are those that call_program.c declares. */
#ifndef LS_FUZZ_WORLD_H
#define LS_FUZZ_WORLD_H

#include "conformance/fuzz/calls.h"

enum { NO_STREAM = -1, LARGEST_BUFFER = 4096 };

/* Buffers below PINNED are plain device memory. */
enum { PINNED = 2, POOLED };

struct memory {
    uint64_t address, done; /* the event that follows its last use */
    uint32_t size;
    int last_stream, captured_by;
    bool is_lost; /* its contents or its last use are not known */
};

struct world {
    const struct ls_stack *vendor;
    struct transcript *transcript;
    uint64_t choices; /* what is left of the step's */
    uint64_t streams[STREAMS], events[EVENTS], graphs[GRAPHS];
    unsigned buffers_of_graph[GRAPHS]; /* sets, a bit for each buffer */
    struct memory buffers[BUFFERS];
};

struct argument {
    uint64_t value;
    char text[32];
};

static inline uint32_t
ls_choose(struct world *world, uint32_t limit)
{
    world->choices = ls_mix(world->choices + 1);
    return (uint32_t)(world->choices % limit);
}

/* world.c */

struct argument ls_argument(uint64_t value, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
struct argument ls_number(uint64_t value);

/* Calls the library and notes the result. A query that is not ready counts as a success, since that
 * is a matter of timing. Returns whether it succeeded. */
bool ls_try(struct world *world, const char *symbol, const struct argument *arguments);
#define TRY(world, symbol, ...)                                                                    \
    ls_try(world, #symbol, (const struct argument[MAX_CALL_ARGUMENTS]){__VA_ARGS__})
void ls_note(struct world *world, int64_t value, const char *text);

/* These make the stream or the event at its first use. */
struct argument ls_stream(struct world *world, int number);
struct argument ls_event(struct world *world, int number);

bool ls_is_capturing(const struct world *world, int stream);
bool ls_any_capture(const struct world *world);

/* Puts a stream, or with NO_STREAM the host, behind the last use of each buffer of the set. False
 * if the step must be left out. */
bool ls_begin_use(struct world *world, int stream, unsigned buffers);
void ls_end_use(struct world *world, int stream, unsigned buffers);

/* memory_steps.c */
void ls_allocate_step(struct world *world, const struct step *step);
void ls_free_step(struct world *world, const struct step *step);
void ls_fill_step(struct world *world, const struct step *step);
void ls_copy_step(struct world *world, const struct step *step);
void ls_write_word_step(struct world *world, const struct step *step);
void ls_read_step(struct world *world, const struct step *step);

#endif
