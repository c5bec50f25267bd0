/* exec.h: runs compiled kernels on the worker pool. It knows nothing of streams or devices. */
#ifndef LS_EXEC_H
#define LS_EXEC_H

#include "jit/jit.h"
#include "jit/services.h"

/* What a running kernel needs of its device. The functions are called from several threads. */
struct ls_exec_device {
    void *self;
    /* Device malloc and free. NULL means that the heap is exhausted, and false that the pointer
     * did not come from it. */
    void *(*heap_allocate)(void *self, size_t bytes);
    bool (*heap_release)(void *self, void *pointer);
    /* Says where a faulting address lies, as in "offset 4096 of a 4000-byte allocation". Returns
     * false if it is near nothing known. */
    bool (*describe_address)(void *self, uintptr_t address, char *text, size_t size);
};

struct ls_profile;

struct ls_grid {
    const struct ls_code *code; /* for this block shape */
    uint32_t grid[3], block[3]; /* in blocks and in threads; none is 0 */
    uint32_t dynamic_shared_bytes;
    uint32_t stack_bytes; /* each thread's limit for recursion */
    bool cooperative;     /* all blocks are resident at once, so the grid may synchronize */
    const void *arguments;
    void *data; /* the program's data segment on this device */
    const struct ls_exec_device *device;
    const struct ls_profile *profile;       /* for listeners */
    const struct ls_multi_grid *multi_grid; /* NULL unless the launch spans several devices */
};

enum ls_fault {
    LS_FAULT_NONE,
    LS_FAULT_ADDRESS, /* a wild access, or a bad pointer given to free */
    LS_FAULT_ASSERT,
    LS_FAULT_TRAP,
    LS_FAULT_STACK,
    LS_FAULT_NO_MEMORY, /* the host had none for stacks or shared memory */
    LS_FAULT_TIMEOUT,   /* it was stopped, by the time limit or by the user */
    LS_FAULT_HANG,      /* all its threads wait, and nothing else could end that */
};

/* Runs the grid to its end. The calling thread, which may be any, works beside the pool, so grids
 * on different threads all make progress. A fault stops the grid and is explained on stderr. */
enum ls_fault ls_exec_run(const struct ls_grid *grid);

/* Calls `work` on disjoint ranges that cover [0, count), on the caller and the pool. */
void ls_exec_parallel(uint64_t count, void (*work)(void *context, uint64_t begin, uint64_t end),
                      void *context);

/* Starts a detached thread that takes none of the program's signals, apart from those that a
 * kernel can cause and those of profilers. Returns 0 or an error number. */
int ls_start_thread(void *(*body)(void *), void *argument);

/* Makes every run of a grid the same, with its blocks and warps in order or else shuffled by a
 * seed. Call it before the first module is opened. */
void ls_exec_make_repeatable(const uint64_t *shuffle_seed);

/* The n-th number of the sequence that a seed stands for. */
static inline uint64_t
ls_scramble(uint64_t seed, uint64_t n)
{
    uint64_t bits = seed * 0xd1342543de82ef95u + (n + 1) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/* How many threads run a large grid: LOCKSTEP_THREADS, or the cores that this process may use. */
uint32_t ls_exec_thread_count(void);

#endif
