/* fuzz_test.c: `lockstep fuzz` finds faults that are planted in a wrapper round our libcuda, and
 * leaves programs that show them. */
#include "tests/tools/shell.h"

TestSuite(fuzz, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define FAULTY "\"$BUILD/conformance/faults/libfaulty-cuda.so\" "
#define FUZZ "lockstep fuzz --backend cuda --save found --library " FAULTY

Test(fuzz, shrinks_calls_to_a_program_that_tells_the_libraries_apart)
{
    expect_output(fails("PLANTED_FAULT=fill_swaps_bytes " FUZZ "--only calls"),
                  "// Calls of seed *: sum(*) gives * on Lockstep, and * on *Failures: 1.\n");
    succeeds("test $(grep -c '^    GIVES' found/calls-*.c) -le 15");
    succeeds("$CC found/calls-*.c -I\"$BUILD/include/cuda\" -L\"$BUILD/lib/cuda\" -lcuda");
    expect_output(
        succeeds("PLANTED_FAULT=fill_swaps_bytes LD_PRELOAD=" FAULTY "lockstep run ./a.out"),
        "PASS\n");
    expect_output(fails("lockstep run ./a.out"), "line * gives *, not *\nFAIL\n");
}

Test(fuzz, leaves_a_wrong_kernel_as_a_program_that_checks_itself)
{
    /* This compiler's `observe` multiplies by 35. */
    succeeds(
        "echo 'sed -i \"s/own . 33/own * 35/\" \"$1\" && exec lockstep-cc --genco \"$@\"' >cc");
    expect_output(fails("lockstep fuzz --backend cuda --only kernels --compiler 'sh cc' --seed 2 "
                        "--count 1 --shrink 3 --save found"),
                  "// Seed 2 gives a wrong answer on Lockstep, built by sh cc\n*Failures: 1.\n");
    expect_output(succeeds("lockstep cc found/seed-2.cu && ./a.out"), "*PASS\n");
    expect_output(fails("sed -i 's/own . 33/own * 35/' found/seed-2.cu &&"
                        "lockstep cc found/seed-2.cu && ./a.out"),
                  "*a0?*? is * and should be *FAIL\n");
}

Test(fuzz, compares_with_a_record)
{
    succeeds("lockstep fuzz --record calls --count 5");
    expect_output(succeeds("lockstep fuzz --compare calls"), "*5 on Lockstep. Failures: 0.\n");
    succeeds("sed 's/$/\\r/' calls >crlf && lockstep fuzz --compare crlf");
    expect_output(fails("sed 's/^3 0/3 2/' calls >other && lockstep fuzz --compare other"),
                  "// Calls of seed 3: hipMalloc(*) gives 0 on Lockstep, and 2 on *");
    expect_output(fails("head -c -9 calls >short && lockstep fuzz --compare short"),
                  "*short:6: *cut short\n");
    expect_output(fails("sed '1s/ 1 / 2 /' calls >later && lockstep fuzz --compare later"),
                  "*later has version 2*");
}

Test(fuzz, explains_wrong_use)
{
    expect_output(fails("lockstep fuzz --library ./missing.so"), "*missing.so cannot be used*");
    expect_output(fails("lockstep fuzz --backend opencl"), "*hip, musa and cuda\n");
    expect_output(fails("lockstep fuzz --count none"), "*none: not a number*");
    expect_output(fails("lockstep fuzz --compare /dev/null"), "*/dev/null is empty*");
    expect_output(fails("echo text >text && lockstep fuzz --compare text"), "*not a record*");
}
