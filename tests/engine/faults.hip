// faults.hip: a faulty kernel is explained, and the process lives.
#include "tests/engine/support.h"

#include <criterion/redirect.h>
#include <csignal>
#include <hip/hip_cooperative_groups.h>
#include <string>

static void
expect_report(hipError_t error, int line, std::initializer_list<const char *> phrases)
{
    cr_expect_eq(hipDeviceSynchronize(), error);
    fclose(stderr);
    std::string report(4096, '\0');
    report.resize(fread(&report[0], 1, report.size(), cr_get_redirected_stderr()));
    std::string place = "faults.hip:" + std::to_string(line) + ":";
    cr_expect(!line || report.find(place) != std::string::npos, "no %s in:\n%s", place.c_str(),
              report.c_str());
    for (const char *phrase : phrases)
        cr_expect(report.find(phrase) != std::string::npos, "no \"%s\" in:\n%s", phrase,
                  report.c_str());
}

TestSuite(faults, .init = cr_redirect_stderr, .timeout = 60);

static const int gather_line = __LINE__ + 5;
__global__ void
gather(int *out, const long *index)
{
    int i = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[i] = out[index[i]];
}

Test(faults, a_wild_read_names_its_line_and_thread)
{
    Array<int> out(4 * 65);
    Array<long> index(4 * 65);
    index[2 * 65 + 3 * 13 + 6] = 1l << 52; // AArch64 would ignore the top byte
    gather<<<4, dim3(13, 5)>>>(out, index);
    expect_report(hipErrorIllegalAddress, gather_line,
                  {"4-byte read", "out[i] = out[index[i]];",
                   "in gather(int*, long const*), block (2,0,0), thread (6,3,0)"});
}

static const int count_line = __LINE__ + 5;
__global__ void
count(int *total)
{
    if (threadIdx.x >= 37)
        atomicAdd(total, 1);
}

Test(faults, a_fault_in_a_header_is_the_callers)
{
    count<<<1, 64>>>(nullptr);
    expect_report(hipErrorIllegalAddress, count_line, {"write to", "thread (37,0,0)", "NULL"});
}

static const int ticket_line = __LINE__ + 5;
__global__ void
take_tickets(int *next, int *out)
{
    if (atomicAdd(next, 1) == 70)
        out[threadIdx.x] = 1;
}

Test(faults, one_that_does_not_repeat_still_names_its_line)
{
    Array<int> next(1);
    take_tickets<<<1, 128>>>(next, nullptr);
    expect_report(hipErrorIllegalAddress, ticket_line, {"take_tickets", "block (0,0,0)", "thread"});
}

static const int check_line = __LINE__ + 5;
__global__ void
check(int forbidden)
{
    __syncthreads();
    assert(int(threadIdx.x) != forbidden);
    __syncthreads();
}

Test(faults, a_failed_assertion_is_quoted)
{
    check<<<1, 256>>>(201);
    expect_report(hipErrorAssert, check_line,
                  {"`int(threadIdx.x) != forbidden' failed", "thread (201,0,0)"});
}

static const int trap_line = __LINE__ + 5;
__global__ void
trap_in_block(unsigned block)
{
    if (blockIdx.x == block && threadIdx.x % 9 == 8)
        __builtin_trap();
}

Test(faults, a_trap_names_the_first_thread)
{
    trap_in_block<<<1000, 16>>>(700);
    expect_report(hipErrorLaunchFailure, trap_line, {"trap", "block (700,0,0), thread (8,0,0)"});
}

__device__ int
descend(int depth, volatile int *above)
{
    volatile int here[8] = {*above};
    return depth == 0 ? 0 : descend(depth - 1, here) + here[depth % 8];
}

__global__ void
recurse(int *depth)
{
    *depth = descend(*depth, depth);
}

Test(faults, endless_recursion_meets_the_stack_limit)
{
    Array<int> depth(1, -1);
    recurse<<<1, 32>>>(depth);
    expect_report(hipErrorIllegalAddress, 0, {"recurse", "stack"});
}

__global__ void
call(void (*function)())
{
    function();
}

Test(faults, a_bad_function_pointer_is_named)
{
    call<<<1, 1>>>(nullptr);
    expect_report(hipErrorLaunchFailure, 0, {"invalid function pointer"});
}

__global__ void
leave_the_others_waiting()
{
    const auto grids = cooperative_groups::this_multi_grid();
    if (grids.grid_rank() == 1)
        __builtin_trap();
    grids.sync();
}

Test(faults, a_grid_does_not_wait_for_one_that_has_failed)
{
    setenv("LOCKSTEP_DEVICES", "gfx1100,gfx1100", true);
    hipLaunchParams launches[2];
    for (int device = 1; device >= 0; device--) {
        launches[device] = {
            (void *)leave_the_others_waiting, dim3(1), dim3(1), nullptr, 0, nullptr};
        cr_assert_eq(hipSetDevice(device), hipSuccess);
        cr_assert_eq(hipStreamCreate(&launches[device].stream), hipSuccess);
    }
    (void)hipLaunchCooperativeKernelMultiDevice(launches, 2, 0);
    expect_report(hipErrorLaunchFailure, 0, {"the grid on another device has failed"});
}

static void
on_host_fault(int)
{
    _exit(42);
}

Test(faults, a_fault_on_the_host_goes_to_the_programs_handler, .exit_code = 42)
{
    signal(SIGSEGV, on_host_fault);
    check<<<1, 1>>>(5);
    SYNCHRONIZE();
    *static_cast<volatile int *>(nullptr) = 1;
}
