/* findings.h: writes findings to the journal. A repeat is counted, and costs no more.
 *
 *     struct ls_finding *finding = ls_finding_begin(LS_LEAK, key, 1);
 *     if (finding) {
 *         ls_note_stack(ls_note(finding, LS_ROLE_FAULT, "..."), &stack);
 *         ls_finding_end(finding);
 *     }
 */
#ifndef LS_FINDINGS_H
#define LS_FINDINGS_H

#include "jit/code.h"
#include "runtime/check/journal.h"

/* Return addresses on the host, innermost first. Those after the last are NULL. */
struct ls_stack {
    void *frames[18];
};

/* False if no tool is waiting for findings. */
bool ls_findings_start(void);

static inline uint64_t
ls_mix(uint64_t key, uint64_t more)
{
    key = (key * 0xd1342543de82ef95u + more) * 0x9e3779b97f4a7c15u;
    return key ^ key >> 29;
}

/* Findings of one kind with the same key are the same. NULL for a repeat; otherwise no other thread
 * begins one until this has ended. */
struct ls_finding *ls_finding_begin(enum ls_finding_kind kind, uint64_t key, uint64_t times);
void ls_finding_end(struct ls_finding *finding);
bool ls_finding_is_known(enum ls_finding_kind kind, uint64_t key);

__attribute__((format(printf, 3, 4))) struct ls_note *
ls_note(struct ls_finding *finding, enum ls_role role, const char *format, ...);
__attribute__((format(printf, 2, 3))) void ls_note_ending(struct ls_note *note, const char *format,
                                                          ...);
struct ls_note *ls_note_site(struct ls_note *note, const struct ls_code *code, uint32_t site);

/* stacks.c */

void ls_stack_here(struct ls_stack *stack);
/* In a signal handler: from the instruction that was interrupted. */
void ls_stack_of_signal(struct ls_stack *stack, void *instruction);
uint64_t ls_stack_key(const struct ls_stack *stack);
/* The API function that the program called, or else `otherwise`. */
const char *ls_stack_call(const struct ls_stack *stack, const char *otherwise);
/* Whether the innermost frame, but for the C library's, is in one of Lockstep's own libraries. */
bool ls_stack_is_ours(const struct ls_stack *stack);

/* A GPU-aware MPI takes device pointers. */
bool ls_stack_is_in_mpi(const struct ls_stack *stack);
struct ls_note *ls_note_stack(struct ls_note *note, const struct ls_stack *stack);

#endif
