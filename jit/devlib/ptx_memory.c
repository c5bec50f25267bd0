/* ptx_memory.c: PTX's copies and atomics of halves, and what nvcc's code calls by name. */
#include "jit/devlib/ptx.h"

/* Of `size` bytes, those beyond `wanted` are zeros and are not read. */
void PTX(copy)(uint32_t *to, const uint32_t *from, uint32_t size, uint32_t wanted)
{
    uint32_t words[4] = {0};
    if (wanted >= size) {
        for_unrolled (uint32_t i = 0; i < 4; i++)
            if (4 * i < size)
                words[i] = from[i];
    }
    for_unrolled (uint32_t i = 0; i < 4; i++)
        if (4 * i < size)
            to[i] = words[i];
    for_rolled (uint32_t i = 0; i < (wanted < size ? wanted : 0); i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
}

HELPER uint16_t add_half(uint16_t a, uint16_t b, bool is_bfloat)
{
    float sum = from_half(a, is_bfloat) + from_half(b, is_bfloat);
    return is_bfloat ? PTX(to_bfloat)(sum) : PTX(to_half)(sum);
}

#define ATOMIC_ADD(name, T, sum)                                                                   \
    T PTX(atomic_add_##name)(T * address, T x, bool is_bfloat)                                     \
    {                                                                                              \
        T old = __atomic_load_n(address, __ATOMIC_RELAXED);                                        \
        while (!__atomic_compare_exchange_n(address, &old, sum, false, __ATOMIC_SEQ_CST,           \
                                            __ATOMIC_RELAXED))                                     \
            continue;                                                                              \
        return old;                                                                                \
    }

ATOMIC_ADD(half, uint16_t, add_half(old, x, is_bfloat))
ATOMIC_ADD(pair, uint32_t,
           add_half(old, x, is_bfloat) | (uint32_t)add_half(old >> 16, x >> 16, is_bfloat) << 16)

static SHARED uint64_t reserved[128] __attribute__((loader_uninitialized));

uint32_t PTX(reserved_offset)(bool of_end)
{
    return (uint32_t)(uintptr_t)reserved + of_end * sizeof reserved;
}

void PTX(check_surface)(const void *address)
{
    if (!address)
        ls_service(LS_SERVICE_TRAP, (uintptr_t)"a surface was accessed outside its bounds", 0, 0,
                   0);
}

int32_t vprintf(const char *format, const void *arguments)
{
    uint64_t message = ls_service(LS_SERVICE_PRINTF_BEGIN, false, 0, 0, 0);
    ls_service(LS_SERVICE_PRINTF_STRING, message, (uintptr_t)format, 0, 0);
    ls_service(LS_SERVICE_PRINTF_PACKED, message, (uintptr_t)arguments, 0, 0);
    return (int32_t)ls_service(LS_SERVICE_PRINTF_END, message, 0, 0, 0);
}

void __assertfail(const char *expression, const char *file, uint32_t line, const char *function,
                  UNUSED size_t character_size)
{
    ls_service(LS_SERVICE_ASSERT, (uintptr_t)expression, (uintptr_t)file, line,
               (uintptr_t)function);
}

/* The handle of a graph's condition is the address of its word. */
void cudaGraphSetConditional(uint64_t handle, uint32_t value)
{
    __atomic_store_n((uint32_t *)handle, value, __ATOMIC_RELAXED);
}
