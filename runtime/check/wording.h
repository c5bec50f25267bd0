/* wording.h: the phrases and notes from which the findings of kernels are put together. */
#ifndef LS_WORDING_H
#define LS_WORDING_H

#include "runtime/check/threads.h"

struct ls_phrase {
    char chars[160];
};

__attribute__((format(printf, 1, 2))) struct ls_phrase ls_phrase(const char *format, ...);
struct ls_phrase ls_index_phrase(uint64_t number, const uint32_t size[3]);
struct ls_phrase ls_access_phrase(const struct ls_probe *probe);

/* Findings with the same key are one. */
uint64_t ls_key_of(const struct ls_actor *actor, uint64_t detail);

void ls_note_fault(struct ls_finding *finding, const struct ls_actor *actor, uint32_t lane,
                   const char *what);
void ls_note_launch(struct ls_finding *finding, const struct ls_phase *phase, const char *lead);
void ls_note_bounds(struct ls_finding *finding, const struct ls_actor *actor,
                    const struct ls_bounds *bounds, uint64_t address);
const char *ls_noun_of(const struct ls_bounds *bounds);

/* Notes the launch, and whether the kernel stops here, and ends the finding. */
void ls_finish_finding(struct ls_finding *finding, const struct ls_actor *actor, bool stops);

#endif
