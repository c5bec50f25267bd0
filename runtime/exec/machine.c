/* machine.c: see machine.h. */
#include "runtime/exec/machine.h"

#include <unistd.h>

#include <stddef.h>

#define ASSEMBLY_FUNCTION(name, code)                                                              \
    __asm__(".text\n.globl " #name "\n.hidden " #name "\n.type " #name ", %function\n" #name       \
            ":\n" code ".size " #name ", . - " #name "\n")

#ifdef __x86_64__

#include <xmmintrin.h>

enum { SAVED_REGISTERS = 6, DEVICE_MODE = 0x1f80, RAISED_FLAGS = 0x3f, INT3 = 0xcc };
enum { TRAP_FLAG = 0x100, FAULT_WAS_WRITE = 2 };

ASSEMBLY_FUNCTION(ls_switch_stacks,
                  "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
                  "mov %rsp, (%rdi)\n"
                  "mov %rsi, %rsp\n"
                  "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
                  "pop %rcx\n"
                  "jmp *%rcx\n" /* a return would be mispredicted every time */);

void *
ls_prepare_stack(char *top, void (*start)(void))
{
    void **words = (void **)top;
    words[-1] = NULL; /* where its return address would be */
    words[-2] = (void *)start;
    return (void *)(words - 2 - SAVED_REGISTERS);
}

uintptr_t
ls_instruction_address(const ucontext_t *context)
{
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
}

void
ls_redirect(ucontext_t *context, void (*function)(void), char *stack_top)
{
    context->uc_mcontext.gregs[REG_RSP] = (greg_t)(stack_top - sizeof(void *));
    context->uc_mcontext.gregs[REG_RIP] = (greg_t)function;
}

bool
ls_fault_was_write(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_ERR] & FAULT_WAS_WRITE;
}

void
ls_set_stepping(ucontext_t *context, bool steps)
{
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
    *flags = steps ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

uint64_t
ls_enter_device_arithmetic(void)
{
    unsigned state = _mm_getcsr();
    if ((state & ~(unsigned)RAISED_FLAGS) != DEVICE_MODE)
        _mm_setcsr(DEVICE_MODE);
    return state;
}

void
ls_leave_device_arithmetic(uint64_t callers_state)
{
    if (_mm_getcsr() != callers_state)
        _mm_setcsr((unsigned)callers_state);
}

bool
ls_is_breakpoint(const volatile void *instruction)
{
    return *(const volatile uint8_t *)instruction == INT3;
}

#else

#include <signal.h>

enum { SAVED_WORDS = 20, LINK_WORD = 11, WRITE_NOT_READ = 1 << 6 };

#define BRK_0 0xd4200000U

#define EACH_PAIR(op)                                                                              \
    op " x19, x20, [sp]; " op " x21, x22, [sp, #16]; " op " x23, x24, [sp, #32]\n" op              \
       " x25, x26, [sp, #48]; " op " x27, x28, [sp, #64]; " op " x29, x30, [sp, #80]\n" op         \
       " d8, d9, [sp, #96]; " op " d10, d11, [sp, #112]; " op " d12, d13, [sp, #128]\n" op         \
       " d14, d15, [sp, #144]\n"

ASSEMBLY_FUNCTION(
    ls_switch_stacks,
    "sub sp, sp, #160\n" EACH_PAIR("stp") "mov x2, sp; str x2, [x0]; mov sp, x1\n" EACH_PAIR(
        "ldp") "add sp, sp, #160; ret\n");

void *
ls_prepare_stack(char *top, void (*start)(void))
{
    void **words = (void **)top - SAVED_WORDS;
    words[LINK_WORD - 1] = NULL; /* the frame pointer */
    words[LINK_WORD] = (void *)start;
    return (void *)words;
}

uintptr_t
ls_instruction_address(const ucontext_t *context)
{
    return context->uc_mcontext.pc;
}

void
ls_redirect(ucontext_t *context, void (*function)(void), char *stack_top)
{
    context->uc_mcontext.sp = (uintptr_t)stack_top;
    context->uc_mcontext.pc = (uintptr_t)function;
}

/* A row of records follows the registers, and one of them is the fault's syndrome. */
bool
ls_fault_was_write(const ucontext_t *context)
{
    for (const unsigned char *at = context->uc_mcontext.__reserved;;) {
        const struct esr_context *record = (const struct esr_context *)at;
        if (record->head.magic == ESR_MAGIC)
            return record->esr & WRITE_NOT_READ;
        if (record->head.magic == 0)
            return false;
        at += record->head.size;
    }
}

void
ls_set_stepping(ucontext_t *context, bool steps)
{
    (void)context, (void)steps;
}

/* The control register goes in the upper half of the state, and the raised flags in the lower. */
uint64_t
ls_enter_device_arithmetic(void)
{
    uint64_t control, flags;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(control), "=r"(flags));
    if (control)
        __asm__ volatile("msr fpcr, xzr");
    return control << 32 | flags;
}

void
ls_leave_device_arithmetic(uint64_t callers_state)
{
    if (callers_state >> 32)
        __asm__ volatile("msr fpcr, %0" : : "r"(callers_state >> 32));
    __asm__ volatile("msr fpsr, %0" : : "r"(callers_state & UINT32_MAX));
}

bool
ls_is_breakpoint(const volatile void *instruction)
{
    return *(const volatile uint32_t *)instruction == BRK_0;
}

#endif

/* The C library may count the caches of all of a processor's dies together, or know of none. */
uint64_t
ls_last_cache_bytes(void)
{
    enum { USUAL = 32 << 20, MOST = 64 << 20 };
    static _Atomic long bytes;
    if (!bytes) {
        long told = sysconf(_SC_LEVEL3_CACHE_SIZE);
        bytes = told > 0 && told <= MOST ? told : USUAL;
    }
    return (uint64_t)bytes;
}
