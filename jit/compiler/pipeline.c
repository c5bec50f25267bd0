/* pipeline.c: from a module to the object file of one kernel, top to bottom. */
#include "jit/amdgpu/amdgpu.h"
#include "jit/debug/debug.h"
#include "jit/emit/emit.h"
#include "jit/front/front.h"
#include "jit/probe/probes.h"
#include "jit/ptx/ptx.h"
#include "jit/reference/reference.h"
#include "jit/simt/simt.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

/* With LOCKSTEP_DUMP=FOLDER, each step is verified and leaves its IR and its time there. */
static const char *dump_folder;

static double
milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void
dump(const struct ls_kernel *kernel, const char *name, const char *head, const char *text,
     size_t size)
{
    static unsigned count;
    const char *folder = ls_format("%s/%.200s", dump_folder, kernel->request->kernel);
    mkdir(dump_folder, 0777);
    mkdir(folder, 0777);
    FILE *file = fopen(ls_format("%s/%02u-%s", folder, ++count, name), "w");
    if (!file)
        ls_refuse(LS_JIT_INTERNAL, "cannot write to LOCKSTEP_DUMP's folder %s: %m", folder);
    fprintf(file, "%s%.*s", head, (int)size, text);
    fclose(file);
}

static void
run(struct ls_kernel *kernel, void (*pass)(struct ls_kernel *), const char *name)
{
    double start = dump_folder ? milliseconds() : 0;
    pass(kernel);
    if (!dump_folder)
        return;
    const char *head = ls_format("; %.1f ms\n", milliseconds() - start);
    dump(kernel, ls_format("%s.ll", name), head, LLVMPrintModuleToString(ls_ir.module), INT32_MAX);
    const char *complaint = ls_verify_module();
    if (complaint)
        ls_refuse(LS_JIT_INTERNAL, "the IR is not valid after %s: %s", name, complaint);
}

#define RUN(pass) run(kernel, ls_##pass, #pass)

/* What both engines share: afterwards nothing knows the vendor, and every operation has the result
 * that it has on a GPU. */
static void
run_front(struct ls_kernel *kernel)
{
    bool probes_source = kernel->options->probing == LS_PROBING_SOURCE;
    RUN(extract_kernel);
    if (probes_source)
        RUN(mark_unset);
    RUN(amdgpu_split_assembly);
    RUN(link_library);
    if (probes_source)
        RUN(mark_library);
    if (kernel->options->debuggable) {
        RUN(declare_gpu_variables);
        RUN(pin_source);
    }
    RUN(inline_calls);
    RUN(amdgpu_lower_intrinsics);
    RUN(lower_exits);
    if (ls_is_from_ptx()) {
        RUN(ptx_recover_pointers);
        RUN(ptx_settle_nans);
    }
    RUN(fuse_multiply_add);
    if (probes_source)
        RUN(probe_source);
    if (!ls_is_from_ptx())
        RUN(drop_lane_names);
    RUN(define_arithmetic);
    RUN(fold_launch_facts);
    RUN(simplify);
    if (kernel->options->probing == LS_PROBING_OPTIMIZED)
        RUN(probe_optimized);
    RUN(scalarize);
    if (kernel->options->debuggable)
        RUN(unpin_source);
    RUN(refuse_leftovers);
    RUN(amdgpu_lower_buffers);
    RUN(lower_intrinsics);
    RUN(lower_arguments);
    RUN(lower_variables);
    RUN(lower_addresses);
    RUN(normalize_flow);
    RUN(insert_yields);
    if (ls_is_from_ptx() && !kernel->options->reference) {
        RUN(ptx_restore_guards);
        RUN(ptx_rebase_counters);
    }
}

/* Only NVIDIA promises that lanes make progress independently. */
static void
run_thread_passes(struct ls_kernel *kernel)
{
    RUN(lower_thread_ids);
    if (ls_is_from_ptx()) {
        RUN(free_lanes);
        RUN(drop_lane_names);
    }
}

static void
run_vector_engine(struct ls_kernel *kernel)
{
    RUN(choose_layout);
    if (kernel->options->probed)
        RUN(insert_probes);
    run_thread_passes(kernel);
    RUN(lower_private);
    bool is_watched = kernel->options->probing || kernel->options->warp_fibers;
    if (!is_watched)
        RUN(unroll_walks);
    RUN(widen_indices);
    if (!is_watched) {
        RUN(choose_sweep);
        RUN(group_accesses);
        RUN(serialize_loops);
        RUN(split_gathers);
        RUN(prefetch_tiles);
        RUN(choose_streams);
    }
    RUN(emit_vector_code);
    RUN(optimize_vector_code);
    RUN(narrow_gathers);
    RUN(widen_masks);
}

static void
run_reference_engine(struct ls_kernel *kernel)
{
    RUN(choose_thread_layout);
    if (kernel->options->probed)
        RUN(insert_probes);
    run_thread_passes(kernel);
    if (kernel->options->debuggable)
        RUN(hold_threads);
    RUN(emit_reference_code);
    if (kernel->options->debuggable) {
        RUN(park_threads);
        RUN(adapt_debug_info);
    }
}

void
ls_translate(struct ls_kernel *kernel)
{
    run_front(kernel);
    if (kernel->options->reference)
        run_reference_engine(kernel);
    else
        run_vector_engine(kernel);
}

void
ls_compile(const struct ls_request *request, struct ls_writer *result)
{
    dump_folder = getenv("LOCKSTEP_DUMP");
    if (dump_folder && !*dump_folder)
        dump_folder = NULL;
    struct ls_kernel *kernel = &(struct ls_kernel){request, &request->options, NULL, {0}};
    ls_translate(kernel);

    if (dump_folder) {
        double start = milliseconds();
        LLVMMemoryBufferRef listing = ls_generate_code(kernel->options, LLVMAssemblyFile);
        dump(kernel, "machine_code.s", ls_format("# %.1f ms\n", milliseconds() - start),
             LLVMGetBufferStart(listing), LLVMGetBufferSize(listing));
    }
    LLVMMemoryBufferRef object = ls_generate_code(kernel->options, LLVMObjectFile);
    ls_write_bytes(result, &kernel->facts, sizeof kernel->facts);
    ls_write_bytes(result, LLVMGetBufferStart(object), LLVMGetBufferSize(object));
    ls_write_sites(result);
    ls_write_code_rows(object, kernel->options->debuggable, result);
    ls_write_probes(result);
}
