/* unruly_hip.c: our HIP library, but with a device whose name is markup, and a 16-bit fill that
 * misbehaves as $UNRULY says. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NOISE "<script>alert(1)</script>]]>&\"\\\x1b\xff"

int
hipDeviceGetName(char *name, int size, int device)
{
    snprintf(name, (size_t)size, NOISE " %d", device);
    return 0;
}

static int
is(const char *manner)
{
    const char *chosen = getenv("UNRULY");
    return chosen && strcmp(chosen, manner) == 0;
}

int
hipMemsetD16(void *to, unsigned short value, size_t count)
{
    static int calls;
    int (*fill)(void *, unsigned short, size_t) = dlsym(RTLD_NEXT, "hipMemsetD16");
    if (is("crash"))
        abort();
    if (is("hang"))
        pause();
    if (is("refuse"))
        fputs(NOISE "\n", stderr);
    /* One case makes five calls, so only a process that is shared gets tired. */
    return is("refuse") || (is("tire") && ++calls > 5) ? 999 : fill(to, value, count);
}
