/* bad_disk.c: a library to preload. Half of each write to a plain file gets there. Then the process
 * is killed if DISK is "kills", and the disk is full if it is "fills". */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t
write(int file, const void *bytes, size_t size) /* NOLINT(readability-inconsistent-*) */
{
    struct stat about;
    const char *disk = getenv("DISK");
    bool is_bad = disk && fstat(file, &about) == 0 && S_ISREG(about.st_mode);
    ssize_t written = syscall(SYS_write, file, bytes, is_bad ? size / 2 : size);
    if (is_bad && strcmp(disk, "kills") == 0)
        raise(SIGKILL);
    if (is_bad)
        errno = ENOSPC;
    return written;
}
