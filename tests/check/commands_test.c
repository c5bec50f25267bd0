/* commands_test.c: `lockstep check` as a command, the report of a hang, and repeatable runs. */
#include "tests/tools/shell.h"

TestSuite(check, .init = enter_scratch_folder, .fini = leave_scratch_folder);
TestSuite(hangs, .init = enter_scratch_folder, .fini = leave_scratch_folder);
TestSuite(orders, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(check, gives_the_line_the_thread_the_memory_and_the_launch)
{
    expect_output(fails("lockstep check \"$SAMPLE\" overrun"),
                  "*sample.hip:17:16: error: 4-byte write past the end of an allocation "
                  "\\[out-of-bounds]\n"
                  "   17 |         out\\[i] = 2;\n"
                  "      |                ^\n"
                  "  in void scale<float>(float\\*, int), block (3,0,0), thread (232,0,0), and 23 "
                  "more times\n"
                  "  offset 4000 of a 4000-byte allocation made by hipMalloc at *sample.hip:1??\n"
                  "  launched at *sample.hip:?? with 4 blocks of 256 threads\n\n"
                  "lockstep: 1 finding\n");
}

Test(check, always_writes_json_and_keeps_the_status_of_a_clean_program)
{
    expect_output(succeeds("lockstep check --json=r.json -- sh -c 'exit 7'; echo $?; cat r.json"),
                  "lockstep: no findings, but the program failed with status "
                  "7\n7\n{*\"version\":1,*\"program_status\":7,*\"findings\":\\[*]*");
    expect_output(
        succeeds("lockstep check --json r.json \"$SAMPLE\" overrun 2>&-; cat r.json"),
        "*\"kind\":\"out-of-bounds\",*\"count\":24,*\"offset\":4000,*\"size\":4000,*"
        "\"role\":\"fault\",*\"line\":17,*\"role\":\"allocation\",*\"role\":\"launch\",*");
}

Test(check, loses_nothing_to_a_crash_or_a_child_and_leaves_no_files)
{
    expect_output(fails("TMPDIR=$PWD lockstep check \"$SAMPLE\" overrun crash"),
                  "*signal*out-of-bounds*lockstep: 1 finding\n");
    expect_output(succeeds("ls -d lockstep-check.* 2>&- | wc -l"), "0\n");
    expect_output(
        fails("lockstep check sh -c '\"$SAMPLE\" overrun; cd /; \"$SAMPLE\" overrun leak'"),
        "*and 47 more times*an 11-byte allocation made by hipMalloc is never freed*2 findings\n");
    expect_output(succeeds("lockstep check \"$SAMPLE\" fork"), "lockstep: no findings\n");
}

Test(check, says_when_there_was_nothing_to_check)
{
    expect_output(succeeds("lockstep check true"), "*no findings, but the program did not use*");
    expect_output(fails("touch app.hip; lockstep check app.hip"), "*must be built first*");
    expect_output(fails("cp /bin/true app; lockstep check app"), "*in this folder is ./app\n*");
}

Test(check, prints_the_first_calls_that_fail)
{
    expect_output(succeeds("lockstep check \"$SAMPLE\" refused 2>&1 | sed 's,(.*),,' | uniq -c"),
                  " *10 lockstep: *hipLaunchKernel = *more than 1024 threads\n"
                  " *1 lockstep: more calls fail*\n *1 lockstep: no findings\n");
    expect_output(succeeds("LOCKSTEP_LOG=off lockstep check \"$SAMPLE\" refused"),
                  "lockstep: no findings\n");
}

Test(check, refuses_a_bad_command_line_before_it_runs_anything)
{
    expect_output(fails("lockstep check"), "*needs a program*");
    expect_output(fails("lockstep check --json -- touch ran"), "*--json needs a file*");
    expect_output(fails("lockstep check --fast touch ran"), "*no option --fast*");
    expect_output(fails("lockstep check --json no/r.json touch ran"), "*cannot write no/r.json*");
    expect_output(fails("lockstep check --suppressions none touch ran"), "*suppressions in none*");
    fails("test -e ran");
}

#define WITH_RULES(text)                                                                           \
    "printf '" text "' >s && lockstep check --suppressions s \"$SAMPLE\" overrun leak"
#define HEADING "lockstep-suppressions 1\\n"

Test(check, leaves_out_what_all_of_a_rule_matches)
{
    expect_output(succeeds(WITH_RULES(HEADING "out-of-bounds kernel=scale line=17\\n"
                                              "* function=take_* file=check/sample.hip # ours\\n")),
                  "lockstep: no findings, and 2 suppressed\n");
    expect_output(fails(WITH_RULES(HEADING "out-of-bounds kernel=scale line=14\\n"
                                           "*-race\\nleak file=ample.hip\\n")),
                  "*lockstep: 2 findings\n");
    expect_output(
        succeeds(WITH_RULES("\\357\\273\\277lockstep-suppressions 1\\r\\n\\r\\n# Ours\\r\\n"
                            "leak\\rout-of-bounds kernel=\"void scale<float>*\"\\r\\n")),
        "*and 2 suppressed\n");
    fails("lockstep check --write-suppressions all \"$SAMPLE\" overrun leak");
    succeeds("lockstep check --suppressions all \"$SAMPLE\" overrun leak");
}

Test(check, refuses_a_bad_suppression_file_by_name_and_line)
{
    expect_output(fails(WITH_RULES("")), "*s: a suppression file must begin with*");
    expect_output(fails(WITH_RULES("leak\\n")), "*s:1: a suppression file must begin with*");
    expect_output(fails(WITH_RULES("lockstep-suppressions 2\\n")), "*s:1: version 2 is newer*");
    expect_output(fails(WITH_RULES(HEADING "\\nleek\\n")), "*s:3: \"leek\" is not a kind*");
    expect_output(fails(WITH_RULES(HEADING "leak line=x\\n")), "*s:2: \"x\" is not a positive*");
    expect_output(fails(WITH_RULES(HEADING "leak name=x\\n")), "*s:2: \"name=x\" is not kernel=*");
    expect_output(fails(WITH_RULES(HEADING "leak file=a file=b")), "*s:2: file= is given twice*");
    expect_output(fails(WITH_RULES("\\377\\376l\\000o\\000")), "* s: it has zero bytes*UTF-8*");
}

Test(hangs, a_lock_among_lanes_is_stopped_and_explained)
{
    expect_output(succeeds("\"$SAMPLE\" lock status"),
                  "*sample.hip:2?:*: error: the kernel can never finish\n  in take_lock(int\\*)\n"
                  "  block (0,0,0), thread (?,0,0) and 126 more threads wait in the loop at *"
                  "lanes of a warp run in step*hipErrorLaunchFailure\n");
    expect_output(succeeds("LOCKSTEP_ENGINE=reference \"$SAMPLE\" lock status"),
                  "*can never finish*hipErrorLaunchFailure\n");
}

Test(hangs, a_kernel_that_another_thread_may_release_is_left_alone)
{
    expect_output(succeeds("\"$SAMPLE\" late"), "*hipSuccess\n");
}

Test(orders, a_seed_varies_each_and_gives_the_same_again)
{
    succeeds("for part in warps blocks streams; do"
             "  for seed in 1 2 3 4 1 2 3 4; do"
             "    lockstep run --shuffle $seed \"$SAMPLE\" $part list || exit; "
             "  done >$part;"
             "  test \"$(head -4 $part)\" = \"$(tail -4 $part)\" || exit;"
             "  test $(sort -u $part | wc -l) -gt 2 || exit;"
             "done");
    expect_output(succeeds("head -1 blocks | fold -w1 | sort | tr -d '\\n'"), "abcdefgh");
    expect_output(fails("lockstep run --shuffle x true"), "*whole number*\"x\"*");
    expect_output(fails("lockstep run --shuffle"), "*--shuffle needs a seed*");
}

Test(orders, deterministic_runs_give_the_same_bits_on_any_number_of_threads)
{
    expect_output(
        succeeds("for threads in 1 2 4 4; do LOCKSTEP_THREADS=$threads "
                 "lockstep run --deterministic \"$SAMPLE\" sum bits; done | uniq | wc -l"),
        "1\n");
    expect_output(succeeds("lockstep run --deterministic \"$SAMPLE\" streams list"), "abcdef\n");
}
