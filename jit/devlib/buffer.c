/* buffer.c: memory access through a buffer descriptor, which checks its bounds: a load outside them
 * gives 0, and a store or an atomic there does nothing. Also the loads that go straight to shared
 * memory. Only raw buffers are here, which have no stride and no format.
 *
 * A descriptor comes as four words, or as a 128-bit pointer in the raw.ptr intrinsics. */
#include "jit/devlib/devlib.h"

typedef VECTOR(uint32_t, 4) descriptor;
typedef unsigned __int128 resource;

resource AMDGCN(make_buffer_rsrc_p8_p0)(void *base, uint16_t stride, uint64_t bytes, uint32_t flags)
{
    uint64_t address = (uintptr_t)base;
    descriptor words = {(uint32_t)address, (address >> 32 & 0xffff) | (uint32_t)stride << 16,
                        (uint32_t)bytes, flags};
    return AS(resource, words);
}

resource AMDGCN(make_buffer_rsrc_p8_p1)(GLOBAL void *base, uint16_t stride, uint64_t bytes,
                                        uint32_t flags)
{
    return AMDGCN(make_buffer_rsrc_p8_p0)((void *)base, stride, bytes, flags);
}

/* LLVM 19's forms of the same. */
resource AMDGCN(make_buffer_rsrc_p0)(void *base, uint16_t stride, uint32_t bytes, uint32_t flags)
{
    return AMDGCN(make_buffer_rsrc_p8_p0)(base, stride, bytes, flags);
}

resource AMDGCN(make_buffer_rsrc_p1)(GLOBAL void *base, uint16_t stride, uint32_t bytes,
                                     uint32_t flags)
{
    return AMDGCN(make_buffer_rsrc_p8_p0)((void *)base, stride, bytes, flags);
}

/* The `offset` may differ between lanes. The `common` offset may not, and is not checked. */
HELPER bool within(descriptor buffer, uint32_t offset, uint32_t bytes)
{
    return (uint64_t)offset + bytes <= buffer[2];
}

HELPER GLOBAL char *address(descriptor buffer, uint32_t offset, uint32_t common)
{
    return (GLOBAL char *)join_words(buffer[1] & 0xffff, buffer[0]) + common + offset;
}

/* Each word of a wide access is checked on its own. */
#define ACCESS(family, Buffer, suffix, T, Word, count)                                             \
    T AMDGCN(family##_load_##suffix)(Buffer from, uint32_t offset, uint32_t common,                \
                                     UNUSED uint32_t caching)                                      \
    {                                                                                              \
        VECTOR(Word, count) words = 0;                                                             \
        for_unrolled (uint32_t i = 0; i < (count); i++) {                                          \
            if (within(AS(descriptor, from), offset, (i + 1) * sizeof(Word)))                      \
                words[i] = ((GLOBAL Word *)address(AS(descriptor, from), offset, common))[i];      \
        }                                                                                          \
        return AS(T, words);                                                                       \
    }                                                                                              \
    void AMDGCN(family##_store_##suffix)(T value, Buffer to, uint32_t offset, uint32_t common,     \
                                         UNUSED uint32_t caching)                                  \
    {                                                                                              \
        for_unrolled (uint32_t i = 0; i < (count); i++) {                                          \
            if (within(AS(descriptor, to), offset, (i + 1) * sizeof(Word)))                        \
                ((GLOBAL Word *)address(AS(descriptor, to), offset, common))[i] =                  \
                    AS(VECTOR(Word, count), value)[i];                                             \
        }                                                                                          \
    }

#define ATOMIC(family, Buffer, name, T, operation)                                                 \
    T AMDGCN(family##_atomic_##name)(T value, Buffer at, uint32_t offset, uint32_t common,         \
                                     UNUSED uint32_t caching)                                      \
    {                                                                                              \
        if (!within(AS(descriptor, at), offset, sizeof(T)))                                        \
            return 0;                                                                              \
        return __scoped_atomic_##operation(                                                        \
            (GLOBAL T *)address(AS(descriptor, at), offset, common), value, __ATOMIC_RELAXED,      \
            __MEMORY_SCOPE_DEVICE);                                                                \
    }

#define BOTH(DEFINE, ...)                                                                          \
    DEFINE(raw_buffer, descriptor, __VA_ARGS__)                                                    \
    DEFINE(raw_ptr_buffer, resource, __VA_ARGS__)

