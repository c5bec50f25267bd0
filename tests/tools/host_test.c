/* host_test.c: Lockstep as a guest in a process: forks, signals, settings, and the cache's folder.
 */
#include "tests/tools/shell.h"

TestSuite(host, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define PROGRAM " \"$BUILD/tests/tools/programs/host_program\" "
#define COUNTED "the program counted 21\n"

Test(host, a_forked_child_works_or_is_refused_and_never_hangs)
{
    expect_output(succeeds(PROGRAM "fork-first"),
                  "the child counted 21\nthe child ended with 0\n" COUNTED);
    expect_output(succeeds(PROGRAM "fork"), "lockstep: this process was forked after *\n"
                                            "the child got hipErrorNotInitialized\n"
                                            "the child ended with 0\nhipSuccess\n");
}

Test(host, a_time_limit_names_the_kernel_and_its_line)
{
    expect_output(succeeds("LOCKSTEP_TIMEOUT=0.05" PROGRAM "circle"),
                  "*host.hip:2[89]:*stopped*LOCKSTEP_TIMEOUT*in circle(*hipErrorLaunchTimeOut\n");
    expect_output(succeeds("LOCKSTEP_TIMEOUT=0.05 LOCKSTEP_ENGINE=reference" PROGRAM "wait"),
                  "*stopped*in wait_at(*hipErrorLaunchTimeOut\n");
    expect_output(succeeds("LOCKSTEP_TIMEOUT=1000" PROGRAM), COUNTED);
}

Test(host, ctrl_c_ends_a_runaway_kernel)
{
    expect_output(succeeds(PROGRAM "press-unhandled; echo $?"), "*130\n");
    expect_output(succeeds(PROGRAM "press-once"), "hipSuccess\n");
    expect_output(succeeds(PROGRAM "press-twice"),
                  "*second Ctrl-C*wait_at(*hipErrorLaunchTimeOut\n");
    expect_output(succeeds(PROGRAM "press-and-exit; echo $?"), "*3\n");
}

Test(host, a_wrong_setting_is_an_error_that_lists_the_right_ones)
{
    expect_output(succeeds("LOCKSTEP_ENGINE=vektor" PROGRAM),
                  "lockstep: LOCKSTEP_ENGINE is \"vektor\"; give vector, reference or debug\n"
                  "the program got hipErrorNoDevice\n");
    expect_output(succeeds("LOCKSTEP_THREADS=0" PROGRAM), "*from 1 to 1024\n*NoDevice\n");
    expect_output(succeeds("LOCKSTEP_TIMEOUT=1,5" PROGRAM), "*like 60 or 0.5\n*NoDevice\n");
    expect_output(succeeds("LOCKSTEP_LOG=loud" PROGRAM), "*off, errors or calls\n*NoDevice\n");
    expect_output(succeeds("LOCKSTEP_ISA=AVX2 LOCKSTEP_THREADS=\"2$(printf '\\r')\"" PROGRAM),
                  COUNTED);
}

Test(host, the_cache_stays_within_its_size_and_keeps_to_its_own_files)
{
    succeeds("mkdir cache && touch -d 2001-01-01 cache/notes.txt "
             "cache/0123456789abcdef0123456789abcdef.Zx81aB");
    expect_output(succeeds("LOCKSTEP_CACHE_DIR=cache LOCKSTEP_CACHE_SIZE=16K" PROGRAM), COUNTED);
    expect_output(succeeds("ls cache | grep -c ."), "[234]\n");
    expect_output(succeeds("ls cache | grep '[.]'"), "notes.txt\n");
}

Test(host, sixteen_processes_share_a_cache_that_is_being_damaged)
{
    succeeds("LOCKSTEP_CACHE_DIR=cache" PROGRAM "&& set -- cache/* && truncate -s 100 $1 &&"
             "printf x | dd of=$2 bs=1 seek=200 conv=notrunc && rm $3");
    expect_output(succeeds("for i in $(seq 16); do LOCKSTEP_CACHE_DIR=cache" PROGRAM
                           "& done | sort | uniq -c; stat -c %a cache cache/* | sort -u"),
                  "*16 " COUNTED "600\n700\n");
}

Test(host, a_full_disk_costs_only_time)
{
    expect_output(succeeds("(ulimit -f 0; LOCKSTEP_CACHE_DIR=cache" PROGRAM ") | cat; ls"),
                  COUNTED);
}
