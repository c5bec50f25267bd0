/* conform_test.c: `lockstep conform` and `lockstep parity`, on libraries and files good and bad. */
#include "tests/tools/shell.h"

TestSuite(conform, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 300);

/* Twelve rows of one table, of which the middle four call hipMemsetD16. */
#define FILLS " portable/fill/*/blocking"
#define UNRULY "lockstep conform --library ./unruly.so" FILLS

static void
build_unruly_library(void)
{
    succeeds("$CC -D_GNU_SOURCE -shared -fPIC \"$PROGRAMS/unruly_hip.c\" -o unruly.so "
             "-Wl,--no-as-needed,-rpath,\"$BUILD/lib\" -L\"$BUILD/lib\" -lamdhip64");
}

Test(conform, a_library_that_cannot_work_gets_one_message)
{
    expect_output(fails("lockstep conform --library ./absent.so"),
                  "lockstep-conform: error: cannot load the library: ./absent.so: *directory\n");
    expect_output(fails("lockstep conform --library libm.so.6"),
                  "*: libm.so.6 is not a library of the back end hip: *no hipInit\n");
    expect_output(fails("HIP_VISIBLE_DEVICES=-1 lockstep conform"), "*finds no device*none\n");
    expect_output(succeeds("HIP_VISIBLE_DEVICES=-1 lockstep conform --without-device"),
                  "?? passed\n");
}

Test(conform, refuses_bad_options_before_it_runs_anything)
{
    expect_output(fails("lockstep conform --backend metal"), "*no such back end*");
    expect_output(fails("lockstep conform stream nothing"), "*nothing: no case matches*");
    expect_output(fails("lockstep conform --jobs 0"), "*jobs are a number*");
    expect_output(fails("lockstep conform --device 1"), "*there is no device 1: * finds 1\n");
    expect_output(fails("lockstep conform --html no/such/page"),
                  "lockstep-conform: error: cannot write no/such/page: *");
}

Test(conform, runs_on_the_chosen_device)
{
    succeeds("LOCKSTEP_DEVICES=gfx1100,gfx90a lockstep conform --device 1 --report one device");
    succeeds("LOCKSTEP_DEVICES=gfx90a,gfx1100 lockstep conform --report two device");
    succeeds("LOCKSTEP_DEVICES=gfx1100,gfx90a lockstep conform --report three device");
    succeeds("cmp one two");
    fails("cmp one three");
}

Test(conform, a_skip_has_a_reason_and_is_no_pass)
{
    expect_output(succeeds("lockstep conform --kernels . --json a portable/integer/*/clz"),
                  "skipped 1: portable/scalar was not compiled*\n0 passed, 1 skipped\n");
    expect_output(fails("lockstep parity --least 1 a a"), "*0 of A's 1 cases agree*both skip 1*");
}

Test(conform, a_crash_or_a_hang_is_the_result_of_its_case_alone)
{
    build_unruly_library();
    expect_output(fails("UNRULY=crash " UNRULY), "crashed *16_bits*Aborted*8 passed, 4 crashed\n");
    expect_output(fails("UNRULY=hang " UNRULY "/16_bits/pool --timeout 1"),
                  "timed-out *within 1 s*0 passed, 1 timed-out\n");
    expect_output(fails("UNRULY=crash " UNRULY " --fail-fast"),
                  "*4 passed, 1 crashed, 7 not run\n");
}

Test(conform, sharing_a_process_never_fails_a_case)
{
    build_unruly_library();
    expect_output(succeeds("UNRULY=tire " UNRULY), "12 passed\n");
}

Test(conform, resumes_after_the_last_complete_case)
{
    build_unruly_library();
    succeeds(UNRULY " --resume journal --report whole");
    succeeds("truncate -s -5 journal");
    expect_output(succeeds("UNRULY=crash " UNRULY " --resume journal"),
                  "11 cases were*12 passed\n");
    expect_output(fails("lockstep conform --resume journal" FILLS), "*journal is from a run of*");
    expect_output(fails(UNRULY " --resume whole"), "*whole is not a file that --resume wrote\n");
    succeeds("lockstep parity whole whole");
}

