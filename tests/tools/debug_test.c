/* debug_test.c: `lockstep debug`, driven by scripts of gdb commands. */
#include "tests/tools/shell.h"

#include <stdio.h>

TestSuite(debug, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static void
build(const char *flags)
{
    char command[256];
    snprintf(command, sizeof command, "cp \"$PROGRAMS/debugged.hip\" . && hipcc %s debugged.hip",
             flags);
    succeeds(command);
}

/* In the script, @TEXT@ stands for the line whose comment is TEXT. */
static const char *
debug(const char *arguments, const char *script)
{
    FILE *file = fopen("script", "w");
    cr_assert(file && fputs(script, file) >= 0 && fclose(file) == 0);
    char command[512];
    snprintf(command, sizeof command,
             "awk -F@ 'NR == FNR { if (sub(/.*\\/\\/ /, \"\")) line[$0] = FNR; next }"
             "         { print $1 (NF > 1 ? \"debugged.hip:\" line[$2] $3 : \"\") }'"
             "    debugged.hip script >commands &&"
             "lockstep debug -batch -nx -x commands -- ./a.out %s",
             arguments);
    return succeeds(command);
}

Test(debug, stops_in_a_chosen_thread_and_prints_its_variables)
{
    build("-O2 -g");
    expect_output(debug("", "break @after the barrier@ if threadIdx.x == 5 && blockIdx.x == 1\n"
                            "continue\n"
                            "print own\n print place\n print tile[58]\n print spare[3]\n"
                            "print scale\n print blockDim\n"
                            "next\n print mirrored\n"
                            "delete\n continue\n"),
                  "*block (1,0,0), thread (5,0,0)*"
                  "$1 = 5\n$2 = 69\n$3 = 1220\n$4 = 3.5\n"
                  "$5 = {factor = 10, offset = 0.5}\n$6 = {x = 16, y = 4, z = 1}\n*"
                  "$7 = 1220\n*hipSuccess, data?69? is 8544*");

    /* The second thread goes on from the barrier, where it has been waiting. */
    expect_output(debug("", "tbreak @after the barrier@ if threadIdx.x == 5 && blockIdx.x == 1\n"
                            "continue\n gpu threads\n"
                            "gpu thread 3,2\n print own\n"
                            "next 4\n step\n print which\n finish\n"),
                  "*Block (1,0,0)\n"
                  "  (0,0,0) to (4,0,0) *\n"
                  "[*] (5,0,0) *\n"
                  "  (6,0,0) to (15,3,0) *\n"
                  "?block (1,0,0), thread (3,2,0)*the barrier\n$1 = 35\n*"
                  "weigh (value=920, which=2)*$2 = 2\n*Value returned is $3 = 6440\n");

    expect_output(debug("", "tbreak @the call@ if place == 69\n continue\n"
                            "set variable mirrored = 1\n continue\n"),
                  "*data?69? is 11*");
    expect_output(debug("", "tbreak @in the inlined callee@ if threadIdx.x == 9\n continue\n"
                            "print index\n print weights\n backtrace\n"),
                  "*$1 = 0\n$2 = {5, 6, 7}\n#0  weight_of*#1  *weigh*#2  *reverse*");
    expect_output(debug("", "tbreak @the early return@\n continue\n"
                            "gpu thread 0\n print mirrored\n"),
                  "*the early return\n*thread (12,3,0)*the end\n$1 = 630\n");
}

Test(debug, has_lines_indices_and_shared_memory_without_g)
{
    build("-O2 --offload-arch=gfx90a");
    expect_output(debug("", "break @after the barrier@ if threadIdx.y == 2\n"
                            "run\n print threadIdx\n print tile[7]\n"),
                  "*$1 = {x = 0, y = 2, z = 0}\n$2 = 70\n");
}

Test(debug, follows_musa_and_cuda_programs)
{
    static const char script[] = "tbreak @after the barrier@ if threadIdx.x == 5\n continue\n"
                                 "print ((int *)tile)[58]\n gpu threads\n continue\n";
    succeeds("sed 's/#include <hip.*//; s/hip\\([A-Z]\\)/musa\\1/g' \"$PROGRAMS/debugged.hip\""
             "    >debugged.hip && mcc -g -x musa debugged.hip");
    expect_output(debug("", script), "*$1 = 580\n*[*] (5,0,0) *musaSuccess, data?69? is 8544*");
    succeeds("sed -i s/musa/cuda/g debugged.hip && lockstep cc -x cu debugged.hip");
    expect_output(debug("", script), "*$1 = 580\n*[*] (5,0,0) *cudaSuccess, data?69? is 8544*");
}

Test(debug, stops_where_a_kernel_fails_and_then_reports_it)
{
    build("-O0 -g -fgpu-rdc");
    expect_output(debug("wild", "continue\n print pointers[threadIdx.x]\n continue\n"),
                  "*SIGSEGV*the wild access\n*thread (6,0,0)*$1 = (const int *) 0x0\n*"
                  "error: 4-byte read*hipErrorIllegalAddress*");
    expect_output(debug("assert", "break @the store@ if own < 0\n continue\n print place\n"
                                  "gpu thread 7\n print place\n continue\n"),
                  "*kernel has failed here*$1 = 70\n*$2 = 71\n*"
                  "error: assertion*thread (6,0,0)*hipErrorAssert*");
}

Test(debug, explains_wrong_use)
{
    expect_output(fails("lockstep debug"), "*needs a program*");
    expect_output(fails("lockstep debug -batch ./app"), "*end with --*");
    expect_output(fails("lockstep debug -batch -nx -ex 'gpu threads' -- true"),
                  "*not in a kernel*");
}
