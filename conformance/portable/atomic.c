/* atomic.c: atomics, by type, by memory and by how many threads meet at a cell.
 *
 * Threads may come in any order. But whatever one finds in a cell, the start or another thread has
 * left there, and only one finds it. So the values that went into each cell, as a multiset, equal
 * those that came out. */
#include "conformance/portable/atomic.h"
#include "conformance/portable/gpu.h"

#include <stdlib.h>

enum { BLOCKS = 4, THREADS = BLOCKS * ATOMIC_THREADS };

#define ATOMIC(function, name, T, result)                                                          \
    static uint64_t function##_##name(uint64_t cell, const struct update *update)                  \
    {                                                                                              \
        T old, value, wanted;                                                                      \
        memcpy(&old, &cell, sizeof old);                                                           \
        memcpy(&value, &update->value, sizeof value);                                              \
        memcpy(&wanted, &update->wanted, sizeof wanted);                                           \
        uint64_t bits = 0;                                                                         \
        memcpy(&bits, &(T){result}, sizeof old);                                                   \
        return bits;                                                                               \
    }
#define SWAP ATOMIC
#include "conformance/portable/atomic.def"

static const struct operation {
    const char *name;
    enum atomic kind;
    uint64_t (*model)(uint64_t cell, const struct update *update);
    size_t size;
    bool is_floating;
} operations[] = {
#define ATOMIC(function, name, T, result)                                                          \
    {#function "/" #name, function##_on_##name, function##_##name, sizeof(T),                      \
     _Generic((T)0, float: true, double: true, default: false)},
#define SWAP ATOMIC
#include "conformance/portable/atomic.def"
};

static const struct memory {
    const char *name, *kernel;
    int reach; /* how many threads can meet */
} memories[] = {{"global", "update_global", THREADS}, {"shared", "update_shared", ATOMIC_THREADS}};

static const struct crowd {
    const char *name;
    int cells; /* 0 gives each thread its own */
    bool diverges;
} crowds[] = {
    {"a_cell_each", 0, false}, {"one_cell", 1, false}, {"some_lanes_five_cells", 5, true}};

/* Half are from a small set, so that comparisons succeed and counters wrap. */
static uint64_t
some_value(const struct operation *operation, uint64_t seed)
{
    uint64_t random = scramble(seed), bits = 0;
    double real = (double)(int32_t)random / 1024;
    if (operation->is_floating)
        memcpy(&bits, operation->size == 4 ? (void *)&(float){(float)real} : &real,
               operation->size);
    else
        memcpy(&bits, &(uint64_t){scramble(random) & 1 ? random : random % 4}, operation->size);
    return bits;
}

struct passage {
    uint64_t cell, value;
};

static int
compare_passages(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct passage));
}

PRODUCT3(atomic, takes_turns, FROM_MANUAL, memories, memory, operations, operation, crowds, crowd)
{
    /* A 32-bit atomic must leave the word beside it alone. */
    const uint64_t beside = operation->size == 4 ? 0xabcd000000000000 : 0;
    uint64_t before[THREADS], after[THREADS], *cells = gpu_device_memory(sizeof before);
    struct update *updates = gpu_pinned_memory(THREADS * sizeof *updates);
    for (int i = 0; i < THREADS; i++) {
        uint64_t seed = 4 * (uint64_t)i, random = scramble(seed);
        int cell = crowd->cells ? i - i % memory->reach + (int)(random % crowd->cells) : i;
        before[i] = some_value(operation, seed + 1) | beside;
        updates[i] = (struct update){.value = some_value(operation, seed + 2),
                                     .wanted = some_value(operation, seed + 3),
                                     .cell = crowd->diverges && random % 3 == 0 ? IDLE : cell};
    }
    /* So that a first swap can succeed in every cell. */
    for (int i = 0; i < THREADS; i += 2)
        if (updates[i].cell != IDLE)
            updates[i].wanted = before[updates[i].cell];
    gpu_copy(cells, before, sizeof before);
    gpu_run(gpu_kernel("atomic", memory->kernel), BLOCKS, ATOMIC_THREADS,
            ARGUMENTS((void *)&operation->kind, &updates, &cells));
    gpu_copy(after, cells, sizeof after);

    struct passage in[2 * THREADS], out[2 * THREADS];
    size_t count = 0;
    for (uint64_t i = 0; i < THREADS; i++) {
        in[count] = (struct passage){i, before[i]};
        out[count++] = (struct passage){i, after[i]};
        const struct update *update = &updates[i];
        if (update->cell == IDLE)
            continue;
        in[count] = (struct passage){update->cell, operation->model(update->old, update) | beside};
        out[count++] = (struct passage){update->cell, update->old | beside};
    }
    qsort(in, count, sizeof *in, compare_passages);
    qsort(out, count, sizeof *out, compare_passages);
    struct tally results = {0};
    for (size_t i = 0; i < count; i++)
        tally(&results, compare_passages(&in[i], &out[i]) == 0,
              "cell %lu was given %#lx, and gave %#lx", in[i].cell, in[i].value, out[i].value);
    expect_all_right(results);
}
