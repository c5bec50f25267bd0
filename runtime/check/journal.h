/* journal.h: how a checked process hands its findings to `lockstep check`.
 *
 * The tool names a folder in the environment. Each process that finds something maps a file of its
 * own there, so that neither a crash nor a child process loses anything. An empty file shows that
 * there was a process to check. Both ends are the same build; the version only guards against a
 * mixed installation. */
#ifndef LS_JOURNAL_H
#define LS_JOURNAL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define LS_JOURNAL_VARIABLE "LOCKSTEP_CHECK_JOURNAL"

enum { LS_JOURNAL_VERSION = 1, LS_MAX_FINDINGS = 1000, LS_MAX_NOTES = 10 };

enum ls_finding_kind {
    LS_OUT_OF_BOUNDS,
    LS_USE_AFTER_FREE,
    LS_UNINITIALIZED,
    LS_SHARED_RACE,
    LS_GLOBAL_RACE,
    LS_STREAM_RACE,
    LS_BARRIER_DIVERGENCE,
    LS_HOST_POINTER,
    LS_MISALIGNED,
    LS_LEAK,
    LS_DEADLOCK,
    LS_FINDING_KINDS
};

/* What a note's place is to the finding. The first three are shown with their source text. */
enum ls_role {
    LS_ROLE_FAULT,
    LS_ROLE_OTHER_SIDE,
    LS_ROLE_ORIGIN, /* of an undefined value */
    LS_ROLE_ALLOCATION,
    LS_ROLE_FREE,
    LS_ROLE_LAUNCH,
    LS_ROLE_REMARK,
    LS_ROLES
};

/* A sentence of a finding. Where it has a place, " at FILE:LINE" goes between its two parts. The
 * place is a line of device code, or else a host stack: "ADDRESS MODULE\n" for each frame. */
struct ls_note {
    uint32_t role, line, column;
    char before[400], after[160];
    char file[1024], folder[1024];
    char stack[2048];
};

struct ls_finding {
    _Atomic uint64_t count;
    uint32_t kind, note_count;
    char kernel[400]; /* empty on the host */
    bool has_thread, has_memory;
    uint32_t block[3], thread[3];
    int64_t offset; /* in the allocation or the variable */
    uint64_t size;
    struct ls_note notes[LS_MAX_NOTES]; /* the first says what happened */
};

struct ls_journal_head {
    uint32_t version;
    _Atomic uint32_t count; /* of findings that are complete */
    _Atomic uint64_t left_out;
};

struct ls_journal {
    struct ls_journal_head head;
    struct ls_finding findings[LS_MAX_FINDINGS];
};

#endif
