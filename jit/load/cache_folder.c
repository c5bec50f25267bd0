/* cache_folder.c: measures the cache, and removes the entries that were used longest ago.
 *
 * The user may have named a folder that holds other files, so only those with the name of an entry
 * or of a draft count. Removing one that another process is reading or writing does it no harm. */
#include "jit/load/load.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reading the folder at every store would be slow. It is read about each time that the cache has
 * grown by this part of its limit, and cut back by twice as much. */
enum { PARTS = 16, BLOCK_BYTES = 4096, DRAFT_SUFFIX_LENGTH = 7 };

struct entry {
    struct timespec used;
    uint64_t bytes;
    char name[LS_CACHE_NAME_LENGTH + DRAFT_SUFFIX_LENGTH + 1];
};

struct listing {
    struct ls_writer entries;
    uint64_t count, bytes;
};

static uint64_t
on_disk(uint64_t bytes)
{
    return (bytes / BLOCK_BYTES + 1) * BLOCK_BYTES;
}

static bool
is_ours(const char *name)
{
    const char *rest = name + strspn(name, "0123456789abcdef");
    return rest == name + LS_CACHE_NAME_LENGTH &&
           (!*rest || (*rest == '.' && strlen(rest) == DRAFT_SUFFIX_LENGTH));
}

static struct listing
list_entries(DIR *folder)
{
    struct listing listing = {0};
    for (const struct dirent *file; folder && (file = readdir(folder));) {
        struct stat status;
        if (!is_ours(file->d_name) ||
            fstatat(dirfd(folder), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode) || status.st_uid != geteuid())
            continue;
        struct entry entry = {status.st_mtim, on_disk((uint64_t)status.st_size), ""};
        memcpy(entry.name, file->d_name, strlen(file->d_name));
        ls_write_raw(&listing.entries, &entry, sizeof entry);
        listing.count++;
        listing.bytes += entry.bytes;
    }
    return listing;
}

static int
compare_uses(const void *first, const void *second)
{
    struct timespec a = ((const struct entry *)first)->used,
                    b = ((const struct entry *)second)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec > b.tv_sec) - (a.tv_sec < b.tv_sec)
                                : (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

/* The key serves as a random number, so processes need keep no count in common. */
void
ls_cache_trim(struct ls_hash key, uint64_t bytes)
{
    uint64_t limit = ls_host()->cache_limit, part = limit / PARTS;
    DIR *folder = key.low % (part + 1) < on_disk(bytes) ? opendir(ls_host()->cache_folder) : NULL;
    if (!folder)
        return;
    struct listing listing = list_entries(folder);
    struct entry *entries = (struct entry *)listing.entries.bytes;
    int descriptor = dirfd(folder);
    if (entries && !listing.entries.failed && descriptor >= 0) {
        qsort(entries, listing.count, sizeof *entries, compare_uses);
        for (uint64_t i = 0; i < listing.count && listing.bytes > limit - 2 * part; i++) {
            unlinkat(descriptor, entries[i].name, 0);
            listing.bytes -= entries[i].bytes;
        }
    }
    free(entries);
    closedir(folder);
}

void
ls_cache_measure(uint64_t *files, uint64_t *bytes)
{
    DIR *folder = opendir(ls_host()->cache_folder);
    struct listing listing = list_entries(folder);
    *files = listing.count;
    *bytes = listing.bytes;
    free(listing.entries.bytes);
    if (folder)
        closedir(folder);
}
