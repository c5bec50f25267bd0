/* budget.c: finds out how much memory this process may use, and keeps count. */
#include "runtime/core/budget.h"

#include "base/settings.h"
#include "base/util.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From this size on, it is worth asking Linux what other processes have left. */
#define LARGE_BYTES (64 * LS_MIB)

static pthread_once_t measured = PTHREAD_ONCE_INIT;
static size_t host_bytes;
static struct ls_budget host;

/* Copies what follows `prefix` on the first line of a file that starts with it. */
static bool
read_field(const char *path, const char *prefix, char *value, size_t size)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[PATH_MAX];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = ls_starts_with(line, prefix);
    fclose(file);
    if (found) {
        const char *rest = line + strlen(prefix);
        snprintf(value, size, "%.*s", (int)strcspn(rest, "\n"), rest);
    }
    return found;
}

/* SIZE_MAX if there is no number, as for a control group whose limit is "max". */
static size_t
read_number(const char *path, const char *prefix)
{
    char text[64], *end;
    if (!read_field(path, prefix, text, sizeof text))
        return SIZE_MAX;
    size_t number = strtoull(text, &end, 10);
    return end == text ? SIZE_MAX : number;
}

/* The lowest limit of this process's control group and of those above it. */
static size_t
control_group_limit(void)
{
    size_t limit = read_number("/sys/fs/cgroup/memory/memory.limit_in_bytes", "");
    char group[PATH_MAX] = "", path[PATH_MAX + 32];
    read_field("/proc/self/cgroup", "0::", group, sizeof group);
    for (;;) {
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        limit = ls_min(limit, read_number(path, ""));
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

static void
measure_host(void)
{
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    host_bytes = ls_min(physical, control_group_limit());
    /* The rest is for the program's own memory and for the compiler. */
    host.limit = host_bytes / 8 * 7;
}

size_t
ls_budget_for_device(size_t device_count)
{
    uint64_t bytes;
    if (ls_read_setting(LS_SET_MEMORY, &bytes))
        return bytes;
    pthread_once(&measured, measure_host);
    return host_bytes / 2 / device_count / LS_MIB * LS_MIB;
}

static ls_status
take(struct ls_budget *budget, const char *owner, size_t bytes)
{
    size_t used = atomic_load(&budget->used);
    do {
        if (bytes > budget->limit - used)
            return ls_fail(LS_NO_MEMORY, "%zu bytes are wanted, and the %s has %zu of %zu left",
                           bytes, owner, budget->limit - used, budget->limit);
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    return LS_OK;
}

static ls_status
take_from_host(size_t bytes)
{
    pthread_once(&measured, measure_host);
    if (bytes >= LARGE_BYTES) {
        size_t available_kib = read_number("/proc/meminfo", "MemAvailable:");
        if (bytes / LS_KIB > available_kib)
            return ls_fail(LS_NO_MEMORY, "%zu bytes are wanted, and the host has %zu available",
                           bytes, available_kib * LS_KIB);
    }
    return take(&host, "host", bytes);
}

ls_status
ls_budget_take(struct ls_budget *device, size_t bytes)
{
    if (device)
        LS_TRY(take(device, "device", bytes));
    ls_status status = take_from_host(bytes);
    if (status != LS_OK && device)
        atomic_fetch_sub(&device->used, bytes);
    return status;
}

void
ls_budget_give_back(struct ls_budget *device, size_t bytes)
{
    if (device)
        atomic_fetch_sub(&device->used, bytes);
    atomic_fetch_sub(&host.used, bytes);
}