#define WIDE(suffix, T, count)                                                                     \
    typedef VECTOR(T, count) vector##count##suffix;                                                \
    BOTH(ACCESS, v##count##suffix, vector##count##suffix, uint32_t, (count) * sizeof(T) / 4)

BOTH(ACCESS, i8, uint8_t, uint8_t, 1)
BOTH(ACCESS, i16, uint16_t, uint16_t, 1)
BOTH(ACCESS, f16, half, uint16_t, 1)
BOTH(ACCESS, i32, uint32_t, uint32_t, 1)
BOTH(ACCESS, f32, float, uint32_t, 1)
BOTH(ACCESS, i64, uint64_t, uint32_t, 2)
BOTH(ACCESS, f64, double, uint32_t, 2)
WIDE(i8, uint8_t, 4)
WIDE(i16, uint16_t, 2)
WIDE(i16, uint16_t, 4)
WIDE(i16, uint16_t, 8)
WIDE(f16, half, 2)
WIDE(f16, half, 4)
WIDE(f16, half, 8)
WIDE(i32, uint32_t, 2)
WIDE(i32, uint32_t, 3)
WIDE(i32, uint32_t, 4)
WIDE(f32, float, 2)
WIDE(f32, float, 3)
WIDE(f32, float, 4)

BOTH(ATOMIC, add_i32, uint32_t, fetch_add)
BOTH(ATOMIC, sub_i32, uint32_t, fetch_sub)
BOTH(ATOMIC, and_i32, uint32_t, fetch_and)
BOTH(ATOMIC, or_i32, uint32_t, fetch_or)
BOTH(ATOMIC, xor_i32, uint32_t, fetch_xor)
BOTH(ATOMIC, smin_i32, int32_t, fetch_min)
BOTH(ATOMIC, smax_i32, int32_t, fetch_max)
BOTH(ATOMIC, umin_i32, uint32_t, fetch_min)
BOTH(ATOMIC, umax_i32, uint32_t, fetch_max)
BOTH(ATOMIC, swap_i32, uint32_t, exchange_n)
BOTH(ATOMIC, fadd_f32, float, fetch_add)
BOTH(ATOMIC, fadd_f64, double, fetch_add)
BOTH(ATOMIC, fmin_f64, double, fetch_min)
BOTH(ATOMIC, fmax_f64, double, fetch_max)

/* The warp names one place in shared memory, and each lane fills a word of it, in order. */
HELPER void fill_word(SHARED char *to, const GLOBAL char *from, uint32_t bytes, bool valid)
{
    uint32_t word = !valid       ? 0
                    : bytes == 1 ? *(const GLOBAL uint8_t *)from
                    : bytes == 2 ? *(const GLOBAL uint16_t *)from
                                 : *(const GLOBAL uint32_t *)from;
    ((SHARED uint32_t *)to)[ls_lane_id()] = word;
}

#define LOAD_TO_SHARED(family, Buffer, name)                                                       \
    void AMDGCN(family##_##name)(Buffer from, SHARED char *to, uint32_t bytes, uint32_t offset,    \
                                 uint32_t common, uint32_t both, UNUSED uint32_t caching)          \
    {                                                                                              \
        fill_word(to + both, address(AS(descriptor, from), offset + both, common), bytes,          \
                  within(AS(descriptor, from), offset + both, bytes));                             \
    }

BOTH(LOAD_TO_SHARED, load_lds)

/* The same as instructions, each with an offset in a register. */

#define IN_ASSEMBLY(load, store, suffix, T)                                                        \
    T ASM(buffer_load_##load##_offen)(uint32_t offset, descriptor from, uint32_t common,           \
                                      uint32_t constant)                                           \
    {                                                                                              \
        return AMDGCN(raw_buffer_load_##suffix)(from, offset + constant, common, 0);               \
    }                                                                                              \
    void ASM(buffer_store_##store##_offen)(T value, uint32_t offset, descriptor to,                \
                                           uint32_t common, uint32_t constant)                     \
    {                                                                                              \
        AMDGCN(raw_buffer_store_##suffix)(value, to, offset + constant, common, 0);                \
    }

IN_ASSEMBLY(ubyte, byte, i8, uint8_t)
IN_ASSEMBLY(ushort, short, i16, uint16_t)
IN_ASSEMBLY(dword, dword, i32, uint32_t)
IN_ASSEMBLY(dwordx2, dwordx2, v2i32, vector2i32)
IN_ASSEMBLY(dwordx4, dwordx4, v4i32, vector4i32)

void ASM(buffer_load_dword_offen_lds)(uint32_t offset, descriptor from, uint32_t common,
                                      uint32_t both, uint32_t m0)
{
    AMDGCN(raw_buffer_load_lds)(from, (SHARED char *)shared_address(m0), 4, offset, common, both,
                                0);
}

void AMDGCN(global_load_lds)(const GLOBAL char *from, SHARED char *to, uint32_t bytes, int32_t both,
                             UNUSED uint32_t caching)
{
    fill_word(to + both, from + both, bytes, true);
}
