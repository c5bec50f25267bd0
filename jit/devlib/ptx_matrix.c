/* ptx_matrix.c: NVIDIA's tensor cores, a tile at a time (jit/ptx/matrices.c has the layout). A lane
 * computes its own elements of D, and fetches the words that they need with shuffles. */
#include "jit/devlib/ptx_matrix.h"
#include "jit/devlib/ptx.h"

HELPER uint32_t group(void) { return ls_lane_id() / 4; }
HELPER uint32_t member(void) { return ls_lane_id() % 4; }

/* Who holds word `t` of this lane's row of A, and of its first or second column of B. */
HELPER uint32_t lane_of_a(uint32_t t) { return 4 * group() + t; }
HELPER uint32_t lane_of_b(uint32_t t, uint32_t column) { return 4 * (2 * member() + column) + t; }

HELPER float real_dot(uint32_t a, uint32_t b, float sum, enum ls_matrix_format format)
{
    enum element kind = format == LS_MATRIX_F16 ? F16 : format == LS_MATRIX_BF16 ? BF16 : XF32;
    return kind == XF32  ? float_dot(XF32, a, XF32, b, sum)
           : kind == F16 ? float_dot(F16, a, F16, b, sum)
                         : float_dot(BF16, a, BF16, b, sum);
}

HELPER uint32_t integer_dot(uint32_t a, uint32_t b, enum ls_matrix_format a_format,
                            enum ls_matrix_format b_format, uint32_t bits)
{
    bool a_signed = a_format == LS_MATRIX_SIGNED, b_signed = b_format == LS_MATRIX_SIGNED;
    return bits == 1   ? (uint32_t)__builtin_popcount(a_format == LS_MATRIX_AND ? a & b : a ^ b)
           : bits == 4 ? (uint32_t)packed_dot(4, a_signed, a, b_signed, b)
                       : (uint32_t)packed_dot(8, a_signed, a, b_signed, b);
}

/* Two tiles of A, one above the other, times one of B. */
#define MULTIPLY(name, T, update)                                                                  \
    VECTOR(T, 4)                                                                                   \
    PTX(multiply_##name)(VECTOR(T, 4) sums, uint32_t upper, uint32_t lower, uint32_t right,        \
                         enum ls_matrix_format a_format, UNUSED enum ls_matrix_format b_format,    \
                         UNUSED uint32_t bits)                                                     \
    {                                                                                              \
        for_rolled (uint32_t t = 0; t < 4; t++) {                                                  \
            uint32_t a[] = {ls_shuffle(upper, lane_of_a(t)), ls_shuffle(lower, lane_of_a(t))};     \
            uint32_t b[] = {ls_shuffle(right, lane_of_b(t, 0)),                                    \
                            ls_shuffle(right, lane_of_b(t, 1))};                                   \
            for_unrolled (uint32_t i = 0; i < 4; i++)                                              \
                sums[i] = (update);                                                                \
        }                                                                                          \
        return sums;                                                                               \
    }

MULTIPLY(reals, float, real_dot(a[i / 2], b[i % 2], sums[i], a_format))
MULTIPLY(integers, uint32_t, sums[i] + integer_dot(a[i / 2], b[i % 2], a_format, b_format, bits))

/* This lane's word of one of the two dense tiles that a tile of a sparse A stands for. Of each four
 * elements two are kept, and four bits of metadata give their places. The elements here are halves
 * or bytes; wider ones are two halves, and narrower ones go in pairs. `holder` is the first member
 * that has metadata for these tiles. */
uint32_t PTX(dense_word)(uint32_t sparse, uint32_t metadata, uint32_t holder, uint32_t tile,
                         bool is_lower, uint32_t bits)
{
    uint32_t word = 4 * tile + member(), kept = ls_shuffle(sparse, lane_of_a(word / 2)), dense = 0;
    uint32_t places =
        bits == 16 ? ls_shuffle(metadata, lane_of_a(holder)) >> (16 * is_lower + word / 2 * 4)
                   : ls_shuffle(metadata, lane_of_a(holder + is_lower)) >> 4 * word;
    for_unrolled (uint32_t i = 0; i < 2; i++) {
        uint32_t place = (places >> 2 * i) % 4;
        if (bits == 16)
            dense |= place / 2 == word % 2 ? (kept >> 16 * i & 0xffff) << 16 * (place % 2) : 0;
        else
            dense |= (kept >> (16 * (word % 2) + 8 * i) & 0xff) << 8 * place;
    }
    return dense;
}

