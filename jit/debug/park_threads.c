/* park_threads.c: makes every thread of a block something that the debugger can look at.
 *
 * Threads stop once they have their arguments, and again before they return, so all of them have
 * frames for as long as the block runs. A thread that has a carrier (runtime/exec/carriers.c) goes
 * to sleep in the kernel's own code: its innermost frame is then the user's, at the right line. */
#include "jit/debug/debug.h"

#include <string.h>
#include <sys/syscall.h>

#include <linux/futex.h>

void
ls_hold_threads(struct ls_kernel *kernel)
{
    LLVMValueRef first = ls_first_instruction(kernel->function);
    while (!LLVMInstructionGetDebugLoc(first) && !LLVMIsATerminatorInst(first))
        first = LLVMGetNextInstruction(first);
    ls_build_before(first);
    LLVMSetCurrentDebugLocation2(LS_B, NULL);
    ls_build_primitive(LS_YIELD, NULL);

    ls_each_instruction (instruction, kernel->function)
        if (LLVMIsAReturnInst(instruction)) {
            ls_build_before(instruction);
            ls_build_wait(ls_build_primitive(LS_FRAME, NULL), LS_WAIT_EXIT);
        }
}

/* Unless `turn` is NULL: gives the turn to the scheduler, and sleeps until it is given back. */
static void
build_sleep(LLVMValueRef turn)
{
#ifdef __x86_64__
    const char *code = "testq %%rdi, %%rdi; jz 2f; movl $$%1$d, (%%rdi)\n"
                       "movl $$%2$d, %%eax; movl $$%3$d, %%esi; movl $$1, %%edx; syscall\n"
                       "1: movl $$%2$d, %%eax; movl $$%4$d, %%esi; movl $$%1$d, %%edx\n"
                       "xorl %%r10d, %%r10d; syscall; cmpl %%edx, (%%rdi); je 1b\n"
                       "2:";
    const char *operands = "{rdi},~{rax},~{rcx},~{rdx},~{rsi},~{r10},~{r11},~{flags},~{memory}";
#else
    const char *code = "cbz x9, 2f; mov w2, #%1$d; stlr w2, [x9]\n"
                       "mov x8, #%2$d; mov x0, x9; mov w1, #%3$d; mov w2, #1; svc #0\n"
                       "1: mov x0, x9; mov w1, #%4$d; mov w2, #%1$d; mov x3, #0; svc #0\n"
                       "ldar w0, [x9]; cmp w0, w2; b.eq 1b\n"
                       "2:";
    const char *operands = "{x9},~{x0},~{x1},~{x2},~{x3},~{x8},~{cc},~{memory}";
#endif
    const char *text =
        ls_format(code, LS_TURN_OF_SCHEDULER, SYS_futex, FUTEX_WAKE_PRIVATE, FUTEX_WAIT_PRIVATE);
    LLVMTypeRef type = LLVMFunctionType(ls_ir.none, &ls_ir.pointer, 1, false);
    LLVMBuildCall2(LS_B, type,
                   LLVMGetInlineAsm(type, text, strlen(text), operands, strlen(operands), true,
                                    false, LLVMInlineAsmDialectATT, false),
                   &turn, 1, "");
}

/* Of the frame's two functions, only `wait` gives nothing back. */
static bool
is_suspension(LLVMValueRef call)
{
    int64_t kind;
    return LLVMIsACallInst(call) && LLVMIsALoadInst(LLVMGetCalledValue(call)) &&
           LLVMTypeOf(call) == ls_ir.none && ls_constant_value(LLVMGetOperand(call, 1), &kind) &&
           kind != LS_WAIT_CALL && kind != LS_WAIT_RETURN;
}

void
ls_park_threads(struct ls_kernel *kernel)
{
    (void)kernel;
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef call; (call = ls_list_pop(&all));) {
        if (!is_suspension(call))
            continue;
        LLVMValueRef frame = LLVMGetOperand(call, 0);
        ls_build_before(LLVMGetNextInstruction(call));
        LLVMSetCurrentDebugLocation2(LS_B, LLVMInstructionGetDebugLoc(call));
        build_sleep(ls_build_frame_load(frame, LS_IN_FRAME(turn), ls_ir.pointer));
        ls_build_wait(frame, LS_WAIT_WOKEN);
    }
}
