/* kernels.h: the ledger's records for each kernel that this process has launched. */
#ifndef LS_PROFILER_KERNELS_H
#define LS_PROFILER_KERNELS_H

#include "jit/code.h"
#include "runtime/exec/exec.h"
#include "runtime/profiler/ledger.h"

struct ls_profiled_kernel {
    struct {
        uint64_t code;
        uint32_t block[3], shared_bytes;
    } key;
    struct ls_kernel_record *record;
    struct ls_line_record **lines;
    uint32_t line_count;
    uint32_t line_of_probe[];
};

/* Makes the records at the first launch. NULL if there is no room for them. */
const struct ls_profiled_kernel *ls_profiled_kernel(const struct ls_grid *grid,
                                                    const struct ls_code *code);

#endif
