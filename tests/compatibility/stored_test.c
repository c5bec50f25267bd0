/* stored_test.c: files that an earlier release wrote still do what they did then. */
#include "tests/tools/shell.h"

static void
copy_stored_files(void)
{
    enter_scratch_folder();
    succeeds("cp \"" STORED "\"/* .");
}

TestSuite(stored, .init = copy_stored_files, .fini = leave_scratch_folder);

#define RESULT "a block of 64\n640 in all\n"

/* The objects hold x86-64 code for the host. */
#ifdef __x86_64__
Test(stored, objects_link_and_run)
{
    expect_output(succeeds("hipcc hip-1.o && ./a.out"), RESULT);
    expect_output(succeeds("mcc musa-1.o -lmusart && ./a.out"), RESULT);
    expect_output(succeeds("lockstep cc cuda-1.o && ./a.out"), RESULT);
}

Test(stored, suppressions_suppress)
{
    expect_output(fails("hipcc hip-1.o && lockstep check ./a.out"), "*[[]leak]*");
    succeeds("lockstep check --suppressions suppressions-1.txt -- ./a.out");
}
#endif

Test(stored, reports_open_whole)
{
    succeeds("LOCKSTEP_DEVICES=gfx1100,gfx1100 lockstep conform --json now.json 'event/*'");
    succeeds("lockstep parity --least 100 --common report-1.json now.json");
    succeeds("lockstep parity --least 100 report-1.txt report-1.json");
}
