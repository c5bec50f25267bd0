/* findings.c: see findings.h and journal.h. */
#include "runtime/check/findings.h"

#include "base/util.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SLOTS = 4096 };

static char folder[4096];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_journal *journal;
static bool has_failed;
static uint64_t pending_key;

/* A hash table that is read without the lock. A slot's key is set last, and is never 0. */
static struct slot {
    _Atomic uint64_t key;
    struct ls_finding *finding;
} slots[SLOTS];

/* A child keeps a journal of its own. */
static void
after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    memset(slots, 0, sizeof slots);
    journal = NULL;
}

bool
ls_findings_start(void)
{
    const char *given = secure_getenv(LS_JOURNAL_VARIABLE);
    if (!given || !*given)
        return false;
    snprintf(folder, sizeof folder, "%s", given);
    pthread_atfork(NULL, NULL, after_fork);
    char path[sizeof folder + 32];
    snprintf(path, sizeof path, "%s/empty", folder);
    mknod(path, S_IFREG | S_IRUSR, 0);
    return true;
}

static bool
open_journal(void)
{
    char path[sizeof folder + 32];
    snprintf(path, sizeof path, "%s/%016" PRIx64 ".XXXXXX", folder, (uint64_t)ls_now_ns());
    int file = mkostemp(path, O_CLOEXEC);
    void *mapped = MAP_FAILED;
    if (file >= 0 && ftruncate(file, sizeof *journal) == 0)
        mapped = mmap(NULL, sizeof *journal, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        fprintf(stderr, "lockstep: error: a finding cannot be written to %s: %s\n", folder,
                strerror(errno));
    if (file >= 0)
        close(file);
    if (mapped == MAP_FAILED)
        return false;
    journal = mapped;
    journal->head.version = LS_JOURNAL_VERSION;
    return true;
}

static uint64_t
whole_key(enum ls_finding_kind kind, uint64_t key)
{
    return ls_mix(key, kind) | 1;
}

static struct slot *
slot_for(uint64_t key)
{
    for (uint64_t i = key >> 1;; i++) {
        uint64_t held = atomic_load_explicit(&slots[i % SLOTS].key, memory_order_acquire);
        if (held == key || !held)
            return &slots[i % SLOTS];
    }
}

bool
ls_finding_is_known(enum ls_finding_kind kind, uint64_t key)
{
    return slot_for(whole_key(kind, key))->key == whole_key(kind, key);
}

static bool
count_repeat(uint64_t key, uint64_t times)
{
    struct slot *slot = slot_for(key);
    if (slot->key != key)
        return false;
    atomic_fetch_add_explicit(&slot->finding->count, times, memory_order_relaxed);
    return true;
}

static struct ls_finding *
take_room(uint64_t times)
{
    has_failed = has_failed || (!journal && !open_journal());
    if (!journal)
        return NULL;
    if (journal->head.count < LS_MAX_FINDINGS)
        return &journal->findings[journal->head.count];
    journal->head.left_out += times;
    return NULL;
}

struct ls_finding *
ls_finding_begin(enum ls_finding_kind kind, uint64_t key, uint64_t times)
{
    key = whole_key(kind, key);
    if (count_repeat(key, times))
        return NULL;
    pthread_mutex_lock(&lock);
    struct ls_finding *finding = count_repeat(key, times) ? NULL : take_room(times);
    if (!finding) {
        pthread_mutex_unlock(&lock);
        return NULL;
    }
    pending_key = key;
    finding->kind = kind;
    finding->count = times;
    return finding;
}

void
ls_finding_end(struct ls_finding *finding)
{
    struct slot *slot = slot_for(pending_key);
    slot->finding = finding;
    slot->key = pending_key;
    journal->head.count++;
    pthread_mutex_unlock(&lock);
}

struct ls_note *
ls_note(struct ls_finding *finding, enum ls_role role, const char *format, ...)
{
    finding->note_count += finding->note_count < LS_MAX_NOTES;
    struct ls_note *note = &finding->notes[finding->note_count - 1];
    *note = (struct ls_note){.role = role};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->before, sizeof note->before, format, arguments);
    va_end(arguments);
    return note;
}

void
ls_note_ending(struct ls_note *note, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->after, sizeof note->after, format, arguments);
    va_end(arguments);
}

struct ls_note *
ls_note_site(struct ls_note *note, const struct ls_code *code, uint32_t site)
{
    const struct ls_site *place = &code->sites[site];
    snprintf(note->file, sizeof note->file, "%s", place->file);
    snprintf(note->folder, sizeof note->folder, "%s", place->folder);
    note->line = place->line;
    note->column = place->column;
    return note;
}
