/* tuning_test.c: the kernels that each optimisation is chosen for. Random kernels check that they
 * are right. */
#include "tests/passes/support.h"

/* For k below n, sum += p[first] * p[second]; `ending` then defines %more. */
static struct ls_code_facts
compile_product(const char *first, const char *second, const char *ending, uint32_t block_x,
                uint32_t block_y)
{
    return compile(
        ls_format("%%xn = mul nsw i32 %%x, %%n\n"
                  "%%yn = mul nsw i32 %%y, %%n\n"
                  "br label %%loop\n"
                  "loop: %%k = phi i32 [0, %%entry], [%%next, %%loop]\n"
                  "  %%sum = phi float [0.0, %%entry], [%%new, %%loop]\n"
                  "  %%kn = mul nsw i32 %%k, %%n\n"
                  "  %%i = add nsw i32 %s\n"
                  "  %%j = add nsw i32 %s\n"
                  "  %%at_i = getelementptr float, ptr %%p, i32 %%i\n"
                  "  %%at_j = getelementptr float, ptr %%p, i32 %%j\n"
                  "  %%a = load float, ptr %%at_i\n"
                  "  %%b = load float, ptr %%at_j\n"
                  "  %%new = call float @llvm.fma.f32(float %%a, float %%b, float %%sum)\n"
                  "  %%next = add nuw nsw i32 %%k, 1\n"
                  "  %%more = %s\n"
                  "  br i1 %%more, label %%loop, label %%end\n"
                  "end: %%place = add nsw i32 %%yn, %%x\n"
                  "  %%out = getelementptr float, ptr %%p, i32 %%place\n"
                  "  store float %%new, ptr %%out\n"
                  "  ret void\n",
                  first, second, ending),
        block_x, block_y);
}

static const char COUNTED[] = "icmp slt i32 %next, %n";

Test(tuning, the_rows_of_a_matrix_product_run_as_a_gang)
{
    cr_expect_eq(compile_product("%yn, %k", "%kn, %x", COUNTED, 16, 16).largest_gang, 4);
}

Test(tuning, a_loop_that_ends_on_data_has_no_gang)
{
    const char *ending = "fcmp olt float %new, 1.0";
    cr_expect_eq(compile_product("%yn, %k", "%kn, %x", ending, 16, 16).largest_gang, 0);
}

Test(tuning, threads_that_walk_along_rows_load_four_elements_at_once)
{
    compile_product("%xn, %k", "0, %k", COUNTED, 256, 1);
    cr_expect(final_code_has("load <4 x float>"));
}

Test(tuning, a_chunk_is_a_row_if_it_mostly_loads)
{
    cr_expect_eq(compile_product("%yn, %k", "%kn, %x", COUNTED, 8, 8).width, 8);
}

Test(tuning, a_chunk_spans_rows_if_it_mostly_computes)
{
    struct ls_code_facts facts = compile("%real = uitofp i32 %x to float\n"
                                         "br label %loop\n"
                                         "loop: %z = phi float [0.0, %entry], [%new, %loop]\n"
                                         "  %square = fmul float %z, %z\n"
                                         "  %new = fadd float %square, %real\n"
                                         "  %more = fcmp olt float %new, 4.0\n"
                                         "  br i1 %more, label %loop, label %end\n"
                                         "end: %out = getelementptr float, ptr %p, i32 %y\n"
                                         "  store float %new, ptr %out\n"
                                         "  ret void\n",
                                         8, 8);
    cr_expect_eq(facts.width, 16);
}

static struct ls_code_facts
compile_fill(const char *before, uint32_t block_x, uint32_t block_y)
{
    return compile(ls_format("%%block = call i32 @llvm.amdgcn.workgroup.id.x()\n"
                             "%%start = shl nsw i32 %%block, 8\n"
                             "%%i = add nsw i32 %%start, %%x\n"
                             "%%at = getelementptr i32, ptr %%p, i32 %%i\n"
                             "%s\n"
                             "store i32 %%value, ptr %%at\n"
                             "ret void\n",
                             before),
                   block_x, block_y);
}

Test(tuning, an_array_that_is_only_written_may_be_streamed)
{
    cr_expect_eq(compile_fill("%value = add i32 %i, %n", 256, 1).streamed_bytes, 4);
    cr_expect(final_code_has("!nontemporal"));
}

Test(tuning, an_array_that_is_read_too_is_not_streamed)
{
    cr_expect_eq(
        compile_fill("%old = load i32, ptr %at\n%value = add i32 %old, 1", 256, 1).streamed_bytes,
        0);
}

Test(tuning, a_kernel_that_may_signal_streams_nothing)
{
    cr_expect_eq(compile_fill("fence seq_cst\n%value = add i32 %i, %n", 256, 1).streamed_bytes, 0);
}

static const char AFTER_BARRIER[] = "call void @llvm.amdgcn.s.barrier()\n%value = add i32 %i, %y";

Test(tuning, a_tile_asks_for_the_next_blocks_memory)
{
    compile_fill(AFTER_BARRIER, 16, 16);
    cr_expect(final_code_has("call void @llvm.prefetch"));
}

Test(tuning, a_row_leaves_that_to_the_processor)
{
    compile_fill(AFTER_BARRIER, 256, 1);
    cr_expect_not(final_code_has("call void @llvm.prefetch"));
}

Test(tuning, the_bytes_of_a_pixel_are_one_word)
{
    compile("%red = getelementptr [4 x i8], ptr %p, i32 %x\n"
            "%green = getelementptr i8, ptr %red, i32 1\n"
            "%blue = getelementptr i8, ptr %red, i32 2\n"
            "%alpha = getelementptr i8, ptr %red, i32 3\n"
            "%byte = trunc i32 %x to i8\n"
            "store i8 %byte, ptr %red\n"
            "store i8 1, ptr %green\n"
            "store i8 %byte, ptr %blue\n"
            "store i8 -1, ptr %alpha\n"
            "ret void\n",
            256, 1);
    cr_expect(final_code_has("store <16 x i32>"));
    cr_expect_not(final_code_has("store i8"));
}
