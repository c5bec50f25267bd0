/* cache.c: compiler results on disk, a file for each.
 *
 * The cache is disposable but never wrong. The key covers all that a result depends on. A file is
 * a result followed by its key and its hash, and appears by rename, whole or not at all. Any
 * failure is a miss, and costs only time. */
#include "jit/load/load.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PATH_SIZE = 4096 + 64 };

struct trailer {
    struct ls_hash key, contents;
};

struct ls_hash
ls_hash(const void *bytes, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (struct ls_hash){hash.low64, hash.high64};
}

static struct ls_hash build;

static void
hash_build(void)
{
    static const char *const files[] = {"lockstep-jit", "devlib.bc", "ocml.bc"};
    struct ls_writer all = {0};
    ls_write_string(&all, LS_LLVM_VERSION);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", ls_host()->library_folder, files[i]);
        ls_write_from_file(&all, path);
    }
    build = ls_hash(all.bytes ? all.bytes : "", all.size);
    free(all.bytes);
}

struct ls_hash
ls_cache_key(struct ls_hash module, const struct ls_options *options, const char *kernel)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, hash_build);
    struct ls_hash parts[] = {build, module, ls_hash(options, sizeof *options),
                              ls_hash(kernel, strlen(kernel))};
    return ls_hash(parts, sizeof parts);
}

static bool
entry_path(struct ls_hash key, char *path)
{
    const char *folder = ls_host()->cache_folder;
    snprintf(path, PATH_SIZE, "%s/%016" PRIx64 "%016" PRIx64, folder, key.high, key.low);
    return folder[0] != '\0';
}

/* An entry is machine code, so one that someone else could have written is not run. Nor is
 * one read that is larger than the whole cache. */
static bool
is_trusted(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH)) &&
           (uint64_t)status.st_size <= ls_host()->cache_limit;
}

static bool
strip_trailer(struct ls_hash key, struct ls_writer *result)
{
    if (result->size < sizeof(struct trailer))
        return false;
    result->size -= sizeof(struct trailer);
    struct trailer expected = {key, ls_hash(result->bytes, result->size)};
    return memcmp(result->bytes + result->size, &expected, sizeof expected) == 0;
}

bool
ls_cache_load(struct ls_hash key, struct ls_writer *result)
{
    char path[PATH_SIZE];
    if (ls_host()->dumping || !entry_path(key, path))
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    bool hit = is_trusted(fd) && ls_write_from_fd(result, fd) && strip_trailer(key, result);
    if (hit)
        futimens(fd, NULL); /* those that were used longest ago go first */
    close(fd);
    if (!hit) {
        free(result->bytes);
        *result = (struct ls_writer){.failed = result->failed};
    }
    return hit;
}

static void
make_parent_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* A write past `ulimit -f` would end the program with SIGXFSZ. */
static bool
fits_file_limit(size_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

void
ls_cache_store(struct ls_hash key, const struct ls_writer *result)
{
    char path[PATH_SIZE], draft[PATH_SIZE + 8];
    struct trailer trailer = {key, ls_hash(result->bytes, result->size)};
    if (!entry_path(key, path) || !fits_file_limit(result->size + sizeof trailer))
        return;
    make_parent_folders(path);
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return;
    bool whole = write(fd, result->bytes, result->size) == (ssize_t)result->size &&
                 write(fd, &trailer, sizeof trailer) == sizeof trailer;
    if (close(fd) != 0 || !whole || rename(draft, path) != 0)
        unlink(draft);
    ls_cache_trim(key, result->size);
}
