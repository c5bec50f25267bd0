/* region.c: places, makes and shares the mappings of device memory. */
#include "runtime/core/region.h"

#include "base/util.h"
#include "runtime/core/observer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/* Above the shadow of AddressSanitizer, and below executables, heaps and libraries.
 * ThreadSanitizer keeps that for itself, and leaves a smaller range. */
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define ARENA_START ((uintptr_t)0x1000000000)
#define ARENA_END ((uintptr_t)0x8000000000)
#else
#define ARENA_START ((uintptr_t)0x200000000000)
#define ARENA_END ((uintptr_t)0x500000000000)
#endif

#define GAP_BYTES (64 * LS_MIB)
#define SLACK_BYTES (64 * LS_KIB)
#define HUGE_PAGE_BYTES (2 * LS_MIB)

enum {
    /* Linux allows a process about 65,000 mappings. Beyond this many regions, small ones are put
     * side by side, where they merge into one mapping. */
    CROWD = 8192,
    COLOURS = 16,
    PLACEMENT_TRIES = 8,
};

static atomic_size_t region_count;

static void *
next_address(size_t size, size_t gap)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uintptr_t cursor = ARENA_START;

    LS_LOCK(&lock);
    size_t alignment = gap ? HUGE_PAGE_BYTES : LS_PAGE_BYTES;
    uintptr_t address = ls_round_up(cursor + gap, alignment);
    if (address + size > ARENA_END)
        address = ARENA_START;
    cursor = address + size;
    return (void *)address;
}

/* An address is only a hint. If it is taken, as it may be once the cursor has wrapped round, a few
 * others are tried before we settle for what the system gives. */
static char *
place(size_t size, size_t gap, int protection)
{
    for (int tries = 1;; tries++) {
        void *hint = next_address(size, gap);
        void *address =
            mmap(hint, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (address == MAP_FAILED)
            return NULL;
        if (address == hint || tries == PLACEMENT_TRIES)
            return address;
        munmap(address, size);
    }
}

static void
finish_region(void *object)
{
    struct ls_region *region = object;
    /* Unmapping the middle of a merged mapping fails when the process may have no more. */
    if (region->mapping && munmap(region->mapping, region->mapping_bytes) != 0)
        madvise(region->mapping, region->mapping_bytes, MADV_DONTNEED);
    if (region->file >= 0)
        close(region->file);
    ls_budget_give_back(region->budget, region->charged_bytes);
    atomic_fetch_sub(&region_count, 1);
}

static const struct ls_class region_class = {"region", finish_region};

static ls_status
map_region(struct ls_region *region, size_t alignment)
{
    static atomic_uint serial;
    bool packed = atomic_load(&region_count) > CROWD && region->size < HUGE_PAGE_BYTES;
    bool huge = region->size >= HUGE_PAGE_BYTES;
    size_t slack = packed ? 0 : SLACK_BYTES;
    /* Arrays at one offset in their huge pages would compete for the same cache sets. */
    size_t lead = slack + (huge ? atomic_fetch_add(&serial, 3) % COLOURS * LS_PAGE_BYTES : 0);

    region->mapping_bytes = lead + (alignment - LS_PAGE_BYTES) + region->size + slack;
    region->mapping = place(region->mapping_bytes, packed ? 0 : GAP_BYTES, PROT_READ | PROT_WRITE);
    if (!region->mapping)
        return ls_fail(LS_NO_MEMORY, "mapping %zu bytes failed: %s", region->size, strerror(errno));
    if (huge)
        madvise(region->mapping, region->mapping_bytes, MADV_HUGEPAGE);
    region->base = (char *)ls_round_up((uintptr_t)region->mapping + lead, alignment);
    return LS_OK;
}

static ls_status
new_region(size_t size, struct ls_region **region)
{
    if (size > ARENA_END - ARENA_START)
        return ls_fail(LS_NO_MEMORY, "%zu bytes are more than any device has", size);
    *region = ls_object_create(&region_class, sizeof **region);
    if (!*region)
        return ls_fail_no_memory();
    atomic_fetch_add(&region_count, 1);
    (*region)->file = -1;
    (*region)->size = ls_round_up(size, LS_PAGE_BYTES);
    return LS_OK;
}

ls_status
ls_region_create(size_t size, size_t alignment, struct ls_budget *budget, struct ls_region **region)
{
    LS_SCOPED struct ls_region *self = NULL;
    LS_TRY(new_region(size, &self));
    LS_TRY(ls_budget_take(budget, self->size));
    self->budget = budget;
    self->charged_bytes = self->size;
    LS_TRY(map_region(self, ls_max(alignment, LS_PAGE_BYTES)));
    *region = ls_retain(self);
    return LS_OK;
}

static bool
write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static bool
map_file(struct ls_region *region, int file)
{
    return mmap(region->base, region->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file,
                0) != MAP_FAILED;
}

ls_status
ls_region_share(struct ls_region *region, bool keep_contents)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    LS_LOCK(&lock);
    if (ls_region_is_shared(region))
        return LS_OK;

    LS_OBSERVE(sharing, region->base);
    int file = memfd_create("lockstep", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, (off_t)region->size) != 0 ||
        (keep_contents && !write_all(file, region->base, region->size)) ||
        !map_file(region, file)) {
        ls_set_reason("sharing %zu bytes failed: %s", region->size, strerror(errno));
        if (file >= 0)
            close(file);
        return LS_NO_MEMORY;
    }
    region->file = file;
    return LS_OK;
}

ls_status
ls_region_import(int file, struct ls_region **region)
{
    struct stat about;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0)
        return ls_fail(LS_INVALID_VALUE, "the file descriptor %d is not that of memory", file);

    LS_SCOPED struct ls_region *self = NULL;
    LS_TRY(new_region((size_t)about.st_size, &self));
    LS_TRY(map_region(self, LS_PAGE_BYTES));
    self->file = fcntl(file, F_DUPFD_CLOEXEC, 0);
    if (self->file < 0 || !map_file(self, self->file))
        return ls_fail_system(LS_INVALID_VALUE, "mapping the file descriptor %d failed: %s", file,
                              strerror(errno));
    *region = ls_retain(self);
    return LS_OK;
}

void *
ls_region_reserve(size_t size, size_t alignment, void *wanted)
{
    alignment = ls_max(alignment, LS_PAGE_BYTES);
    if (size > ARENA_END - ARENA_START || alignment > ARENA_END - ARENA_START)
        return NULL;
    if (wanted && (uintptr_t)wanted % alignment == 0) {
        void *got =
            mmap(wanted, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (got == wanted)
            return got;
        if (got != MAP_FAILED)
            munmap(got, size);
    }

    char *mapping = place(size + alignment, GAP_BYTES, PROT_NONE);
    if (!mapping)
        return NULL;
    size_t before = ls_round_up((uintptr_t)mapping, alignment) - (uintptr_t)mapping;
    if (before)
        munmap(mapping, before);
    munmap(mapping + before + size, alignment - before);
    return mapping + before;
}

bool
ls_region_is_near(const void *address)
{
    return (uintptr_t)address >= ARENA_START && (uintptr_t)address < ARENA_END;
}
