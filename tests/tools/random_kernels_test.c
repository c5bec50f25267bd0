/* random_kernels_test.c: random-kernels notices each kind of failure. Its saved kernels can be
 * edited, which is a way to fail without a fault in the engine. */
#include "tests/tools/shell.h"

#define RANDOM_KERNELS "\"$BUILD/conformance/generator/random-kernels\" --engine vector "

static void
save_a_kernel(void)
{
    enter_scratch_folder();
    succeeds(RANDOM_KERNELS "--print --seed 7 --count 1 >saved.ll");
}

TestSuite(random_kernels, .init = save_a_kernel, .fini = leave_scratch_folder);

/* Puts instructions at the head of the saved kernel, and runs it. */
#define BEGINNING_WITH(instructions)                                                               \
    "sed '/^define amdgpu_kernel/a " instructions "' saved.ll >edited.ll && " RANDOM_KERNELS

Test(random_kernels, a_saved_kernel_agrees_with_its_saved_answer)
{
    expect_output(succeeds(RANDOM_KERNELS "saved.ll"), "; Kernels: 1. Failures: 0.\n");
}

Test(random_kernels, a_wrong_answer_fails)
{
    expect_output(
        fails(BEGINNING_WITH("store i32 1, ptr addrspace(1) %n0\\nbr label %b0") "edited.ll"),
        "; Seed 7 gives a wrong answer*a0\\[0\\] is * and should be *");
}

Test(random_kernels, a_trap_fails)
{
    expect_output(fails(BEGINNING_WITH("call void @llvm.trap()\\nbr label %b0") "edited.ll"),
                  "; Seed 7 gives an error*hipDeviceSynchronize returned*");
}

Test(random_kernels, a_hang_fails)
{
    expect_output(
        fails(BEGINNING_WITH("br label %spin\\nspin: br label %spin") "--timeout 1 edited.ll"),
        "; Seed 7 gives a hang*");
}

Test(random_kernels, another_kind_of_file_is_refused)
{
    expect_output(
        fails("sed 's/^; buffer 0 32/; buffer 0 3/' saved.ll >bad.ll && " RANDOM_KERNELS "bad.ll"),
        "*bad.ll: not a kernel*");
}
