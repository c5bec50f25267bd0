/* launch.c: every way to launch a kernel, and what is refused. */
#include "conformance/support.h"

static const dim3 one = {1, 1, 1};

CASE(launch, runs_every_thread_of_an_odd_shape, FROM_MANUAL)
{
    const void *kernel = host_kernel("write_ranks");
    const size_t threads = (size_t)(3 * 2 * 2) * (5 * 3 * 7);
    int *ranks = device_ints(threads + 1);
    OK(hipLaunchKernel, kernel, (dim3){3, 2, 2}, (dim3){5, 3, 7}, ARGUMENTS(&ranks), 0, NULL);
    EXPECT_EQ(count_wrong(ranks, threads, 0, 1), 0);
    EXPECT_EQ(read_int(ranks + threads), 0);
}

struct packed {
    char a;
    double b;
    short c;
    int numbers[100];
    int *sum;
};

CASE(launch, copies_its_arguments_one_by_one_or_packed, FROM_MANUAL)
{
    hipFunction_t function = module_kernel("add_arguments");
    int *sums = device_ints(2);
    struct packed p = {1, 20.5, 300, {[0] = 4000, [99] = 50000}, sums};
    size_t size = sizeof p;
    void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &p, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     HIP_LAUNCH_PARAM_END};
    sem_t gate;
    close_gate(&gate, hipStreamLegacy);
    OK(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL,
       ARGUMENTS(&p.a, &p.b, &p.c, p.numbers, &p.sum), NULL);
    p.sum++;
    OK(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra);
    p = (struct packed){0};
    open_gate(&gate);
    EXPECT_EQ(count_wrong(sums, 2, 54321, 0), 0);

    INVALID(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
    INVALID(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, extra, extra);
    INVALID(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra + 1);
}

CASE(launch, gives_dynamic_shared_memory_up_to_the_limit, FROM_MANUAL)
{
    const void *kernel = host_kernel("reverse_block");
    size_t limit = (size_t)attribute_of(hipDeviceAttributeMaxSharedMemoryPerBlock);
    int *numbers = device_ints(100);
    launch("write_ranks", 1, 100, NULL, ARGUMENTS(&numbers));
    OK(hipLaunchKernel, kernel, one, (dim3){100, 1, 1}, ARGUMENTS(&numbers), limit, NULL);
    EXPECT_EQ(count_wrong(numbers, 100, 99, -1), 0);
    INVALID(hipLaunchKernel, kernel, one, one, ARGUMENTS(&numbers), limit + 1, NULL);
}

CASE(launch, that_is_refused_runs_nothing, FROM_VENDOR_CODE)
{
    const void *kernel = host_kernel("append_digit"), *bounded = host_kernel("rotate_block");
    int *number = device_ints(1), digit = 1;
    void *arguments[] = {&number, &digit};
    INVALID(hipLaunchKernel, kernel, (dim3){0, 1, 1}, one, arguments, 0, NULL);
    INVALID(hipLaunchKernel, kernel, one, (dim3){1, 1, 0}, arguments, 0, NULL);
    INVALID(hipLaunchKernel, kernel, one, one, NULL, 0, NULL);
    INVALID(hipLaunchKernel, kernel, one, one, arguments, 0, destroyed_stream());
    GIVES(hipErrorInvalidConfiguration, hipLaunchKernel, kernel, one, (dim3){33, 32, 1}, arguments,
          0, NULL);
    GIVES(hipErrorInvalidConfiguration, hipLaunchKernel, kernel, (dim3){1U << 30, 1, 1},
          (dim3){4, 1, 1}, arguments, 0, NULL);
    GIVES(hipErrorLaunchFailure, hipLaunchKernel, bounded, one, (dim3){257, 1, 1}, arguments, 0,
          NULL);
    GIVES(hipErrorInvalidDeviceFunction, hipLaunchKernel, &digit, one, one, arguments, 0, NULL);

    hipFunction_t function = module_kernel("append_digit");
    INVALID(hipModuleLaunchKernel, function, 1, 1, 1, 1025, 1, 1, 0, NULL, arguments, NULL);
    INVALID(hipModuleLaunchKernel, function, 1, 65537, 1, 1, 1, 1, 0, NULL, arguments, NULL);
    GIVES(hipErrorInvalidHandle, hipModuleLaunchKernel, NULL, 1, 1, 1, 1, 1, 1, 0, NULL, arguments,
          NULL);
    EXPECT_EQ(read_int(number), 0);
}

