/* texts_test.c: files and settings as other systems and other hands write them, and past their
 * limits. */
#include "tests/tools/shell.h"

TestSuite(texts, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define STORED "\"$PROGRAMS\"/../../compatibility/stored/"
#define AS_ON_WINDOWS "sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' "

Test(texts, reports_and_expectations_read_alike_from_windows)
{
    succeeds(AS_ON_WINDOWS STORED
             "report-1.txt >größe.txt;" AS_ON_WINDOWS STORED
             "report-1.json >b.json; printf 'Lockstep-Expectations 1\\nX/* why\\n' |" AS_ON_WINDOWS
             ">known");
    expect_output(succeeds("lockstep parity --expect known größe.txt " STORED "report-1.txt"),
                  "*no longer differs: X/[*]\n*(100.00%)*");
    expect_output(succeeds("lockstep parity b.json " STORED "report-1.json"), "*(100.00%)*");
}

Test(texts, suppressions_may_have_any_case_and_name_what_they_cannot_be)
{
    succeeds(
        "printf 'LOCKSTEP-SUPPRESSIONS 1\\nLeak Function=größe LINE=3\\n' >plain;" AS_ON_WINDOWS
        "plain >windows; iconv -f UTF-8 -t UTF-16 plain >wide; cp plain long; seq -s , 9999 "
        ">>long");
    succeeds("lockstep check --suppressions windows true");
    expect_output(fails("lockstep check --suppressions wide true"), "*wide: *UTF-16*as UTF-8\n");
    expect_output(fails("lockstep check --suppressions long true"), "*long:3: *limit of 16384*");
    expect_output(fails("yes | lockstep check --suppressions /dev/stdin true"), "*256 MiB\n*");
}

Test(texts, a_response_file_may_have_a_mark)
{
    succeeds("printf -- '-E\\n-DNAME=größe\\nin.c\\n' |" AS_ON_WINDOWS ">words; echo NAME >in.c");
    expect_output(succeeds("hipcc -x c @words"), "*\ngröße\n");
}

Test(texts, devices_may_have_any_case_but_need_commas)
{
    expect_output(
        succeeds("LOCKSTEP_DEVICES=\"GFX90A, gfx942$(printf '\\r')\" rocm_agent_enumerator"),
        "*gfx90a\ngfx942\n");
    expect_output(fails("LOCKSTEP_DEVICES='gfx90a gfx942' rocm_agent_enumerator"),
                  "*put a comma before \"gfx942\"\n");
}
