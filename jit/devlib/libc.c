/* libc.c: printf, assert, abort and the device heap, which are all services of the host. */
#include "jit/devlib/devlib.h"

enum { WORDS_PER_CALL = 7 };

static uint64_t finish_if(uint32_t is_last, uint64_t message)
{
    return is_last ? ls_service(LS_SERVICE_PRINTF_END, message, 0, 0, 0) : message;
}

/* Clang turns printf into one call of begin and a series of appends. The last gives its result. */
uint64_t __ockl_printf_begin(UNUSED uint64_t version)
{
    return ls_service(LS_SERVICE_PRINTF_BEGIN, false, 0, 0, 0);
}

uint64_t __ockl_fprintf_stdout_begin(void) { return __ockl_printf_begin(0); }
uint64_t __ockl_fprintf_stderr_begin(void)
{
    return ls_service(LS_SERVICE_PRINTF_BEGIN, true, 0, 0, 0);
}

#define APPEND(family)                                                                             \
    uint64_t __ockl_##family##_append_args(uint64_t message, uint32_t count, uint64_t a,           \
                                           uint64_t b, uint64_t c, uint64_t d, uint64_t e,         \
                                           uint64_t f, uint64_t g, uint32_t is_last)               \
    {                                                                                              \
        const uint64_t words[WORDS_PER_CALL] = {a, b, c, d, e, f, g};                              \
        for_unrolled (uint32_t i = 0; i < WORDS_PER_CALL; i++)                                     \
            if (i < count)                                                                         \
                ls_service(LS_SERVICE_PRINTF_WORD, message, words[i], 0, 0);                       \
        return finish_if(is_last, message);                                                        \
    }                                                                                              \
    uint64_t __ockl_##family##_append_string_n(uint64_t message, const char *text,                 \
                                               UNUSED uint64_t length, uint32_t is_last)           \
    {                                                                                              \
        ls_service(LS_SERVICE_PRINTF_STRING, message, (uintptr_t)text, 0, 0);                      \
        return finish_if(is_last, message);                                                        \
    }

APPEND(printf)
APPEND(fprintf)

static void trap(const char *reason) { ls_service(LS_SERVICE_TRAP, (uintptr_t)reason, 0, 0, 0); }

void __assert_fail(const char *expression, const char *file, uint32_t line, const char *function)
{
    ls_service(LS_SERVICE_ASSERT, (uintptr_t)expression, (uintptr_t)file, line,
               (uintptr_t)function);
}

void abort(void) { trap("abort was called"); }
void __cxa_pure_virtual(void) { trap("a pure virtual function was called"); }
void __cxa_deleted_virtual(void) { trap("a deleted virtual function was called"); }
void LLVM(debugtrap)(void) { trap("a debug trap was reached"); }

uint64_t __ockl_dm_alloc(uint64_t bytes) { return ls_service(LS_SERVICE_MALLOC, bytes, 0, 0, 0); }

void __ockl_dm_dealloc(uint64_t address)
{
    if (address)
        ls_service(LS_SERVICE_FREE, address, 0, 0, 0);
}

void *malloc(size_t bytes) { return (void *)__ockl_dm_alloc(bytes); }
void free(void *pointer) { __ockl_dm_dealloc((uintptr_t)pointer); }

/* Clang 19 makes calls of these from their builtins. An infinity has no fraction. */
double modf(double x, double *whole)
{
    *whole = __builtin_trunc(x);
    return __builtin_copysign(x == *whole ? 0 : x - *whole, x);
}

float modff(float x, float *whole)
{
    *whole = __builtin_truncf(x);
    return __builtin_copysignf(x == *whole ? 0 : x - *whole, x);
}
