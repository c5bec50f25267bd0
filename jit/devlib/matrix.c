/* matrix.c: the matrix cores, D = A * B + C with the matrices spread over a warp's registers as
 * AMD's hardware spreads them: MFMA on gfx90a and gfx942, and WMMA on gfx1100.
 *
 * A lane computes its own elements of D, and fetches the words of A and B that they need with
 * shuffles. All lanes must be active. */
#include "jit/devlib/packed.h"

/* MFMA multiplies `blocks` independent pairs of matrices, into squares of side `size`.
 *
 * Lane (group * blocks + block) * size + i holds a piece of row i of that block's A, and the same
 * piece of column i of its B. The groups, in order, make up the whole row or column. */
struct mfma {
    uint32_t size, blocks;
    uint32_t cbsz, abid; /* each run of 2^cbsz blocks uses the A of its block number abid */
    uint32_t blgp;       /* a pattern that B's lanes are read through */
};

struct position {
    uint32_t block, row;
};

HELPER uint32_t groups(struct mfma m) { return 64 / (m.size * m.blocks); }

/* What this lane's register `index` of C and D stands for. Its column is lane % size. Runs of four
 * rows go across the lanes first and then down the registers, block after block. */
HELPER struct position position_of(struct mfma m, uint32_t index)
{
    uint32_t row = (index / 4 * (64 / m.size) + ls_lane_id() / m.size) * 4 + index % 4;
    return (struct position){row / m.size, row % m.size};
}

/* In double precision, single rows do so, and blocks lie side by side. */
HELPER struct position double_position_of(struct mfma m, uint32_t index)
{
    return (struct position){ls_lane_id() % 16 / m.size, index * 4 + ls_lane_id() / 16};
}

HELPER uint32_t lane_of_a(struct mfma m, struct position at, uint32_t group)
{
    uint32_t block = (at.block >> m.cbsz << m.cbsz) + (m.abid & ((1u << m.cbsz) - 1));
    return (group * m.blocks + block) * m.size + at.row;
}

HELPER uint32_t lane_of_b(struct mfma m, struct position at, uint32_t group)
{
    uint32_t lane = (group * m.blocks + at.block) * m.size + ls_lane_id() % m.size;
    return m.blgp == 0   ? lane
           : m.blgp < 3  ? lane % 32 + 32 * (m.blgp - 1)
           : m.blgp == 3 ? (lane + 16) % 64
                         : lane % 16 + 16 * (m.blgp - 4);
}

/* A piece is one word or two. */
#define WORDS(piece) AS(VECTOR(uint32_t, sizeof(piece) / 4), piece)

