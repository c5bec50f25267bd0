/* ledger.c: appends to the profile's ledger. */
#include "runtime/profiler/ledger.h"

#include "base/util.h"
#include "runtime/core/log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct ls_ledger *ledger;

static void *
map_file(const char *path)
{
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return MAP_FAILED;
    errno = EINVAL;
    void *memory = lseek(file, 0, SEEK_END) == LS_LEDGER_BYTES
                       ? mmap(NULL, LS_LEDGER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    return memory;
}

bool
ls_ledger_open(void)
{
    const char *path = secure_getenv(LS_PROFILE_VARIABLE);
    if (!path)
        return false;
    struct ls_ledger *mapped = map_file(path);
    if (mapped == MAP_FAILED) {
        ls_say("this process is not profiled: %s: %s", path, strerror(errno));
    } else if (strncmp(mapped->version, LOCKSTEP_VERSION, sizeof mapped->version) != 0) {
        ls_say("this process is not profiled: it uses another version of Lockstep than the tool");
        munmap(mapped, LS_LEDGER_BYTES);
    } else {
        ledger = mapped;
    }
    return ledger != NULL;
}

void *
ls_ledger_reserve(size_t bytes)
{
    bytes = ls_round_up(bytes, _Alignof(struct ls_line_record));
    uint64_t place = atomic_fetch_add(&ledger->used, bytes);
    if (place + bytes > LS_LEDGER_BYTES - sizeof *ledger) {
        ls_ledger_lose_counts();
        return NULL;
    }
    struct ls_record *record = (struct ls_record *)(ledger->records + place);
    record->bytes = (uint32_t)bytes;
    return record;
}

void
ls_ledger_publish(struct ls_record *record, enum ls_record_kind kind)
{
    atomic_store(&record->kind, kind);
}

uint64_t
ls_ledger_place(const void *record)
{
    return (uint64_t)((const char *)record - ledger->records);
}

bool
ls_ledger_takes_span(void)
{
    return atomic_fetch_add(&ledger->spans, 1) < LS_MAX_SPANS;
}

void
ls_ledger_lose_counts(void)
{
    atomic_store(&ledger->is_incomplete, true);
}