CASE(launch, configurations_nest, FROM_VENDOR_CODE)
{
    dim3 grid = {0}, block = {0};
    size_t shared = 0;
    hipStream_t stream = NULL;
    OK(__hipPushCallConfiguration, (dim3){2, 1, 1}, one, 16, hipStreamPerThread);
    OK(__hipPushCallConfiguration, (dim3){3, 1, 1}, one, 0, NULL);
    OK(__hipPopCallConfiguration, &grid, &block, &shared, &stream);
    EXPECT_EQ(grid.x, 3);
    OK(__hipPopCallConfiguration, &grid, &block, &shared, &stream);
    EXPECT(grid.x == 2 && shared == 16 && stream == hipStreamPerThread);
}

CASE(launch, takes_its_arguments_as_older_compilers_pass_them, FROM_MANUAL)
{
    const void *kernel = host_kernel("append_digit");
    int *numbers = device_ints(6), digit = 7;
    OK(hipConfigureCall, (dim3){2, 1, 1}, (dim3){3, 1, 1}, 0, NULL);
    OK(hipSetupArgument, &numbers, sizeof numbers, 0);
    OK(hipSetupArgument, &digit, sizeof digit, sizeof numbers);
    OK(hipLaunchByPtr, kernel);
    EXPECT_EQ(count_wrong(numbers, 6, 7, 0), 0);
}

CASE(launch, needs_a_configuration, OUR_CHOICE)
{
    dim3 grid, block;
    size_t shared = 0;
    hipStream_t stream;
    GIVES(hipErrorMissingConfiguration, __hipPopCallConfiguration, &grid, &block, &shared, &stream);
    GIVES(hipErrorMissingConfiguration, hipSetupArgument, &shared, sizeof shared, 0);
    GIVES(hipErrorMissingConfiguration, hipLaunchByPtr, host_kernel("append_digit"));
}

CASE(launch, records_events_round_the_kernel, FROM_MANUAL)
{
    const void *kernel = host_kernel("append_digit");
    hipEvent_t start = new_event(), stop = new_event();
    int *number = pinned_ints(1), digit = 3;
    float time = -1;
    OK(hipExtLaunchKernel, kernel, one, one, ARGUMENTS(&number, &digit), 0, NULL, start, stop, 0);
    OK(hipEventSynchronize, stop);
    EXPECT_EQ(*number, 3);
    OK(hipEventElapsedTime, &time, start, stop);
    EXPECT(time > 0);
    OK(hipEventDestroy, stop);
    INVALID(hipExtLaunchKernel, kernel, one, one, ARGUMENTS(&number, &digit), 0, NULL, start, stop,
            0);
}

CASE(launch, can_count_its_grid_in_threads, FROM_VENDOR_CODE)
{
    hipFunction_t function = module_kernel("append_digit");
    int *numbers = device_ints(13), digit = 1;
    void *arguments[] = {&numbers, &digit};
    OK(hipExtModuleLaunchKernel, function, 12, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL, NULL, NULL,
       0);
    OK(hipHccModuleLaunchKernel, function, 12, 1, 1, 64, 1, 1, 0, NULL, arguments, NULL, NULL,
       NULL);
    INVALID(hipExtModuleLaunchKernel, function, 13, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL, NULL,
            NULL, 0);
    INVALID(hipHccModuleLaunchKernel, function, 0, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL, NULL,
            NULL);
    EXPECT_EQ(count_wrong(numbers, 12, 11, 0), 0);
    EXPECT_EQ(read_int(numbers + 12), 0);
}

