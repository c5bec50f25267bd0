/* shapes_test.c: what the analysis must know, and what it must not claim. */
#include "tests/passes/support.h"

static const struct ls_shapes *shapes;

static void
analyze(const char *body)
{
    shapes = ls_analyze_shapes(flow_of(body), WIDTH);
}

/* `last` is the last lane's offset. */
static void
expect(const char *name, enum ls_shape_kind kind, int64_t last)
{
    struct ls_shape shape = ls_shape_of(shapes, value_named(shapes->flow, name));
    cr_expect_eq(shape.kind, kind, "%s has kind %d", name, shape.kind);
    cr_expect_eq(ls_offset(shape.offsets, WIDTH - 1), last, "%s", name);
}

Test(shapes, follow_linear_arithmetic)
{
    analyze("%moved = add i32 %id, %n\n"
            "%scaled = shl i32 %moved, 2\n"
            "%mirrored = sub i32 %n, %scaled\n"
            "%cancelled = sub i32 %moved, %id\n"
            "%product = mul i32 %id, %n\n"
            "ret void\n");
    expect("moved", LS_AFFINE, 15);
    expect("scaled", LS_AFFINE, 60);
    expect("mirrored", LS_AFFINE, -60);
    expect("cancelled", LS_UNIFORM, 0);
    expect("product", LS_VARYING, 0);
}

Test(shapes, split_bits_only_where_no_carry_can_pass)
{
    analyze("%warp = lshr i32 %id, 5\n"
            "%quad = udiv i32 %id, 4\n"
            "%row = udiv i32 %id, 48\n"
            "%partner = xor i32 %id, 1\n"
            "%below = icmp ult i32 %id, 32\n"
            "%unaligned = icmp ult i32 %id, 40\n"
            "%next = add i32 %id, 1\n"
            "%next_warp = lshr i32 %next, 5\n"
            "ret void\n");
    expect("warp", LS_UNIFORM, 0);
    expect("quad", LS_AFFINE, 3);
    expect("row", LS_UNIFORM, 0);
    expect("partner", LS_AFFINE, 14);
    expect("below", LS_UNIFORM, 0);
    expect("unaligned", LS_VARYING, 0);
    expect("next_warp", LS_VARYING, 0);
}

Test(shapes, an_extension_is_guarded_unless_it_is_proved)
{
    analyze("%aligned = zext i32 %id to i64\n"
            "%moved = add i32 %id, %n\n"
            "%unknown = zext i32 %moved to i64\n"
            "%address = getelementptr [4 x i8], ptr %p, i64 %unknown\n"
            "%positive = zext nneg i32 %moved to i64\n"
            "ret void\n");
    expect("aligned", LS_AFFINE, 15);
    expect("address", LS_WRAPPED, 60);
    expect("positive", LS_AFFINE, 15);
}

Test(shapes, a_counter_is_uniform_in_a_divergent_loop_and_varying_after_it)
{
    analyze("br label %loop\n"
            "loop: %i = phi i32 [0, %entry], [%next, %loop]\n"
            "  %next = add i32 %i, 1\n"
            "  %more = icmp ult i32 %next, %id\n"
            "  br i1 %more, label %loop, label %after\n"
            "after: %last = phi i32 [%i, %loop]\n"
            "  ret void\n");
    expect("i", LS_UNIFORM, 0);
    expect("last", LS_VARYING, 0);
}

Test(shapes, a_uniform_branch_stays_uniform_inside_a_divergent_one)
{
    analyze("%some = icmp ult i32 %id, %n\n"
            "br i1 %some, label %inside, label %end\n"
            "inside: %all = icmp eq i32 %n, 7\n"
            "  br i1 %all, label %then, label %join\n"
            "then: br label %join\n"
            "join: %inner = phi i32 [1, %inside], [2, %then]\n"
            "  br label %end\n"
            "end: %outer = phi i32 [0, %entry], [%inner, %join]\n"
            "  ret void\n");
    expect("inner", LS_UNIFORM, 0);
    expect("outer", LS_VARYING, 0);
}