Test(conform, a_drivers_text_stays_text)
{
    build_unruly_library();
    fails("UNRULY=refuse " UNRULY " --json r.json --junit r.xml --html r.html");
    fails("grep '<script' r.html r.xml");
    succeeds("grep -q 'alert(1)' r.html");
    expect_output(succeeds("python3 -c \"import json; r = json.load(open('r.json')); "
                           "print(r['device'][:28], r['counts']['failed'])\""),
                  "<script>alert(1)</script>]]> 4\n");
    expect_output(succeeds("python3 -c \"import xml.etree.ElementTree as x; r = x.parse('r.xml'); "
                           "print(r.getroot().get('tests'), r.find('.//failure').text)\""),
                  "12 <script>alert(1)</script>]]>&*: hipMemsetD16(*) gave 999, not 0\n*");
}

Test(conform, parity_lists_what_is_not_explained)
{
    build_unruly_library();
    succeeds("lockstep conform --json good.json --report good.txt" FILLS);
    fails("UNRULY=refuse " UNRULY " --json bad.json --report bad.txt");
    expect_output(succeeds("lockstep parity good.json good.txt"), "*12 of A's 12 cases agree*");
    succeeds("lockstep parity bad.txt bad.json");
    expect_output(fails("lockstep parity good.json bad.json"),
                  "*differs   portable/fill/*/16_bits/device\n*rule: manual\n"
                  "*A: passed\n*) gave 0\n*B: failed\n*) gave 999, not 0\n*4 unexpectedly\n");

    succeeds("printf '# Known.\\n*/16_bits  It was told\\n  to refuse.\\nold  Gone.\\n' >known");
    expect_output(succeeds("lockstep parity --expect known good.json bad.json"),
                  "*because: It was told to refuse.*no longer differs: old*4 differ as expected*");
    expect_output(fails("lockstep parity --expect known --least 99 good.json bad.json"),
                  "*less than 99%*");
    expect_output(fails("echo '*' >bare; lockstep parity --expect bare good.json bad.json"),
                  "*bare gives no reason*");

    succeeds("lockstep conform --json part.json" FILLS "/8_bits");
    expect_output(fails("lockstep parity good.json part.json"), "*B: has no such case*");
    succeeds("lockstep parity --common good.json part.json");
}

Test(conform, parity_refuses_a_bad_report_by_name)
{
    succeeds("lockstep conform --json a.json --report a.txt" FILLS);
    succeeds("head -c -40 a.json >cut.json; head -n -1 a.txt >cut.txt; : >empty; echo hello >other;"
             "grep -v 16_bits a.json >thin.json;"
             "sed 's/\"version\":1/\"version\":2/' a.json >new.json; sed 1s/1/2/ a.txt >new.txt");
    expect_output(fails("lockstep parity a.json cut.json"), "*: cut.json is truncated*");
    expect_output(fails("lockstep parity a.json cut.txt"), "*: cut.txt is truncated*");
    expect_output(fails("lockstep parity a.json thin.json"), "*: thin.json is truncated*");
    expect_output(fails("lockstep parity empty a.json"), "*: empty is truncated*");
    expect_output(fails("lockstep parity other a.json"), "*: other is not a conformance report\n");
    expect_output(fails("lockstep parity new.json a.json"),
                  "*: new.json is a report of version 2*");
    expect_output(fails("lockstep parity new.txt a.json"), "*: new.txt is a report of version 2*");
}

/* With one kernel file and no offline compiler, which keeps it short. */
Test(conform, the_bundle_builds_and_runs_by_itself)
{
    succeeds(
        "cp -r \"$BUILD/share/lockstep/conformance-bundle\" b; cd b/conformance;"
        "rm kernels.hip portable/[!b]*.cu; find cases -name '*.c' ! -name error_name.c -delete");
    expect_output(
        succeeds("MAKEFLAGS=kernels=conformance/portable/basic.cu b/run hip ROOT=\"$BUILD\" "
                 "COMPILER=rtc error portable/module"),
        "*Kernels: rtc*\n[1-9]? passed\n");
    succeeds("test -s hip.html && lockstep parity hip.json hip.json");
}
