/* host.c: what the processor has, where our files are, and what the environment asks for. */
#include "jit/load/load.h"

#include "base/settings.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const SET_NAMES[] = {"baseline", "avx2", "avx512"};

enum { DEFAULT_CACHE_BYTES = 512 << 20 };

static struct ls_host host;

/* The levels are x86-64-v3 and v4, so that cached code suits every processor of a level. */
static enum ls_instruction_set
best_instruction_set(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return LS_ISA_BASELINE;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return LS_ISA_AVX2;
    return LS_ISA_AVX512;
#else
    return LS_ISA_BASELINE;
#endif
}

static enum ls_instruction_set
chosen_instruction_set(void)
{
    uint64_t best = best_instruction_set(), cap = best;
    ls_read_setting(LS_SET_ISA, &cap);
    return (enum ls_instruction_set)(cap < best ? cap : best);
}

/* The loader may hold a relative name, so this runs before the program can change folder. */
__attribute__((constructor(101))) static void
find_library_folder(void)
{
    Dl_info self;
    char *path = dladdr(&host, &self) ? realpath(self.dli_fname, NULL) : NULL;
    if (!path)
        return;
    snprintf(host.library_folder, sizeof host.library_folder, "%.*s/lockstep",
             (int)(strrchr(path, '/') - path), path);
    free(path);
}

static void
find_cache_folder(char *folder, size_t size)
{
    const char *own = ls_setting("LOCKSTEP_CACHE_DIR"), *xdg = ls_setting("XDG_CACHE_HOME");
    const char *home = ls_setting("HOME");
    int length = 0;
    if (own)
        length = snprintf(folder, size, "%s", strcmp(own, "off") == 0 ? "" : own);
    else if (xdg)
        length = snprintf(folder, size, "%s/lockstep", xdg);
    else if (home)
        length = snprintf(folder, size, "%s/.cache/lockstep", home);
    if ((size_t)length >= size)
        folder[0] = '\0';
}

static void
inspect_host(void)
{
    host.instruction_set = chosen_instruction_set();
    uint64_t engine = LS_ENGINE_VECTOR;
    ls_read_setting(LS_SET_ENGINE, &engine);
    host.engine = (enum ls_engine)engine;
    uint64_t tuning = 0;
    ls_read_setting(LS_SET_TUNE, &tuning);
    host.tuning = (uint32_t)tuning;
    host.cache_limit = DEFAULT_CACHE_BYTES;
    ls_read_setting(LS_SET_CACHE_SIZE, &host.cache_limit);
    host.dumping = ls_setting("LOCKSTEP_DUMP") != NULL;
    find_cache_folder(host.cache_folder, sizeof host.cache_folder);
}

const struct ls_host *
ls_host(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, inspect_host);
    return &host;
}

bool
ls_jit_is_debuggable(void)
{
    return ls_host()->engine == LS_ENGINE_DEBUG;
}

void
ls_jit_status(struct ls_jit_status *status)
{
    const struct ls_host *facts = ls_host();
    *status = (struct ls_jit_status){
        .instruction_set = SET_NAMES[facts->instruction_set],
        .vector_bits = ls_vector_bits(facts->instruction_set),
        .llvm_version = LS_LLVM_VERSION,
        .cache_folder = facts->cache_folder[0] ? facts->cache_folder : NULL,
    };
    ls_cache_measure(&status->cache_files, &status->cache_bytes);
}