#define MFMA(name, Sum, side, block_count, Piece, add_products)                                    \
    VECTOR(Sum, (side) * (side) * (block_count) / 64)                                              \
    AMDGCN(mfma_##name)(Piece a_piece, Piece b_piece,                                              \
                        VECTOR(Sum, (side) * (side) * (block_count) / 64) c, uint32_t cbsz,        \
                        uint32_t abid, uint32_t blgp)                                              \
    {                                                                                              \
        const struct mfma m = {side, block_count, (block_count) > 1 ? cbsz : 0, abid, blgp};       \
        for_rolled (uint32_t group = 0; group < groups(m); group++) {                              \
            for_unrolled (uint32_t word = 0; word < sizeof(Piece) / 4; word++) {                   \
                uint32_t b = 0;                                                                    \
                for_unrolled (uint32_t i = 0; i < sizeof c / 4; i++) {                             \
                    struct position at = position_of(m, i);                                        \
                    if (i % ((side) == 32 ? 16 : 4) == 0) /* a new block */                        \
                        b = ls_shuffle(WORDS(b_piece)[word], lane_of_b(m, at, group));             \
                    uint32_t a = ls_shuffle(WORDS(a_piece)[word], lane_of_a(m, at, group));        \
                    Sum sum = c[i];                                                                \
                    c[i] = add_products;                                                           \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        return c;                                                                                  \
    }

#define MFMA_FLOAT(name, side, blocks, Piece, A, B)                                                \
    MFMA(f32_##name, float, side, blocks, Piece, float_dot(A, a, B, b, sum))
#define MFMA_BYTES(name, side, blocks, Piece)                                                      \
    MFMA(i32_##name, uint32_t, side, blocks, Piece, signed_dot(8, true, a, true, b, sum, false))

/* The five shapes, for a type of which a lane holds k, so that the depths are k, 2k and 4k. */
#define MFMA_SHAPES(DEFINE, suffix, k, k2, k4, ...)                                                \
    DEFINE(32x32x##k##suffix, 32, 2, __VA_ARGS__)                                                  \
    DEFINE(16x16x##k##suffix, 16, 4, __VA_ARGS__)                                                  \
    DEFINE(4x4x##k##suffix, 4, 16, __VA_ARGS__)                                                    \
    DEFINE(32x32x##k2##suffix, 32, 1, __VA_ARGS__)                                                 \
    DEFINE(16x16x##k4##suffix, 16, 1, __VA_ARGS__)

#define MFMA_EIGHT_BIT(suffix, A, B)                                                               \
    MFMA_FLOAT(32x32x16_##suffix, 32, 1, uint64_t, A, B)                                           \
    MFMA_FLOAT(16x16x32_##suffix, 16, 1, uint64_t, A, B)

typedef VECTOR(float, 2) float2;
typedef VECTOR(half, 4) half4;
typedef VECTOR(int16_t, 2) short2;
typedef VECTOR(int16_t, 4) short4;

// clang-format off
MFMA_SHAPES(MFMA_FLOAT, f32, 1, 2, 4, float, F32, F32)
MFMA_SHAPES(MFMA_FLOAT, f16, 4, 8, 16, half4, F16, F16)
MFMA_SHAPES(MFMA_FLOAT, bf16, 2, 4, 8, short2, BF16, BF16)
MFMA_SHAPES(MFMA_FLOAT, bf16_1k, 4, 8, 16, short4, BF16, BF16)
MFMA_SHAPES(MFMA_BYTES, i8, 4, 8, 16, uint32_t)
MFMA_BYTES(32x32x16_i8, 32, 1, uint64_t)
MFMA_BYTES(16x16x32_i8, 16, 1, uint64_t)
MFMA_FLOAT(32x32x4_xf32, 32, 1, float2, XF32, XF32)
MFMA_FLOAT(16x16x8_xf32, 16, 1, float2, XF32, XF32)
MFMA_EIGHT_BIT(fp8_fp8, FP8, FP8)
MFMA_EIGHT_BIT(fp8_bf8, FP8, BF8)
MFMA_EIGHT_BIT(bf8_fp8, BF8, FP8)
MFMA_EIGHT_BIT(bf8_bf8, BF8, BF8)
// clang-format on

/* Double precision has no broadcasts. On gfx942 the bits of blgp negate A, B and C. */
HELPER double double_element(struct mfma m, uint32_t index, double a, double b, double c,
                             uint32_t blgp)
{
    uint32_t negate = ls_architecture() >= 0x940 ? blgp : 0;
    struct position at = double_position_of(m, index);
    a = (negate ^ negate >> 1) & 1 ? -a : a;
    c = negate & 4 ? -c : c;
    for_rolled (uint32_t group = 0; group < groups(m); group++)
        c = __builtin_fma(AS(double, shuffle_wide(AS(uint64_t, a), lane_of_a(m, at, group))),
                          AS(double, shuffle_wide(AS(uint64_t, b), lane_of_b(m, at, group))), c);
    return c;
}

VECTOR(double, 4)
AMDGCN(mfma_f64_16x16x4f64)(double a, double b, VECTOR(double, 4) c, UNUSED uint32_t cbsz,
                            UNUSED uint32_t abid, uint32_t blgp)
{
    for_unrolled (uint32_t i = 0; i < 4; i++)
        c[i] = double_element((struct mfma){.size = 16, .blocks = 1}, i, a, b, c[i], blgp);
    return c;
}

double AMDGCN(mfma_f64_4x4x4f64)(double a, double b, double c, UNUSED uint32_t cbsz,
                                 UNUSED uint32_t abid, uint32_t blgp)
{
    return double_element((struct mfma){.size = 4, .blocks = 4}, 0, a, b, c, blgp);
}

/* WMMA multiplies one pair of 16 x 16 matrices. Lanes i and i + 16 both hold all of row i of A and
 * all of column i of B. Register r of C and D is row 2r in lanes 0 to 15 and row 2r + 1 in the
 * rest. */
#define WMMA_LOOP(c, a_row, b_column, add_products)                                                \
    for_unrolled (uint32_t word = 0; word < sizeof(a_row) / 4; word++) {                           \
        for_unrolled (uint32_t r = 0; r < 8; r++) {                                                \
            uint32_t a = ls_shuffle(WORDS(a_row)[word], 2 * r + ls_lane_id() / 16 * 17);           \
            uint32_t b = WORDS(b_column)[word];                                                    \
            __auto_type sum = (c)[r];                                                              \
            (c)[r] = add_products;                                                                 \
        }                                                                                          \
    }

typedef VECTOR(float, 8) float8;
typedef VECTOR(int32_t, 8) int8;
typedef VECTOR(half, 16) half16;
typedef VECTOR(uint16_t, 16) short16;

/* With 16-bit results, `high` picks the half of each register that is read and written. */
#define WMMA_FLOAT(name, vector, Row, ELEMENT, widen, narrow)                                      \
    float8 AMDGCN(wmma_f32_16x16x16_##name##_v8f32_##vector)(Row a_row, Row b_column, float8 c)    \
    {                                                                                              \
        WMMA_LOOP(c, a_row, b_column, float_dot(ELEMENT, a, ELEMENT, b, sum))                      \
        return c;                                                                                  \
    }                                                                                              \
    Row AMDGCN(wmma_##name##_16x16x16_##name##_##vector##_##vector)(Row a, Row b, Row c,           \
                                                                    bool high)                     \
    {                                                                                              \
        float8 sums;                                                                               \
        for_unrolled (uint32_t r = 0; r < 8; r++)                                                  \
            sums[r] = widen(high ? c[2 * r + 1] : c[2 * r]);                                       \
        sums = AMDGCN(wmma_f32_16x16x16_##name##_v8f32_##vector)(a, b, sums);                      \
        for_unrolled (uint32_t i = 0; i < 16; i++)                                                 \
            c[i] = i % 2 == high ? narrow(sums[i / 2]) : c[i];                                     \
        return c;                                                                                  \
    }                                                                                              \
    Row AMDGCN(wmma_##name##_16x16x16_##name##_tied_##vector##_##vector)(Row a, Row b, Row c,      \
                                                                         bool high)                \
    {                                                                                              \
        return AMDGCN(wmma_##name##_16x16x16_##name##_##vector##_##vector)(a, b, c, high);         \
    }

HELPER uint16_t to_bfloat16(float x) { return __ls_to_bfloat16(x, true); }

WMMA_FLOAT(f16, v16f16, half16, F16, (float), (half))
WMMA_FLOAT(bf16, v16i16, short16, BF16, __ls_from_bfloat16, to_bfloat16)

/* The products cannot overflow, so only adding C may saturate. */
#define WMMA_INTEGER(bits, words)                                                                  \
    int8 AMDGCN(wmma_i32_16x16x16_iu##bits##_v8i32_v##words##i32)(                                 \
        bool a_signed, VECTOR(uint32_t, words) a_row, bool b_signed,                               \
        VECTOR(uint32_t, words) b_column, int8 c, bool saturate)                                   \
    {                                                                                              \
        int8 product = 0;                                                                          \
        WMMA_LOOP(product, a_row, b_column,                                                        \
                  signed_dot(bits, a_signed, a, b_signed, b, sum, false))                          \
        VECTOR(uint32_t, 8) wrapped = WORDS(product) + WORDS(c);                                   \
        return saturate ? __builtin_elementwise_add_sat(product, c) : AS(int8, wrapped);           \
    }

WMMA_INTEGER(8, 4)
WMMA_INTEGER(4, 2)
