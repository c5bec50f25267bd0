/* jit_options.h: the options of loading and linking. Lockstep compiles a kernel at its first launch
 * and in one way, so they are checked, and only those that give something back have an effect. */
#ifndef LS_CU_JIT_OPTIONS_H
#define LS_CU_JIT_OPTIONS_H

#include "runtime/driver/driver.h"

/* The pointers are to the program's values, which must outlast this. */
struct ls_cu_jit {
    struct ls_cu_jit_log {
        char *text;
        size_t capacity;
        void **length;
    } info, error;
    void **wall_time;
    int64_t begin_ns;
};

ls_status ls_cu_jit_begin(struct ls_cu_jit *jit, unsigned int count, const CUjit_option *options,
                          void **values);

/* Writes the logs and the time for a step that ended so, and returns the status. */
ls_status ls_cu_jit_report(const struct ls_cu_jit *jit, ls_status status);

#endif
