/* call.h: what the generated entry points do before and after a call, and the tables that are
 * generated with them. */
#ifndef LS_CU_CALL_H
#define LS_CU_CALL_H

#include "runtime/core/capture.h"
#include "runtime/core/log.h"
#include "runtime/driver/driver.h"

#define LS_CU_PUBLIC __attribute__((visibility("default")))

enum {
    LS_CU_NEEDS_INIT = 1,
    LS_CU_NEEDS_CONTEXT = 2,
    LS_CU_NEEDS_PROGRAM_THREAD = 4,
};

static inline const char *
ls_cu_prefix(void)
{
    return ls_cu_is_musa() ? "mu" : "cu";
}

struct ls_cu_call {
    const char *name; /* without the vendor's prefix */
    enum ls_vendor outer_vendor;
};

extern atomic_bool ls_cu_is_initialized;

ls_status ls_cu_begin(struct ls_cu_call *call, unsigned needs);

/* If this is true, the entry point calls ls_cu_log. */
bool ls_cu_end(const struct ls_cu_call *call, ls_status status);

#define ls_cu_log(status, format, ...)                                                             \
    ls_log_call(status, ls_cu_name_of(ls_cu_result(status)), "%s" format, ls_cu_prefix(),          \
                ##__VA_ARGS__)

/* Adds a message to the log that cuLogsDumpToMemory and its kin give. */
void ls_cu_note_failure(const char *prefix, const char *function, CUresult result);

/* NULL for a code that the vendor does not have. */
const char *ls_cu_name_of(CUresult result);

/* A version of a function, as cuGetProcAddress finds it. */
struct ls_cu_procedure {
    const char *name;
    int since;
    void *legacy, *per_thread;
};

struct ls_cu_result_name {
    CUresult code;
    const char *cuda, *musa;
    const char *words;
};

/* Generated. Each ends with a row of zeros. Procedures are sorted by name, then by version. */
extern const struct ls_cu_procedure ls_cuda_procedures[], ls_musa_procedures[];
extern const struct ls_cu_result_name ls_cu_result_names[];

#endif
