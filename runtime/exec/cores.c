/* cores.c: how many cores this process should use, of those that it sees. */
#include "runtime/exec/pool.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static uint64_t
least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A container may see all cores and be allowed the time of a few. */
static uint64_t
cores_in_quota(void)
{
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    char *rest;
    uint64_t quota = strtoull(line, &rest, 10), period = strtoull(rest, NULL, 10);
    return quota && period ? (quota + period - 1) / period : UINT64_MAX;
}

static uint64_t
cores_allowed_to(pid_t process)
{
    cpu_set_t allowed;
    return sched_getaffinity(process, sizeof allowed, &allowed) == 0 ? (uint64_t)CPU_COUNT(&allowed)
                                                                     : CPU_SETSIZE;
}

/* The job's processes on this machine, as Open MPI, MPICH, MVAPICH and torchrun announce them. */
static uint64_t
local_ranks(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                        "MV2_COMM_WORLD_LOCAL_SIZE", "LOCAL_WORLD_SIZE"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *text = getenv(names[i]);
        long count = text ? strtol(text, NULL, 10) : 0;
        if (count > 0)
            return (uint64_t)count;
    }
    return 1;
}

uint64_t
ls_usable_cores(void)
{
    /* The launcher has the cores that its ranks share, and may have bound each to some of them. */
    uint64_t own = cores_allowed_to(0), ranks = local_ranks();
    uint64_t shared = ranks > 1 && getppid() ? cores_allowed_to(getppid()) : own;
    uint64_t share = least(shared > own ? shared : own, cores_in_quota()) / ranks;
    return share ? least(own, share) : 1;
}