CASE(cooperative, a_grid_as_large_as_the_occupancy_synchronizes, FROM_MANUAL)
{
    const void *kernel = host_kernel("count_grid");
    const dim3 block = {96, 1, 1};
    int per_unit = 0;
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessor, &per_unit, kernel, (int)block.x, 0);
    dim3 grid = {(uint32_t)(per_unit * attribute_of(hipDeviceAttributeMultiprocessorCount)), 1, 1};
    uint32_t threads = grid.x * block.x;
    int *count = device_ints(1), *seen = device_ints(threads);
    OK(hipLaunchCooperativeKernel, kernel, grid, block, ARGUMENTS(&count, &seen), 0, NULL);
    EXPECT_EQ(count_wrong(seen, threads, (int)threads, 0), 0);

    hipFunction_t function = module_kernel("count_grid");
    OK(hipModuleLaunchCooperativeKernel, function, grid.x, 1, 1, block.x, 1, 1, 0, NULL,
       ARGUMENTS(&count, &seen));
    EXPECT_EQ(count_wrong(seen, threads, 2 * (int)threads, 0), 0);

    grid.x++;
    GIVES(hipErrorCooperativeLaunchTooLarge, hipLaunchCooperativeKernel, kernel, grid, block,
          ARGUMENTS(&count, &seen), 0, NULL);
    GIVES(hipErrorCooperativeLaunchTooLarge, hipModuleLaunchCooperativeKernel, function, grid.x, 1,
          1, block.x, 1, 1, 0, NULL, ARGUMENTS(&count, &seen));
}

static hipStream_t
stream_on(int device)
{
    OK(hipSetDevice, device);
    return new_stream(hipStreamDefault);
}

CASE(cooperative, grids_on_two_devices_synchronize, FROM_MANUAL)
{
    void *kernel = (void *)host_kernel("count_grids");
    need_two_devices();
    enum { BLOCKS = 2, THREADS = 64, ALL = 2 * BLOCKS * THREADS };
    int *count = pinned_ints(1), *seen = pinned_ints(ALL);
    void *arguments[] = {&count, &seen};
    hipLaunchParams by_address[2];
    hipFunctionLaunchParams by_handle[2];
    for (int i = 0; i < 2; i++) {
        hipStream_t stream = stream_on(i);
        by_address[i] =
            (hipLaunchParams){kernel, {BLOCKS, 1, 1}, {THREADS, 1, 1}, arguments, 0, stream};
        by_handle[i] = (hipFunctionLaunchParams){
            module_kernel("count_grids"), BLOCKS, 1, 1, THREADS, 1, 1, 0, stream, arguments};
    }
    OK(hipLaunchCooperativeKernelMultiDevice, by_address, 2, 0);
    EXPECT_EQ(count_wrong(seen, ALL, ALL, 0), 0);
    OK(hipModuleLaunchCooperativeKernelMultiDevice, by_handle, 2, 0);
    EXPECT_EQ(count_wrong(seen, ALL, 2 * ALL, 0), 0);

    by_address[1].stream = by_address[0].stream;
    GIVES(hipErrorInvalidDevice, hipLaunchCooperativeKernelMultiDevice, by_address, 2, 0);
    INVALID(hipModuleLaunchCooperativeKernelMultiDevice, by_handle, 2, 4);
    EXPECT_EQ(*count, 2 * ALL);
}

CASE(launch, starts_a_kernel_on_each_of_two_devices, FROM_MANUAL)
{
    void *kernel = (void *)host_kernel("append_digit");
    need_two_devices();
    int *first = pinned_ints(2), *second = first + 1;
    hipLaunchParams launches[] = {
        {kernel, one, one, ARGUMENTS(&first, &(int){1}), 0, stream_on(0)},
        {kernel, one, one, ARGUMENTS(&second, &(int){2}), 0, stream_on(1)},
    };
    OK(hipExtLaunchMultiKernelMultiDevice, launches, 2, 0);
    EXPECT(*first == 1 && *second == 2);
    INVALID(hipExtLaunchMultiKernelMultiDevice, launches, 0, 0);
}
