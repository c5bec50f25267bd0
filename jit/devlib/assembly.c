/* assembly.c: the instructions that programs write as inline assembly. Each takes its sources in
 * order, as jit/amdgpu/split_assembly.c arranges them. Those on buffers are in buffer.c. */
#include "jit/devlib/devlib.h"

typedef VECTOR(uint32_t, 4) four_words;
typedef VECTOR(half, 2) halves;

/* Programs use these loads and stores to get past a cache, so each is a volatile access. */

#define LOAD(name, Memory, Register)                                                               \
    Register ASM(flat_load_##name)(const char *from, int32_t offset)                               \
    {                                                                                              \
        return *(const volatile Memory *)(from + offset);                                          \
    }                                                                                              \
    Register ASM(global_load_##name)(const char *from, int32_t offset)                             \
    {                                                                                              \
        return ASM(flat_load_##name)(from, offset);                                                \
    }

#define STORE(name, Memory, Register)                                                              \
    void ASM(flat_store_##name)(char *to, Register x, int32_t offset)                              \
    {                                                                                              \
        *(volatile Memory *)(to + offset) = (Memory)x;                                             \
    }                                                                                              \
    void ASM(global_store_##name)(char *to, Register x, int32_t offset)                            \
    {                                                                                              \
        ASM(flat_store_##name)(to, x, offset);                                                     \
    }

/* gfx11 renamed them all, and its assembler takes both names. */
#define ACCESS(name, new_name, T)                                                                  \
    LOAD(name, T, T)                                                                               \
    LOAD(new_name, T, T)                                                                           \
    STORE(name, T, T)                                                                              \
    STORE(new_name, T, T)                                                                          \
    T ASM(ds_read_##new_name)(uint32_t from, int32_t offset)                                       \
    {                                                                                              \
        return ASM(flat_load_##name)(shared_address(from), offset);                                \
    }                                                                                              \
    void ASM(ds_write_##new_name)(uint32_t to, T x, int32_t offset)                                \
    {                                                                                              \
        ASM(flat_store_##name)(shared_address(to), x, offset);                                     \
    }

LOAD(sbyte, int8_t, int32_t)
LOAD(ubyte, uint8_t, uint32_t)
LOAD(sshort, int16_t, int32_t)
LOAD(ushort, uint16_t, uint32_t)
STORE(byte, uint8_t, uint32_t)
STORE(short, uint16_t, uint32_t)
ACCESS(dword, b32, uint32_t)
ACCESS(dwordx2, b64, uint64_t)
ACCESS(dwordx4, b128, four_words)

/* Arithmetic. A register is a word, which each instruction sees as its own type T. */

#define UNARY(name, T, result)                                                                     \
    uint32_t ASM(name)(uint32_t first)                                                             \
    {                                                                                              \
        T a = AS(T, first);                                                                        \
        return AS(uint32_t, result);                                                               \
    }

#define BINARY(name, T, result)                                                                    \
    uint32_t ASM(name)(uint32_t first, uint32_t second)                                            \
    {                                                                                              \
        T a = AS(T, first), b = AS(T, second);                                                     \
        return AS(uint32_t, result);                                                               \
    }

#define TERNARY(name, T, result)                                                                   \
    uint32_t ASM(name)(uint32_t first, uint32_t second, uint32_t third)                            \
    {                                                                                              \
        T a = AS(T, first), b = AS(T, second), c = AS(T, third);                                   \
        return AS(uint32_t, result);                                                               \
    }

UNARY(s_mov_b32, uint32_t, a)
UNARY(v_mov_b32, uint32_t, a)
UNARY(v_not_b32, uint32_t, ~a)
UNARY(v_readfirstlane_b32, uint32_t, ls_first_lane(a))
UNARY(v_cvt_f32_i32, int32_t, (float)a)
UNARY(v_cvt_f32_u32, uint32_t, (float)a)
UNARY(v_cvt_f32_f16, halves, (float)a.x)

BINARY(s_add_u32, uint32_t, a + b)
BINARY(s_add_i32, uint32_t, a + b)
BINARY(v_add_u32, uint32_t, a + b)
BINARY(v_add_nc_u32, uint32_t, a + b)
BINARY(v_sub_u32, uint32_t, a - b)
BINARY(v_sub_nc_u32, uint32_t, a - b)
BINARY(v_mul_lo_u32, uint32_t, (a * b))
BINARY(v_mul_hi_u32, uint32_t, (uint32_t)((uint64_t)a * b >> 32))
BINARY(v_and_b32, uint32_t, (a & b))
BINARY(v_or_b32, uint32_t, a | b)
BINARY(v_xor_b32, uint32_t, a ^ b)
BINARY(v_lshlrev_b32, uint32_t, b << a % 32)
BINARY(v_lshrrev_b32, uint32_t, b >> a % 32)
BINARY(v_ashrrev_i32, int32_t, b >> (a & 31))
BINARY(v_add_f32, float, a + b)
BINARY(v_sub_f32, float, a - b)
BINARY(v_mul_f32, float, (a * b))
BINARY(v_min_f32, float, __builtin_fminf(a, b))
BINARY(v_max_f32, float, __builtin_fmaxf(a, b))
BINARY(v_pk_add_f16, halves, a + b)
BINARY(v_pk_mul_f16, halves, (a * b))

float AMDGCN(fdot2)(halves a, halves b, float sum, bool saturate);
uint32_t AMDGCN(perm)(uint32_t high, uint32_t low, uint32_t selectors);
uint32_t AMDGCN(sudot4)(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int32_t sum,
                        bool saturate);

TERNARY(v_perm_b32, uint32_t, AMDGCN(perm)(a, b, c))
TERNARY(v_add3_u32, uint32_t, a + b + c)
TERNARY(v_sad_u32, uint32_t, (a > b ? a - b : b - a) + c)
TERNARY(v_bfi_b32, uint32_t, (a & b) | (~a & c))
TERNARY(v_bfe_u32, uint32_t, __builtin_amdgcn_ubfe(a, b, c))
TERNARY(v_bfe_i32, uint32_t, __builtin_amdgcn_sbfe(a, b, c))
TERNARY(v_alignbit_b32, uint32_t, __builtin_amdgcn_alignbit(a, b, c))
TERNARY(v_fma_f32, float, __builtin_fmaf(a, b, c))
TERNARY(v_fmac_f32, float, __builtin_fmaf(a, b, c))
TERNARY(v_pk_fma_f16, halves, __builtin_elementwise_fma(a, b, c))
TERNARY(v_dot2_f32_f16, halves, AMDGCN(fdot2)(a, b, AS(float, c), false))
TERNARY(v_dot2c_f32_f16, halves, AMDGCN(fdot2)(a, b, AS(float, c), false))
TERNARY(v_dot4_i32_i8, int32_t, AMDGCN(sudot4)(true, a, true, b, c, false))
TERNARY(v_dot4c_i32_i8, int32_t, AMDGCN(sudot4)(true, a, true, b, c, false))
