/* requests.c: stands in for malloc, mmap and pthread_create. What the runtime asks for, itself or
 * through the C library, is counted and may be failed. LLVM's linker is left alone: it aborts. */
#include "tests/robustness/starve/starve.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_FRAMES = 24, MOST_LIBRARIES = 16, BLOCK_SLOTS = 1 << 18 };
enum owner { OTHER, C_LIBRARY, RUNTIME };

struct library {
    uintptr_t start, end;
    const char *name;
    enum owner owner;
};

_Thread_local int failures_here;

static struct library libraries[MOST_LIBRARIES];
static _Atomic uint64_t *tried;
static bool has_begun;
static void *_Atomic blocks[BLOCK_SLOTS];
static atomic_long block_count;

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static int
note_library(struct dl_phdr_info *about, size_t size, void *next)
{
    (void)size;
    const char *name = basename(about->dlpi_name);
    enum owner owner =
        strncmp(name, "libc.so", 7) == 0                                                ? C_LIBRARY
        : strstr(about->dlpi_name, LS_BUILD_PREFIX "/lib/") && !strncmp(name, "lib", 3) ? RUNTIME
                                                                                        : OTHER;
    if (owner == OTHER)
        return 0;
    struct library *library = (*(struct library **)next)++;
    *library = (struct library){about->dlpi_addr, 0, name, owner};
    for (int i = 0; i < about->dlpi_phnum; i++)
        if (about->dlpi_phdr[i].p_type == PT_LOAD)
            library->end =
                about->dlpi_addr + about->dlpi_phdr[i].p_vaddr + about->dlpi_phdr[i].p_memsz;
    return library == &libraries[MOST_LIBRARIES - 2];
}

void
forget_tried_places(void)
{
    if (tried)
        munmap((void *)tried, MOST_PLACES * sizeof *tried);
    tried = mmap(NULL, MOST_PLACES * sizeof *tried, PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

void
find_runtime(void)
{
    dl_iterate_phdr(note_library, &(struct library *){libraries});
    backtrace(&(void *){NULL}, 1); /* its first call loads a library */
    forget_tried_places();
}

void
begin_trial(void)
{
    has_begun = true;
}

static const struct library *
library_of(const void *code)
{
    const struct library *library = libraries;
    while (library->name && ((uintptr_t)code < library->start || (uintptr_t)code >= library->end))
        library++;
    return library;
}

/* The runtime's frames, innermost first. There are none if the request is not its own. */
static int
find_callers(void *caller, void *frames[MOST_FRAMES])
{
    static _Thread_local bool is_looking;
    if (!has_begun || is_looking || library_of(caller)->owner == OTHER)
        return 0;
    is_looking = true;
    int count = backtrace(frames, MOST_FRAMES), next = 0, found = 0;
    is_looking = false;
    while (next < count && frames[next] != caller)
        next++;
    while (next < count && library_of(frames[next])->owner == C_LIBRARY)
        next++;
    while (next < count && library_of(frames[next])->owner == RUNTIME)
        frames[found++] = frames[next++];
    return found;
}

static _Atomic uint64_t *
slot_of(uint64_t place)
{
    size_t i = place % MOST_PLACES;
    while (tried[i] && tried[i] != place)
        i = (i + 1) % MOST_PLACES;
    return &tried[i];
}

static void
describe(void *const *frames, int count)
{
    for (size_t used = 0; count-- > 0 && used < sizeof trial->where; frames++) {
        const struct library *library = library_of(*frames);
        used += (size_t)snprintf(trial->where + used, sizeof trial->where - used, " %s+%#zx",
                                 library->name, (uintptr_t)*frames - library->start - 1);
    }
}

static bool
must_fail(void *const *frames, int count)
{
    if (!count)
        return false;
    uint64_t place = trial->depth ? 0 : ++trial->requests;
    for (int i = 0; i < count && i < trial->depth; i++)
        place = (place ^ (uintptr_t)frames[i]) * 0x9e3779b97f4a7c15 >> 1 | 1;
    if (trial->wanted ? place != trial->wanted : *slot_of(place) != 0)
        return false;
    trial->saw_untried = true;
    if (trial->only_looks || !atomic_compare_exchange_strong(&trial->failed, &(uint64_t){0}, place))
        return false;
    *slot_of(place) = place;
    describe(frames, count);
    failures_here++;
    errno = ENOMEM;
    return true;
}

static bool
must_fail_for(void *caller)
{
    void *frames[MOST_FRAMES];
    return must_fail(frames, find_callers(caller, frames));
}

/* A block lies in one of the few slots from its hash on. Returns whether `old` was there. */
static bool
exchange(const void *block, void *old, void *fresh)
{
    enum { TRIES = 32 };
    uint64_t hash = (uintptr_t)block * 0x9e3779b97f4a7c15 >> 40;
    for (int i = 0; has_begun && block && i < TRIES; i++) {
        void *_Atomic *slot = &blocks[(hash + i) % BLOCK_SLOTS];
        if (*slot == old && atomic_compare_exchange_strong(slot, &(void *){old}, fresh)) {
            block_count += fresh ? 1 : -1;
            return true;
        }
    }
    return false;
}

long
count_held(void)
{
    long held = block_count;
    DIR *files = opendir("/proc/self/fd");
    while (files && readdir(files))
        held++;
    if (files)
        closedir(files);
    return held;
}

#define ALLOCATE(old, call)                                                                        \
    void *frames[MOST_FRAMES];                                                                     \
    int count_of_frames = find_callers(__builtin_return_address(0), frames);                       \
    if (must_fail(frames, count_of_frames))                                                        \
        return NULL;                                                                               \
    bool is_counted = exchange(old, old, NULL) || count_of_frames;                                 \
    void *fresh = call;                                                                            \
    if (is_counted)                                                                                \
        exchange(fresh, NULL, fresh);                                                              \
    return fresh

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *
malloc(size_t size)
{
    ALLOCATE(NULL, __libc_malloc(size));
}

void *
calloc(size_t count, size_t size)
{
    ALLOCATE(NULL, __libc_calloc(count, size));
}

void *
realloc(void *block, size_t size)
{
    ALLOCATE(block, __libc_realloc(block, size));
}

void *
aligned_alloc(size_t alignment, size_t size)
{
    ALLOCATE(NULL, __libc_memalign(alignment, size));
}

void
free(void *block)
{
    exchange(block, block, NULL);
    __libc_free(block);
}

void *
mmap(void *address, size_t size, int rights, int flags, int file, off_t offset)
{
    if (must_fail_for(__builtin_return_address(0)))
        return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, size, rights, flags, file, offset);
}

int
pthread_create(pthread_t *thread, const pthread_attr_t *traits, void *(*body)(void *), void *data)
{
    __typeof__(&pthread_create) real = dlsym(RTLD_NEXT, "pthread_create");
    if (!must_fail_for(__builtin_return_address(0)))
        return real(thread, traits, body, data);
    trial->was_thread = true;
    return EAGAIN;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
