/* launch.c: the shapes, arguments and shared memory of launches, and a module's variables. */
#include "conformance/portable/gpu.h"

struct shape {
    const char *name;
    unsigned x, y, z;
};

static const struct shape blocks[] = {
    {"one_thread", 1, 1, 1},    {"part_of_a_warp", 13, 1, 1}, {"a_warp_and_one", 65, 1, 1},
    {"a_column", 1, 37, 1},     {"the_deepest", 1, 1, 64},    {"an_odd_box", 5, 3, 7},
    {"the_largest", 32, 32, 1},
};

static const struct shape grids[] = {
    {"one_block", 1, 1, 1}, {"a_row", 7, 1, 1}, {"a_column", 1, 5, 1}, {"a_box", 2, 3, 4}};

PRODUCT(launch, runs_each_thread_once, FROM_MANUAL, blocks, block, grids, grid)
{
    enum { VALUES = 12 };
    const unsigned sizes[] = {block->x, block->y, block->z, grid->x, grid->y, grid->z};
    size_t threads = (size_t)block->x * block->y * block->z * grid->x * grid->y * grid->z;
    unsigned *out = gpu_pinned_memory(threads * VALUES * sizeof *out);
    CUfunction kernel = gpu_kernel("basic", "write_indices");
    OK(cuLaunchKernel, kernel, grid->x, grid->y, grid->z, block->x, block->y, block->z, 0, NULL,
       ARGUMENTS(&out), NULL);
    OK(cuCtxSynchronize);

    struct tally results = {0};
    for (size_t rank = 0; rank < threads; rank++, out += VALUES)
        for (size_t axis = 0, rest = rank; axis < 6; rest /= sizes[axis++])
            tally(&results, out[axis] == rest % sizes[axis] && out[6 + axis] == sizes[axis],
                  "thread %zu has index %u of %u on axis %zu", rank, out[axis], out[6 + axis],
                  axis);
    expect_all_right(results);
}

static const struct misfit {
    const char *name;
    unsigned grid[3], block[3], shared;
} misfits[] = {
    {"no_blocks_in_x", {0, 1, 1}, {1, 1, 1}, 0},
    {"no_blocks_in_y", {1, 0, 1}, {1, 1, 1}, 0},
    {"no_blocks_in_z", {1, 1, 0}, {1, 1, 1}, 0},
    {"no_threads_in_x", {1, 1, 1}, {0, 1, 1}, 0},
    {"no_threads_in_y", {1, 1, 1}, {1, 0, 1}, 0},
    {"no_threads_in_z", {1, 1, 1}, {1, 1, 0}, 0},
    {"too_long_a_block", {1, 1, 1}, {1025, 1, 1}, 0},
    {"too_many_threads", {1, 1, 1}, {16, 16, 5}, 0},
    {"too_much_shared_memory", {1, 1, 1}, {1, 1, 1}, 1 << 20},
};

TABLE(launch, refuses, FROM_MANUAL, misfits)
{
    uint32_t *to = gpu_pinned_memory(2 * sizeof *to), *from = to + 1;
    *from = 1;
    CUfunction kernel = gpu_kernel("basic", "move_word");
    GIVES(CUDA_ERROR_INVALID_VALUE, cuLaunchKernel, kernel, row->grid[0], row->grid[1],
          row->grid[2], row->block[0], row->block[1], row->block[2], row->shared, NULL,
          ARGUMENTS(&to, &from), NULL);
    OK(cuCtxSynchronize);
    EXPECT_EQ(*to, 0);
    gpu_run(kernel, 1, 1, ARGUMENTS(&to, &from));
    EXPECT_EQ(*to, 1);
}

static const struct passing {
    const char *name;
    bool in_buffer, captured;
} passings[] = {{"by_pointers", false, false},
                {"in_a_buffer", true, false},
                {"by_pointers_under_capture", false, true},
                {"in_a_buffer_under_capture", true, true}};

TABLE(launch, copies_its_arguments, FROM_MANUAL, passings)
{
    long long *out = gpu_pinned_memory(5 * sizeof *out);
    struct {
        signed char a;
        double b;
        short c;
        long long d;
        float e;
        long long *out;
    } all = {-3, 1e12, -30000, -(1LL << 40), 77, out};
    void *pointers[] = {&all.a, &all.b, &all.c, &all.d, &all.e, &all.out};
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &all, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &(size_t){sizeof all}, CU_LAUNCH_PARAM_END};
    CUfunction kernel = gpu_kernel("basic", "write_arguments");
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING);
    if (row->captured)
        OK(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    OK(cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, stream, row->in_buffer ? NULL : pointers,
       row->in_buffer ? extra : NULL);
    all.a = 0, all.b = 0, all.c = 0, all.d = 0, all.e = 0;
    if (row->captured) {
        CUgraph graph = NULL;
        OK(cuStreamEndCapture, stream, &graph);
        CUgraphExec executable = gpu_instantiate(graph);
        OK(cuGraphLaunch, executable, stream);
    }
    OK(cuStreamSynchronize, stream);
    const long long expected[] = {-3, 1000000000000, -30000, -(1LL << 40), 77};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        EXPECT_EQ(out[i], expected[i]);
}

static const struct amount {
    const char *name;
    unsigned words;
} amounts[] = {{"one_word", 1}, {"an_odd_amount", 333}, {"24_KiB", 6144}};

TABLE(launch, gives_each_block_its_shared_memory, FROM_MANUAL, amounts)
{
    enum { BLOCKS = 5 };
    unsigned count = row->words, *words = gpu_pinned_memory(sizeof *words * BLOCKS * count);
    for (unsigned i = 0; i < BLOCKS * count; i++)
        words[i] = i + 1;
    CUfunction kernel = gpu_kernel("basic", "reverse_in_shared");
    OK(cuLaunchKernel, kernel, BLOCKS, 1, 1, 160, 1, 1, count * sizeof *words, NULL,
       ARGUMENTS(&words, &count), NULL);
    OK(cuCtxSynchronize);
    struct tally results = {0};
    for (unsigned i = 0; i < BLOCKS * count; i++)
        tally(&results, words[i] == (i / count + 1) * count - i % count, "word %u is %u", i,
              words[i]);
    expect_all_right(results);
}

static const struct variable {
    const char *name;
    int index, first;
} variables[] = {{"variable", 0, 11}, {"constant", 4, 21}, {"unset", 8, 0}};

TABLE(module, shares_with_its_kernels, FROM_MANUAL, variables)
{
    CUdeviceptr address = 0;
    size_t size = 0;
    int values[4], *out = gpu_pinned_memory(12 * sizeof *out);
    CUmodule module = gpu_module("basic");
    OK(cuModuleGetGlobal, &address, &size, module, row->name);
    EXPECT_EQ(size, sizeof values);
    OK(cuMemcpyDtoH, values, address, sizeof values);
    EXPECT_EQ(values[0], row->first);
    values[3] = -7;
    OK(cuMemcpyHtoD, address, values, sizeof values);
    OK(cuCtxSynchronize);
    gpu_run(gpu_kernel("basic", "read_variables"), 1, 1, ARGUMENTS(&out));
    EXPECT_EQ(out[row->index], row->first);
    EXPECT_EQ(out[row->index + 3], -7);
}