uint64_t PTX(double_of_a)(uint64_t a, uint32_t k) { return shuffle_wide(a, lane_of_a(k)); }

uint64_t PTX(double_of_b)(uint64_t b, uint32_t k, uint32_t column)
{
    return shuffle_wide(b, lane_of_b(k, column));
}

/* m8n8k4 of halves. A product belongs to four neighbouring lanes and the four that are 16 on. */

HELPER uint32_t quad_lane(uint32_t place)
{
    return (ls_lane_id() & 12) + place % 4 + place / 4 * 16;
}

/* Element k of a row of A or a column of B, whose lanes each hold four along k, or four across. */
HELPER float quad_element(uint64_t own, uint32_t line, uint32_t k, bool across)
{
    uint64_t four = shuffle_wide(own, quad_lane(across ? (line & 4) + k : line));
    return from_half(four >> 16 * (across ? line % 4 : k), false);
}

VECTOR(float, 8)
PTX(multiply_in_quads)(VECTOR(float, 8) c, uint64_t a, uint64_t b, bool a_by_column,
                       bool b_by_column, bool c_is_wide, bool d_is_wide)
{
    uint32_t lane = ls_lane_id();
    VECTOR(float, 8) d;
    for_unrolled (uint32_t i = 0; i < 8; i++) {
        uint32_t row = lane / 16 * 4 + (d_is_wide ? (lane & 1) + (i & 2) : lane % 4);
        uint32_t column = d_is_wide ? (i & 5) + (lane & 2) : i;
        d[i] = c[i];
        if (c_is_wide != d_is_wide) { /* the two layouts swap bit 1 of the lane and of the index */
            float low =
                AS(float, ls_shuffle(AS(uint32_t, (float)c[i & 5]), (lane & ~2u) | (i & 2)));
            float high =
                AS(float, ls_shuffle(AS(uint32_t, (float)c[i | 2]), (lane & ~2u) | (i & 2)));
            d[i] = lane & 2 ? high : low;
        }
        for_rolled (uint32_t k = 0; k < 4; k++)
            d[i] = __builtin_fmaf(quad_element(a, row, k, a_by_column),
                                  quad_element(b, column, k, !b_by_column), d[i]);
    }
    return d;
}

/* Memory. */

/* Lane 8 * tile + r has the address of row r, which is in shared memory. */
HELPER const char *row_of(const char *own, uint32_t tile, uint32_t row)
{
    const char *base = ls_shared_base();
    return base + (int32_t)ls_shuffle((uint32_t)(own - base), 8 * tile + row);
}

uint32_t PTX(load_tile)(const char *own, uint32_t tile, bool transposes)
{
    if (!transposes)
        return ((const uint32_t *)row_of(own, tile, group()))[member()];
    uint32_t low = ((const uint16_t *)row_of(own, tile, 2 * member()))[group()];
    return low | (uint32_t)((const uint16_t *)row_of(own, tile, 2 * member() + 1))[group()] << 16;
}

uint32_t PTX(transpose_tile)(uint32_t own)
{
    uint32_t shift = 16 * (group() % 2);
    uint32_t low = ls_shuffle(own, lane_of_b(group() / 2, 0)) >> shift & 0xffff;
    return low | ls_shuffle(own, lane_of_b(group() / 2, 1)) >> shift << 16;
}

/* For the tile at a row and a column, in which each lane has `run` neighbours. */
char *PTX(matrix_element)(char *start, uint32_t stride, uint32_t row, uint32_t column, uint32_t run,
                          uint32_t bits, bool transposed)
{
    row += group();
    column += member() * run;
    uint64_t index = transposed ? (uint64_t)column * stride + row : (uint64_t)row * stride + column;
    return start + (bits < 8 ? index * bits / 8 : index * (bits / 8));
}
