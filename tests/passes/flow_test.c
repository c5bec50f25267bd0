/* flow_test.c: the order of blocks, where lanes wait, and the cuts at barriers. */
#include "tests/passes/support.h"

static const char LOOP_WITH_EXITS[] = "br label %head\n"
                                      "head: %leave = icmp eq i32 %id, %n\n"
                                      "  br i1 %leave, label %left, label %body\n"
                                      "left: br label %end\n"
                                      "body: %bad = icmp eq i32 %id, 3\n"
                                      "  br i1 %bad, label %trap, label %latch\n"
                                      "trap: unreachable\n"
                                      "latch: br label %head\n"
                                      "end: ret void\n";

Test(flow, a_loop_stays_together_and_a_trap_runs_at_once)
{
    const struct ls_flow *flow = flow_of(LOOP_WITH_EXITS);
    const char *order[] = {"entry", "head", "body", "trap", "latch", "left", "end"};
    for (unsigned i = 0; i < LS_COUNT_OF(order); i++)
        cr_expect_eq(node_named(flow, order[i])->index, i, "%s", order[i]);
}

Test(flow, lanes_wait_at_the_exit_but_not_at_the_trap)
{
    const struct ls_flow *flow = flow_of(LOOP_WITH_EXITS);
    const struct ls_shapes *shapes = ls_analyze_shapes(flow, WIDTH);
    struct ls_list waiting = ls_waiting_at(shapes, node_named(flow, "latch"));
    cr_assert_eq(waiting.count, 1);
    cr_expect_eq(waiting.items[0], node_named(flow, "left"));
    cr_expect(ls_is_converged(shapes, node_named(flow, "left")));
}

static const struct ls_flow *
barrier_under(const char *operand)
{
    return flow_of(ls_format("%%go = icmp ult i32 %s, 5\n"
                             "br i1 %%go, label %%wait, label %%end\n"
                             "wait: call void @ls.barrier()\n"
                             "  br label %%end\n"
                             "end: ret void\n",
                             operand));
}

static bool
cut(const struct ls_flow *flow, struct ls_segments *segments)
{
    return ls_cut_segments(ls_analyze_block(flow, WIDTH, LS_NEW(struct ls_map, 1)), segments);
}

Test(segments, are_cut_at_a_barrier_and_where_they_would_overlap)
{
    const struct ls_flow *flow = barrier_under("%n");
    struct ls_segments segments;
    cr_assert(cut(flow, &segments));
    cr_expect(ls_is_cut(&segments, node_named(flow, "wait")));
    cr_expect(ls_is_cut(&segments, node_named(flow, "end")));
}

Test(segments, are_not_cut_at_a_barrier_that_only_some_chunks_reach)
{
    struct ls_segments segments;
    cr_expect_not(cut(barrier_under("%chunk"), &segments));
}
