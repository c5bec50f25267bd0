/* profile_test.c: `lockstep profile`, against counts worked out by hand. */
#include "tests/tools/shell.h"

#include <stdio.h>

TestSuite(profile, .init = enter_scratch_folder, .fini = leave_scratch_folder);

/* Evaluates Python over the counts, in which k("NAME") is the kernel of that name. */
static const char *
counts(const char *expression)
{
    char command[1024];
    snprintf(command, sizeof command,
             "python3 -c 'import json; all = json.load(open(\"counts.json\"))\n"
             "k = lambda name: next(k for k in all[\"kernels\"] if name in k[\"name\"])\n"
             "cost = lambda name, kind: list(k(name)[kind].values())\n"
             "print(%s)'",
             expression);
    return succeeds(command);
}

static void
expect_cost(const char *kernel, const char *kind, int requests, int transactions, int fewest)
{
    char expression[128], expected[64];
    snprintf(expression, sizeof expression, "*cost(\"%s\", \"%s\")", kernel, kind);
    snprintf(expected, sizeof expected, "%d %d %d\n", requests, transactions, fewest);
    expect_output(counts(expression), expected);
}

/* Each kernel has 4,096 threads, which move 16 KiB each way. */
static void
expect_hand_counts(int warp_size, int transaction_bytes)
{
    int warps = 4096 / warp_size, pieces = 16384 / transaction_bytes;
    expect_cost("strided_copy<1>", "global_loads", warps, pieces, pieces);
    expect_cost("strided_copy<2>", "global_loads", warps, 2 * pieces, pieces);
    expect_cost("strided_copy<8>", "global_loads", warps, 8 * pieces, pieces);
    expect_cost("strided_copy<8>", "global_stores", warps, pieces, pieces);
    /* 32 lanes make a pass. Without padding, a column of the tile lies in one bank. */
    expect_cost("transpose<0>", "shared_stores", warps, 128, 128);
    expect_cost("transpose<0>", "shared_loads", warps, 32 * 128, 128);
    expect_cost("transpose<1>", "shared_loads", warps, 128, 128);
    expect_cost("transpose<1>", "global_stores", warps, pieces, pieces);
}

Test(profile, counts_as_by_hand_and_writes_every_form)
{
    const char *summary = succeeds("hipcc -O2 \"$PROGRAMS/profiled.hip\" &&"
                                   "lockstep profile --json counts.json ./a.out");
    expect_output(summary, "*transpose<0>*profiled.hip:26: bank conflicts take 32.0 times*"
                           "count_some(int?), on gfx1100, 3 launches\n"
                           "  occupancy      6%, limited by shared memory*"
                           "  atomics        96, 72 of them*"
                           "profiled.hip:33: only 25% of the lanes are active*");
    expect_hand_counts(32, 128);
    expect_output(counts("all[\"version\"], all[\"complete\"], k(\"transpose<0>\")[\"barriers\"]"),
                  "1 True 128\n");

    succeeds("grep -F 'transpose&#60;0&#62;' lockstep-profile.html &&"
             "grep -F '// &#60;script&#62;alert(&#34;&#38;amp;' lockstep-profile.html");
    fails("grep -e '<script' -e http: -e https: lockstep-profile.html");
    expect_output(succeeds("python3 -c 'import json\n"
                           "events = json.load(open(\"lockstep-trace.json\"))[\"traceEvents\"]\n"
                           "print(*(e[\"tid\"] for e in events if e[\"ph\"] == \"X\"))'"),
                  "1 1 1 1 1 1 1 2 2\n");

    /* Processes add up, and one that crashes loses nothing. */
    expect_output(succeeds("lockstep profile --json=counts.json sh -c './a.out; ./a.out crash';"
                           "echo $?"),
                  "*count_some(int?), on gfx1100, 6 launches*\n134\n");
    expect_cost("transpose<0>", "shared_loads", 2 * 128, 2 * 32 * 128, 2 * 128);
}

Test(profile, follows_the_device)
{
    succeeds("hipcc --offload-arch=gfx90a \"$PROGRAMS/profiled.hip\" &&"
             "lockstep profile --json counts.json ./a.out");
    expect_hand_counts(64, 64);
}

Test(profile, explains_wrong_use)
{
    expect_output(fails("lockstep profile"), "*needs a program*");
    expect_output(fails("lockstep profile --fast true"), "*no option --fast*");
    expect_output(fails("lockstep profile --html"), "*needs the name of a file*");
    expect_output(fails("lockstep profile --html missing/page.html touch ran"),
                  "*cannot write missing/page.html*");
    expect_output(succeeds("lockstep profile ./missing; echo $?; ls"), "*cannot run*\n127\n");
    expect_output(succeeds("lockstep profile true"), "*ran no kernel*");
}
