/* resources.c: what the runtime takes from its process, and what it leaves alone. */
#include <hip/hip_runtime_api.h>

#include <criterion/criterion.h>

#include <stdio.h>

static int
count_mappings(const char *text)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    cr_assert_not_null(maps);
    char line[4096];
    int count = 0;
    while (fgets(line, sizeof line, maps))
        count += strstr(line, text) != NULL;
    fclose(maps);
    return count;
}

Test(resources, a_program_without_kernels_loads_no_llvm)
{
    void *memory = NULL;
    hipStream_t stream = NULL;
    cr_assert_eq(hipMalloc(&memory, 4 << 20), hipSuccess);
    cr_assert_eq(hipStreamCreate(&stream), hipSuccess);
    cr_assert_eq(hipMemsetAsync(memory, 1, 4 << 20, stream), hipSuccess);
    cr_assert_eq(hipDeviceSynchronize(), hipSuccess);
    cr_expect_gt(count_mappings("liblockstep"), 0);
    cr_expect_eq(count_mappings("LLVM"), 0);
}

Test(resources, there_can_be_more_allocations_than_linux_allows_mappings)
{
    enum { COUNT = 80000 };
    static void *blocks[COUNT];
    int failures = 0;
    for (int i = 0; i < COUNT; i++)
        failures += hipMalloc(&blocks[i], 24) != hipSuccess;
    cr_expect_lt(count_mappings(""), 20000);
    for (int i = COUNT; i-- > 0;)
        failures += hipFree(blocks[i]) != hipSuccess;
    cr_expect_eq(failures, 0);
}

Test(resources, a_stream_takes_more_work_than_it_queues_at_once)
{
    enum { COUNT = 200000 };
    void *word = NULL;
    cr_assert_eq(hipHostMalloc(&word, 4, 0), hipSuccess);
    int failures = 0;
    for (int i = 1; i <= COUNT; i++)
        failures += hipMemsetD32Async(word, i, 1, NULL) != hipSuccess;
    cr_assert_eq(hipDeviceSynchronize(), hipSuccess);
    cr_expect_eq(failures, 0);
    cr_expect_eq(*(int *)word, COUNT);
}
