/* guest_test.c: Lockstep in a program that loads and unloads it, has handlers of its own, a
 * sanitizer or another LLVM, or is killed. tests/tools/host_test.c has forks and settings. */
#include "tests/tools/shell.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(guest, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define HERE "\"$BUILD\"/tests/robustness/programs/"
#define LANDLORD " " HERE "landlord " HERE "hip_guest "
#define SOURCE "\"$PROGRAMS\"/../../robustness/"

/* Both vendors' libraries must print the same. */
static void
expect_of_each(const char *settings, const char *steps, const char *pattern)
{
    setenv("SETTINGS", settings, 1);
    setenv("STEPS", steps, 1);
    expect_output(succeeds("env $SETTINGS" LANDLORD "$STEPS; echo $?"), pattern);
    expect_output(succeeds("env $SETTINGS " HERE "landlord " HERE "cuda_guest $STEPS; echo $?"),
                  pattern);
}

Test(guest, a_library_is_closed_with_work_queued_and_opened_again)
{
    expect_of_each("", "count leave_work close is-closed count leave_work",
                   "count: 42\nclosed\ncount: 42\n0\n");
    expect_of_each("", "thread close join", "thread: 42\n0\n");
}

Test(guest, constructors_and_destructors_use_the_device)
{
    expect_of_each("GUEST_GLOBALS=1", "atexit count",
                   "constructor: filled\ncount: 42\ndestructor: 42\natexit: 42\n0\n");
}

Test(guest, a_handler_that_comes_later_gets_only_the_programs_faults)
{
    expect_of_each("", "count ending fault crash",
                   "count: 42\n*guest.cu:*thread (0,0,0)*fault: *ErrorIllegalAddress\n"
                   "the ending handler\n7\n");
}

Test(guest, handlers_that_pass_a_fault_back_each_see_it_once)
{
    expect_of_each("", "ending count chaining count restoring count crash",
                   "*42\nthe restoring handler\nthe chaining handler\nthe ending handler\n7\n");
    expect_output(succeeds(LANDLORD "count $(seq 20 | sed 's/.*/restoring count unrestoring/') "
                                    "restoring fault crash; echo $?"),
                  "*fault: hipErrorIllegalAddress\nthe restoring handler\n*139\n");
}

Test(guest, the_programs_own_sanitizer_finds_only_the_programs_faults)
{
    succeeds("$CC -D_GNU_SOURCE -fsanitize=address " SOURCE "landlord.c -o sanitized");
    expect_output(succeeds("LOCKSTEP_CACHE_DIR=off ./sanitized " HERE
                           "hip_guest count thread join close count fault"),
                  "count: 42\nthread: 42\ncount: 42\n*fault: hipErrorIllegalAddress\n");
    expect_output(fails("./sanitized " HERE "cuda_guest count crash"),
                  "count: 42\n*AddressSanitizer: SEGV*");
}

Test(guest, another_llvm_works_beside_ours_whichever_comes_first)
{
    if (*succeeds("${LOCKSTEP_TEST_PYTHON-python3} -c 'import llvmlite' || true"))
        cr_skip_test("llvmlite is not installed");
    expect_output(succeeds("for order in llvmlite-first lockstep-first; do "
                           "${LOCKSTEP_TEST_PYTHON-python3} -B " SOURCE "beside_llvmlite.py " HERE
                           "hip_guest $order; done"),
                  "llvmlite: 42\nkernel: 42\nllvmlite: 42\nkernel: 42\nllvmlite: 42\nkernel: 42\n");
}

TestSuite(cache, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define CACHED "LOCKSTEP_CACHE_DIR=cache LD_PRELOAD=" HERE "bad_disk.so"

Test(cache, survives_a_kill_and_a_full_disk_in_the_middle_of_a_write)
{
    expect_output(succeeds("DISK=kills " CACHED LANDLORD "count; echo $?; ls cache"),
                  "*137\n*.??????\n");
    expect_output(succeeds("DISK=fills " CACHED LANDLORD "count; ls cache | grep -c ."),
                  "count: 42\n1\n");
    expect_output(succeeds(CACHED LANDLORD "count; ls cache | grep -vc '[.]'"), "count: 42\n2\n");
}

/* An entry that is refused is made again. */
Test(cache, reads_no_entry_that_is_too_large_or_another_users)
{
    expect_output(succeeds(CACHED LANDLORD "count; truncate -s 1T cache/*;" CACHED LANDLORD
                                           "count; find cache -size +1M"),
                  "count: 42\ncount: 42\n");
    if (geteuid() == 0)
        expect_output(succeeds("chown 65534 cache/*;" CACHED LANDLORD "count; stat -c %u cache/*"),
                      "count: 42\n0\n0\n");
}
