/* failure_log.c: the log that a program can read, with a message for each call that has failed. It
 * keeps the latest hundred. An iterator is the number of the next message. */
#include "runtime/driver/call.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { KEPT = 100, LINE_BYTES = 512, MAX_LISTENERS = 32 };

struct listener {
    CUlogsCallback function;
    void *data;
    ls_handle handle;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char lines[KEPT][LINE_BYTES];
static CUlogIterator line_count;
static struct listener listeners[MAX_LISTENERS];
static ls_handle last_handle;

static void
add_line(const char *message, struct listener copies[MAX_LISTENERS])
{
    struct timespec now;
    struct tm day;
    clock_gettime(CLOCK_REALTIME, &now);
    localtime_r(&now.tv_sec, &day);
    LS_LOCK(&lock);
    snprintf(lines[line_count++ % KEPT], LINE_BYTES, "[%02d:%02d:%02d.%03ld][%d][%s][E] %s\n",
             day.tm_hour, day.tm_min, day.tm_sec, now.tv_nsec / 1000000, gettid(),
             ls_cu_is_musa() ? "MUSA" : "CUDA", message);
    memcpy(copies, listeners, sizeof listeners);
}

void
ls_cu_note_failure(const char *prefix, const char *function, CUresult result)
{
    char message[LINE_BYTES - 64];
    snprintf(message, sizeof message, "Returning %d (%s) from %s%s: %s", (int)result,
             ls_cu_name_of(result), prefix, function, ls_reason());
    struct listener copies[MAX_LISTENERS];
    add_line(message, copies);
    for (size_t i = 0; i < MAX_LISTENERS; i++)
        if (copies[i].function)
            copies[i].function(copies[i].data, CU_LOG_LEVEL_ERROR, message, strlen(message));
}

ls_status
ls_cuLogsRegisterCallback(CUlogsCallback function, void *data, CUlogsCallbackHandle *handle)
{
    LS_REQUIRE(function);
    LS_LOCK(&lock);
    for (size_t i = 0; i < MAX_LISTENERS; i++) {
        if (listeners[i].function)
            continue;
        listeners[i] = (struct listener){function, data, ++last_handle};
        if (handle)
            *handle = (CUlogsCallbackHandle)last_handle;
        return LS_OK;
    }
    return ls_fail(LS_NO_MEMORY, "the log has at most %d callbacks", MAX_LISTENERS);
}

ls_status
ls_cuLogsUnregisterCallback(CUlogsCallbackHandle handle)
{
    LS_REQUIRE(handle);
    LS_LOCK(&lock);
    for (size_t i = 0; i < MAX_LISTENERS; i++) {
        if (listeners[i].handle == ls_handle_of(handle)) {
            listeners[i] = (struct listener){0};
            return LS_OK;
        }
    }
    return ls_fail(LS_INVALID_VALUE, "the callback is not registered");
}

/* The flags of the next three are reserved, and NVIDIA's driver ignores them. */

ls_status
ls_cuLogsCurrent(CUlogIterator *iterator, unsigned int flags)
{
    (void)flags;
    LS_REQUIRE(iterator);
    LS_LOCK(&lock);
    *iterator = line_count;
    return LS_OK;
}

/* The first message to give, for a caller that holds the lock. */
static CUlogIterator
first_kept(const CUlogIterator *iterator)
{
    return line_count -
           (CUlogIterator)ls_min(line_count - (iterator ? *iterator : 0), ls_min(line_count, KEPT));
}

/* If not all fit, the newest are given. */
ls_status
ls_cuLogsDumpToMemory(CUlogIterator *iterator, char *buffer, size_t *size, unsigned int flags)
{
    (void)flags;
    LS_REQUIRE(buffer);
    LS_REQUIRE(size);
    LS_LOCK(&lock);
    CUlogIterator wanted = first_kept(iterator), first = line_count;
    for (size_t bytes = 0; first != wanted && (bytes += strlen(lines[(first - 1) % KEPT])) < *size;)
        first--;
    if (*size == 0 || (first == line_count && wanted != line_count))
        return ls_fail(LS_INVALID_VALUE, "%zu bytes are too few for a message", *size);

    char *end = buffer;
    for (*end = '\0'; first != line_count; first++)
        end = stpcpy(end, lines[first % KEPT]);
    *size = (size_t)(end - buffer);
    if (iterator)
        *iterator = line_count;
    return LS_OK;
}

ls_status
ls_cuLogsDumpToFile(CUlogIterator *iterator, const char *path, unsigned int flags)
{
    (void)flags;
    LS_REQUIRE(path);
    FILE *file = fopen(path, "we");
    if (!file)
        return ls_fail_system(LS_INVALID_VALUE, "%s: %s", path, strerror(errno));
    LS_LOCK(&lock);
    for (CUlogIterator i = first_kept(iterator); i != line_count; i++)
        fputs(lines[i % KEPT], file);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        return ls_fail_system(LS_SYSTEM_ERROR, "%s: %s", path, strerror(errno));
    if (iterator)
        *iterator = line_count;
    return LS_OK;
}
