/* records.c: walks the ledger. A faulty program can write anywhere, its own ledger included, so
 * every length, place and index in a record is checked before the rest of the tool sees it. */
#include "tools/profile/profile.h"

#include <string.h>

enum { ROOM = LS_LEDGER_BYTES - sizeof(struct ls_ledger) };

/* NULL unless the ledger has room for all of a record there. */
static const struct ls_record *
record_at(const struct ls_ledger *ledger, uint64_t place)
{
    if (place > ROOM - sizeof(struct ls_record) || place % _Alignof(struct ls_line_record))
        return NULL;
    const struct ls_record *record = (const void *)(ledger->records + place);
    return record->bytes >= sizeof *record && record->bytes <= ROOM - place ? record : NULL;
}

/* Whether so many strings, from `start` bytes into the record, end within it. */
static bool
has_strings(const struct ls_record *record, size_t start, int count)
{
    for (; count > 0 && start < record->bytes; start++)
        count -= ((const char *)record)[start] == '\0';
    return count == 0;
}

static bool
is_sound_kernel(const struct ls_record *record)
{
    const struct ls_kernel_record *kernel = (const void *)record;
    if (!record || record->kind != LS_RECORD_KERNEL ||
        !has_strings(record, offsetof(struct ls_kernel_record, name), 1))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (kernel->block[axis] < 1 || kernel->block[axis] > LS_MAX_BLOCK_THREADS)
            return false;
    return memchr(kernel->architecture, '\0', sizeof kernel->architecture) &&
           ls_profile_find(kernel->architecture);
}

static bool
is_sound(const struct ls_ledger *ledger, const struct ls_record *record)
{
    const struct ls_line_record *line = (const void *)record;
    const struct ls_span_record *span = (const void *)record;
    switch (record->kind) {
    case LS_RECORD_UNFINISHED:
        return true;
    case LS_RECORD_LINE:
        return has_strings(record, offsetof(struct ls_line_record, file), 2) &&
               line->worst[0].traffic < LS_TRAFFIC_COUNT &&
               line->worst[1].traffic < LS_TRAFFIC_COUNT &&
               is_sound_kernel(record_at(ledger, record->kernel));
    case LS_RECORD_SPAN:
        return record->bytes >= sizeof *span && span->kind <= LS_SPAN_FILL && span->begin_ns >= 0 &&
               span->begin_ns <= span->end_ns &&
               (span->kind != LS_SPAN_KERNEL || is_sound_kernel(record_at(ledger, record->kernel)));
    default:
        return is_sound_kernel(record);
    }
}

const struct ls_record *
ls_next_record(const struct ls_ledger *ledger, uint64_t *place)
{
    if (*place > ROOM - sizeof(struct ls_record))
        return NULL;
    uint32_t bytes;
    memcpy(&bytes, ledger->records + *place + offsetof(struct ls_record, bytes), sizeof bytes);
    if (!bytes)
        return NULL;
    const struct ls_record *record = record_at(ledger, *place);
    if (!record || !is_sound(ledger, record))
        ls_die("the program has overwritten its own profile; try `lockstep check` on it");
    *place += bytes;
    return record;
}
