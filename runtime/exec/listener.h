/* listener.h: hears what the warps of every kernel do (see jit/probe.h). A process has at most one
 * listener, such as the checker or the profiler. */
#ifndef LS_LISTENER_H
#define LS_LISTENER_H

#include "jit/code.h"
#include "runtime/exec/exec.h"

#include <signal.h>

struct ls_heard_grid {
    const struct ls_grid *grid;
    const struct ls_code *code; /* whose probes, objects and sites the events refer to */
    const void *workspace;      /* words of the engine's own that the kernel may use */
    size_t workspace_bytes;
    bool alone; /* the listener may set it, to keep all blocks on this thread */
};

struct ls_heard_block {
    uint32_t id[3];
    uint64_t number; /* x runs fastest */
    const char *shared;
    uint32_t shared_bytes; /* static and dynamic */
};

/* Who waits where, in a grid that can never finish. */
struct ls_hang {
    struct ls_waiting_group {
        uint32_t site;
        char text[160]; /* it goes on with the place */
    } groups[6];
    uint32_t count;
    const char *advice; /* may be NULL */
};

/* A block stays on one thread, which may have several in progress. Different blocks and different
 * grids are heard from several threads at once. */
struct ls_listener {
    enum ls_probing probing;
    /* Each `begin` returns the listener's own state. With NULL it hears no more of that part. */
    void *(*begin_grid)(struct ls_heard_grid *grid);
    void *(*begin_block)(void *grid_state, const struct ls_heard_block *block);
    /* The block's state is in frame->listening. It runs on the kernel's stack, which has a few tens
     * of kilobytes to spare. For a load it returns a taint for each lane, such as ls_no_taints. */
    const ls_taint *(*hear)(struct ls_frame *frame, const struct ls_warp_event *event);
    void (*end_block)(void *block_state);
    void (*end_grid)(void *grid_state, enum ls_fault fault);
    /* Reports it in place of the engine. May be NULL. */
    void (*hang)(void *grid_state, const struct ls_hang *hang);
};

extern const ls_taint ls_no_taints[LS_MAX_LANES];

/* Before the first module is opened, and before there are other threads. */
void ls_exec_listen(const struct ls_listener *listener);

/* From `hear`: stops the grid before the access, and leaves the explaining to the listener. */
_Noreturn void ls_exec_stop(enum ls_fault fault);

/* Lets the listener see each SIGSEGV first. It returns true if the access should be tried again. */
void ls_exec_filter_faults(bool (*filter)(siginfo_t *info, void *context, bool in_kernel));
/* False once the program has taken that signal for itself. */
bool ls_exec_hears_faults(void);

/* Where an address lies, for a probe that does not say. */
static inline enum ls_memory_space
ls_space_at(const struct ls_frame *frame, const struct ls_heard_block *block, uint64_t address)
{
    if (address - (uintptr_t)block->shared < block->shared_bytes)
        return LS_MEMORY_SPACE_SHARED;
    return address - (uintptr_t)frame->stack < frame->stack_bytes ? LS_MEMORY_SPACE_PRIVATE
                                                                  : LS_MEMORY_SPACE_GLOBAL;
}

#endif
