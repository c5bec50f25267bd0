/* share.c: writes and opens tickets. */
#include "runtime/core/share.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The last byte is the version of the layout. */
static const char magic[8] = {'l', 'o', 'c', 'k', 's', 't', 'p', 1};

struct ticket {
    char magic[8];
    uint32_t kind;
    int32_t process, file;
    uint32_t unused;
    uint64_t file_system, inode; /* tell the file from a later one with its number */
    struct ls_shared_range range;
};

_Static_assert(sizeof(struct ticket) <= LS_TICKET_BYTES, "a ticket fits the vendors' handles");

ls_status
ls_ticket_write(const struct ls_region *region, enum ls_ticket_kind kind,
                struct ls_shared_range range, void *ticket)
{
    struct stat about;
    if (fstat(region->file, &about) != 0)
        return ls_fail_system(LS_SYSTEM_ERROR, "the memory's file is gone: %s", strerror(errno));
    struct ticket content = {.kind = kind,
                             .process = getpid(),
                             .file = region->file,
                             .file_system = about.st_dev,
                             .inode = about.st_ino,
                             .range = range};
    memcpy(content.magic, magic, sizeof magic);
    memset(ticket, 0, LS_TICKET_BYTES);
    memcpy(ticket, &content, sizeof content);
    return LS_OK;
}

bool
ls_ticket_is_from_this_process(const void *ticket)
{
    struct ticket content;
    memcpy(&content, ticket, sizeof content);
    return memcmp(content.magic, magic, sizeof magic) == 0 && content.process == getpid();
}

static bool
is_the_file(const struct stat *about, const struct ticket *ticket)
{
    /* The system lets root open anybody's. */
    return about->st_uid == geteuid() && about->st_dev == ticket->file_system &&
           about->st_ino == ticket->inode && ticket->range.size <= (uint64_t)about->st_size &&
           ticket->range.offset < ticket->range.size;
}

ls_status
ls_ticket_open(const void *ticket, enum ls_ticket_kind kind, struct ls_region **region,
               struct ls_shared_range *range)
{
    struct ticket content;
    memcpy(&content, ticket, sizeof content);
    if (memcmp(content.magic, magic, sizeof magic) != 0 || content.kind != kind)
        return ls_fail(LS_INVALID_VALUE, "the handle was not made by the matching export call");

    /* The number may by now be that of a device or a pipe, which should not even be opened. */
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", content.process, content.file);
    struct stat about;
    int file = stat(path, &about) == 0 && is_the_file(&about, &content)
                   ? open(path, O_RDWR | O_CLOEXEC)
                   : -1;
    ls_status status =
        file >= 0 && fstat(file, &about) == 0 && is_the_file(&about, &content)
            ? ls_region_import(file, region)
            : ls_fail(LS_INVALID_POINTER,
                      "process %d no longer has what it exported, or is another user's",
                      content.process);
    if (file >= 0)
        close(file);
    *range = content.range;
    return status;
}
