/* sequence.c: chooses a sequence's steps. Records name sequences by their seeds alone, so a change
 * here or in the interpreter needs a new version of the record, with this one kept beside it. */
#include "conformance/fuzz/calls.h"

static uint64_t
draw(uint64_t *state, uint64_t limit)
{
    return ls_mix(*state += UINT64_C(0x9e3779b97f4a7c15)) % limit;
}

/* Most kinds spoil a capture, so those are rare while one is meant to be open. */
static enum step_kind
choose_kind(uint64_t *state, bool capturing)
{
    static const uint8_t weights[STEP_KIND_COUNT][2] = {
        [ALLOCATE] = {8, 1},      [FREE] = {4, 1},          [FILL] = {20, 30},
        [COPY] = {16, 24},        [WRITE_WORD] = {4, 4},    [READ] = {5, 1},
        [RECORD] = {6, 20},       [WAIT] = {6, 20},         [AWAIT_EVENT] = {4, 2},
        [DESTROY_EVENT] = {2, 0}, [AWAIT_STREAM] = {3, 2},  [DESTROY_STREAM] = {2, 1},
        [AWAIT_DEVICE] = {1, 1},  [BEGIN_CAPTURE] = {9, 2}, [END_CAPTURE] = {1, 18},
        [ASK_CAPTURE] = {1, 6},   [LAUNCH_GRAPH] = {14, 1}, [DESTROY_GRAPH] = {2, 1},
    };
    for (;;) {
        enum step_kind kind = (enum step_kind)draw(state, STEP_KIND_COUNT);
        if (draw(state, 30) < weights[kind][capturing])
            return kind;
    }
}

void
ls_generate_sequence(struct sequence *sequence, uint64_t seed)
{
    uint64_t state = ls_mix(seed);
    uint8_t capturer = 0;
    sequence->count = BUFFERS + 8 + draw(&state, MAX_STEPS - BUFFERS - 8);
    for (size_t i = 0; i < sequence->count; i++) {
        struct step *step = &sequence->steps[i];
        step->kind = i < BUFFERS ? ALLOCATE : choose_kind(&state, capturer != 0);
        step->stream = (uint8_t)draw(&state, STREAMS);
        if (capturer && draw(&state, 10) < (step->kind == END_CAPTURE ? 9 : 6))
            step->stream = capturer;
        else if (capturer && draw(&state, 10) < 8)
            step->stream = (uint8_t)(1 + draw(&state, STREAMS - 1));
        step->event = (uint8_t)(draw(&state, 2) ? 0 : draw(&state, EVENTS));
        step->buffer = (uint8_t)(i < BUFFERS ? i : draw(&state, BUFFERS));
        step->graph = (uint8_t)(draw(&state, 4) ? 0 : draw(&state, GRAPHS));
        step->choices = draw(&state, UINT64_MAX);

        if (step->kind == BEGIN_CAPTURE && !capturer)
            capturer = step->stream;
        else if (step->kind == END_CAPTURE && step->stream == capturer)
            capturer = 0;
    }
}
