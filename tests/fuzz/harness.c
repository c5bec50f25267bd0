/* harness.c: runs a parser on one input, and survives its exit. */
#include "tests/fuzz/fuzz.h"

#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static jmp_buf *refusal;
static char folder[PATH_MAX];

void
broken(const char *promise, const char *file, int line)
{
    dprintf(STDERR_FILENO, "%s:%d: this does not hold: %s\n", file, line, promise);
    abort();
}

/* The linker sends calls of exit here. */
_Noreturn void __real_exit(int status);

_Noreturn void
__wrap_exit(int status)
{
    if (!refusal)
        __real_exit(status);
    REQUIRE(status != 0);
    longjmp(*refusal, 1);
}

FILE *
nowhere(void)
{
    static char buffer[BUFSIZ];
    static FILE *stream;
    if (!stream) {
        stream = fopen("/dev/null", "we");
        REQUIRE(stream && setvbuf(stream, buffer, _IOFBF, sizeof buffer) == 0);
    }
    return stream;
}

bool
try_input(const struct parser *parser, const char *bytes, size_t size)
{
    jmp_buf here;
    FILE *errors = stderr;
    volatile bool accepted = false;
    stderr = nowhere();
    if (parser->leaves_memory)
        begin_borrowing();
    refusal = &here;
    if (setjmp(here) == 0)
        accepted = parser->read(bytes, size);
    refusal = NULL;
    if (parser->leaves_memory)
        end_borrowing();
    stderr = errors;
    return accepted;
}

void
write_sample(const struct parser *parser, FILE *out)
{
    if (parser->write_sample)
        parser->write_sample(out);
    else if (parser->sample)
        fputs(parser->sample, out);
}

static int
remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static void
remove_scratch_folder(void)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *
scratch_folder(void)
{
    if (!folder[0]) {
        snprintf(folder, sizeof folder, "%s/lockstep-fuzz.XXXXXX",
                 getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        REQUIRE(mkdtemp(folder) && atexit(remove_scratch_folder) == 0);
    }
    return folder;
}

void
write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

const char *
as_file(const void *bytes, size_t size)
{
    static char path[32];
    if (!path[0])
        snprintf(path, sizeof path, "/proc/self/fd/%d", memfd_create("input", MFD_CLOEXEC));
    write_file(path, bytes, size);
    return path;
}

void
scribble(void *records, size_t record_bytes, const char *input, size_t size)
{
    struct {
        uint32_t place;
        uint8_t length_bits, value, unused[2];
    } stray;
    for (; size >= sizeof stray; input += sizeof stray, size -= sizeof stray) {
        memcpy(&stray, input, sizeof stray);
        size_t place = stray.place % record_bytes, length = (size_t)1 << stray.length_bits % 12;
        memset((char *)records + place, stray.value,
               length < record_bytes - place ? length : record_bytes - place);
    }
}
