/* machine.h: all that running kernels needs to know of the processor: x86-64 or AArch64. */
#ifndef LS_MACHINE_H
#define LS_MACHINE_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

#if defined(__x86_64__)
#define LS_END_OF_BACKTRACE __asm__(".cfi_undefined rip")
#define LS_CAN_STEP true
#define ls_relax() __builtin_ia32_pause()
#define ls_finish_streaming() __builtin_ia32_sfence()
#elif defined(__aarch64__)
#define LS_END_OF_BACKTRACE __asm__(".cfi_undefined x30")
#define LS_CAN_STEP false
#define ls_relax() __asm__ volatile("yield")
#define ls_finish_streaming() __asm__ volatile("dmb ish" ::: "memory")
#else
#error "Lockstep runs on x86-64 and AArch64"
#endif

/* swapcontext would make a system call, for the signal mask. */
__attribute__((visibility("hidden"))) void ls_switch_stacks(void **save, void *load);

/* What to load, to call `start` on the stack below `top`. That is aligned to 16 bytes. */
void *ls_prepare_stack(char *top, void (*start)(void));

/* Where a signal came, and a way to make its handler return into a call of `function`. */
uintptr_t ls_instruction_address(const ucontext_t *context);
void ls_redirect(ucontext_t *context, void (*function)(void), char *stack_top);

/* Whether the access that raised SIGSEGV was a write; false if the system does not say. */
bool ls_fault_was_write(const ucontext_t *context);

/* Whether the code that a handler returns to raises SIGTRAP after each instruction. Without
 * LS_CAN_STEP, only a debugger may ask for that, and this does nothing. */
void ls_set_stepping(ucontext_t *context, bool steps);

/* Round to nearest, keep subnormals, raise nothing: the caller may have chosen otherwise. */
uint64_t ls_enter_device_arithmetic(void);
void ls_leave_device_arithmetic(uint64_t callers_state);

/* A guess at the size of the largest cache that a core can use. */
uint64_t ls_last_cache_bytes(void);

bool ls_is_breakpoint(const volatile void *instruction);

#endif
