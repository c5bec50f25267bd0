/* choices_test.c: the width, the schedule and the kinds of access that whole kernels get. */
#include "tests/passes/support.h"

static const char ROW_OF_MATRIX[] = "%row = mul nsw i32 %y, %n\n"
                                    "%i = add nsw i32 %row, %x\n"
                                    "%at = getelementptr float, ptr %p, i32 %i\n"
                                    "%old = load float, ptr %at\n"
                                    "%new = fmul float %old, %old\n"
                                    "store float %new, ptr %at\n"
                                    "ret void\n";

Test(choices, a_row_is_one_vector_access)
{
    struct ls_code_facts facts = compile(ROW_OF_MATRIX, 16, 16);
    cr_expect_eq(facts.width, 16);
    cr_expect(facts.sweeps);
    cr_expect(final_code_has("fmul <16 x float>"));
    cr_expect_not(final_code_has("llvm.masked"));
    cr_expect_not(final_code_has("load float"));
}

Test(choices, an_odd_row_is_padded_and_needs_no_gather)
{
    cr_expect(compile(ROW_OF_MATRIX, 14, 5).padded_rows);
    cr_expect_not(final_code_has("gather"));
}

Test(choices, lanes_that_interact_run_as_a_warp)
{
    struct ls_code_facts facts = compile("%c = icmp eq i32 %x, %n\n"
                                         "%votes = call i32 @llvm.amdgcn.ballot.i32(i1 %c)\n"
                                         "store i32 %votes, ptr %p\n"
                                         "ret void\n",
                                         256, 1);
    cr_expect_eq(facts.width, 32);
}

Test(choices, a_private_array_at_a_uniform_index_needs_no_gather)
{
    compile("%array = alloca [64 x i32], addrspace(5)\n"
            "%at = getelementptr i32, ptr addrspace(5) %array, i32 %n\n"
            "store i32 %x, ptr addrspace(5) %at\n"
            "%first = load i32, ptr addrspace(5) %array\n"
            "%out = getelementptr i32, ptr %p, i32 %x\n"
            "store i32 %first, ptr %out\n"
            "ret void\n",
            256, 1);
    cr_expect(final_code_has("load <16 x i32>"));
    cr_expect_not(final_code_has("llvm.masked"));
}

static struct ls_code_facts
compile_loop(const char *body)
{
    return compile(ls_format("br label %%loop\n"
                             "loop: %%i = phi i32 [0, %%entry], [%%next, %%loop]\n"
                             "  %s\n"
                             "  br i1 %%more, label %%loop, label %%end\n"
                             "end: ret void\n",
                             body),
                   256, 1);
}

Test(choices, barriers_in_a_uniform_loop_need_no_fibers)
{
    struct ls_code_facts facts =
        compile_loop("%at = getelementptr i32, ptr addrspace(3) @shared, i32 %x\n"
                     "%old = atomicrmw add ptr addrspace(3) %at, i32 %i monotonic\n"
                     "call void @llvm.amdgcn.s.barrier()\n"
                     "%next = add i32 %i, 1\n"
                     "%more = icmp slt i32 %next, %n");
    cr_expect_eq(facts.schedule, LS_SCHEDULE_LOOPS);
    cr_expect_not(final_code_has("atomicrmw"), "shared memory needs no hardware atomics");
}

Test(choices, a_loop_that_polls_runs_on_fibers)
{
    struct ls_code_facts facts = compile_loop("%next = load volatile i32, ptr %p\n"
                                              "%more = icmp eq i32 %next, 0");
    cr_expect_eq(facts.schedule, LS_SCHEDULE_FIBERS);
    cr_expect(facts.polls);
}

Test(choices, a_retried_swap_does_not_poll)
{
    struct ls_code_facts facts =
        compile_loop("%new = mul i32 %i, %x\n"
                     "%swap = cmpxchg ptr %p, i32 %i, i32 %new monotonic monotonic\n"
                     "%next = extractvalue {i32, i1} %swap, 0\n"
                     "%more = icmp ne i32 %next, %i");
    cr_expect_eq(facts.schedule, LS_SCHEDULE_LOOPS);
}

Test(choices, an_early_return_before_a_barrier_needs_no_fibers)
{
    struct ls_code_facts facts = compile("%leave = icmp sge i32 %x, %n\n"
                                         "br i1 %leave, label %end, label %stay\n"
                                         "stay: call void @llvm.amdgcn.s.barrier()\n"
                                         "  store i32 %x, ptr %p\n"
                                         "  br label %end\n"
                                         "end: ret void\n",
                                         256, 1);
    cr_expect_eq(facts.schedule, LS_SCHEDULE_LOOPS);
}

Test(choices, blocks_that_walk_down_columns_are_not_swept)
{
    cr_expect_not(compile("%row = mul nsw i32 %x, %n\n"
                          "%i = add nsw i32 %row, %y\n"
                          "%at = getelementptr i32, ptr %p, i32 %i\n"
                          "store i32 1, ptr %at\n"
                          "ret void\n",
                          16, 16)
                      .sweeps);
}

Test(choices, a_loop_of_gathers_runs_lane_by_lane)
{
    compile_loop("%a = getelementptr i32, ptr %p, i32 %i\n"
                 "%b = getelementptr i32, ptr %a, i32 %x\n"
                 "%link = load i32, ptr %b\n"
                 "%c = getelementptr i32, ptr %p, i32 %link\n"
                 "%item = load i32, ptr %c\n"
                 "%d = getelementptr i32, ptr %p, i32 %item\n"
                 "store i32 %i, ptr %d\n"
                 "%next = add i32 %i, %item\n"
                 "%more = icmp slt i32 %next, %n");
    cr_expect_not(final_code_has("gather"));
}

Test(choices, warps_wait_for_the_clock_side_by_side)
{
    struct ls_code_facts facts = compile_loop("%now = call i64 @llvm.readcyclecounter()\n"
                                              "%next = trunc i64 %now to i32\n"
                                              "%more = icmp ult i32 %next, %n");
    cr_expect(facts.polls);
}

Test(choices, a_loaded_bound_on_barriers_needs_no_fibers)
{
    struct ls_code_facts facts = compile_loop("call void @llvm.amdgcn.s.barrier()\n"
                                              "%bound = load i32, ptr %p\n"
                                              "%at = getelementptr i32, ptr %p, i32 %x\n"
                                              "store i32 %i, ptr %at\n"
                                              "%next = add i32 %i, 1\n"
                                              "%more = icmp slt i32 %next, %bound");
    cr_expect_eq(facts.schedule, LS_SCHEDULE_LOOPS);
}
