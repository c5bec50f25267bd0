/* matrix.hip: the matrix cores and the 8-bit conversions that feed them. Each test spreads small
 * integers over the registers by the tables of AMD's instruction set manuals, and compares with a
 * plain product. A device runs the instructions that its architecture has. */
#include "tests/language/support.h"

#include <hip/hip_fp8.h>

namespace
{

template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));

struct Shape {
    int size, depth, blocks;
};

struct Place {
    int block, row;
};

/* Exact in every format. */
__device__ int
entry(int matrix, int block, int i, int j)
{
    return int(noise((block * 32 + i) * 32 + j, matrix) % 9) - 4;
}

__device__ int
product(Shape shape, Place at, int column, int a_block, int b_block)
{
    int sum = entry(2, at.block, at.row, column);
    for (int k = 0; k < shape.depth; k++)
        sum += entry(0, a_block, at.row, k) * entry(1, b_block, column, k);
    return sum;
}

/* The piece of a row of A, or of a column of B, that starts at k = first. */
template <class Packed, class Element>
__device__ Packed
piece(int matrix, int block, int line, int first)
{
    Element elements[sizeof(Packed) / sizeof(Element)];
    for (Element &element : elements)
        element = Element(entry(matrix, block, line, first++));
    Packed packed;
    memcpy(&packed, elements, sizeof packed);
    return packed;
}

#ifdef __GFX9__

__device__ Place
place_of(Shape shape, bool is_double, int lane, int r)
{
    if (is_double)
        return shape.size == 4 ? Place{lane / 4 % 4, lane / 16} : Place{0, 4 * r + lane / 16};
    if (shape.size == 32)
        return {r / 16, r % 16 / 4 * 8 + lane / 32 * 4 + r % 4};
    return shape.size == 16 ? Place{r / 4, lane / 16 * 4 + r % 4} : Place{lane / 4, r};
}

/* Counts this lane's wrong results. A block number other than -1 is one that is broadcast. */
template <class Sum, int Registers, class Packed, class A, class B = A, class Instruction>
__device__ int
mfma_errors(Shape shape, Instruction instruction, int a_block = -1, int b_block = -1)
{
    const int lane = __lane_id(), line = lane % shape.size,
              block = lane / shape.size % shape.blocks;
    const int first = lane / (shape.size * shape.blocks) * (sizeof(Packed) / sizeof(A));
    Vector<Sum, Registers> c;
    for (int r = 0; r < Registers; r++) {
        const Place at = place_of(shape, sizeof(Sum) == 8, lane, r);
        c[r] = entry(2, at.block, at.row, line);
    }
    c = instruction(piece<Packed, A>(0, block, line, first),
                    piece<Packed, B>(1, block, line, first), c);
    int errors = 0;
    for (int r = 0; r < Registers; r++) {
        const Place at = place_of(shape, sizeof(Sum) == 8, lane, r);
        errors += c[r] != product(shape, at, line, a_block < 0 ? at.block : a_block,
                                  b_block < 0 ? at.block : b_block);
    }
    return errors;
}

#define MFMA(name, ...)                                                                            \
    [](auto a, auto b, auto c) { return __builtin_amdgcn_mfma_##name(a, b, c, __VA_ARGS__); }

using Half4 = Vector<_Float16, 4>;

__device__ int
errors_of(int instruction)
{
    switch (instruction) {
    case 0:
        return mfma_errors<float, 4, Half4, __half>({16, 16, 1}, MFMA(f32_16x16x16f16, 0, 0, 0));
    case 1:
        return mfma_errors<float, 32, float, float>({32, 1, 2}, MFMA(f32_32x32x1f32, 0, 0, 0));
    case 2:
        return mfma_errors<float, 4, Vector<short, 4>, __hip_bfloat16>(
            {4, 4, 16}, MFMA(f32_4x4x4bf16_1k, 0, 0, 0));
    case 3:
        return mfma_errors<int, 16, int, signed char>({16, 4, 4}, MFMA(i32_16x16x4i8, 2, 3, 5), 3,
                                                      1);
    case 4:
        return mfma_errors<double, 4, double, double>({16, 4, 1}, MFMA(f64_16x16x4f64, 0, 0, 0));
    case 5:
        return mfma_errors<double, 1, double, double>({4, 4, 4}, [](double a, double b, auto c) {
            return __builtin_amdgcn_mfma_f64_4x4x4f64(a, b, c[0], 0, 0, 0);
        });
    default:
#ifdef __gfx942__
        return mfma_errors<float, 16, long, __hip_fp8_e4m3_fnuz, __hip_fp8_e5m2_fnuz>(
            {32, 16, 1}, MFMA(f32_32x32x16_fp8_bf8, 0, 0, 0));
#else
        return mfma_errors<int, 16, int, signed char>({32, 8, 1}, MFMA(i32_32x32x8i8, 0, 0, 0));
#endif
    }
}

constexpr int INSTRUCTIONS = 7;

#else

/* Results lie `Stride` elements apart, in the last of each register. */
template <class Sum, int Stride, class Packed, class Element, class Instruction>
__device__ int
wmma_errors(Instruction instruction)
{
    const int line = __lane_id() % 16, odd = __lane_id() / 16;
    Vector<Sum, 8 * Stride> c = 0;
    for (int r = 0; r < 8; r++)
        c[Stride * r + Stride - 1] = entry(2, 0, 2 * r + odd, line);
    c = instruction(piece<Packed, Element>(0, 0, line, 0), piece<Packed, Element>(1, 0, line, 0),
                    c);
    int errors = 0;
    for (int r = 0; r < 8; r++)
        errors += c[Stride * r + Stride - 1] != product({16, 16, 1}, {0, 2 * r + odd}, line, 0, 0);
    return errors;
}

#define WMMA(name, ...)                                                                            \
    [](auto a, auto b, auto c) { return __builtin_amdgcn_wmma_##name##_w32(__VA_ARGS__); }

using Half16 = Vector<_Float16, 16>;

__device__ int
errors_of(int instruction)
{
    switch (instruction) {
    case 0:
        return wmma_errors<float, 1, Half16, __half>(WMMA(f32_16x16x16_f16, a, b, c));
    case 1:
        return wmma_errors<float, 1, Vector<short, 16>, __hip_bfloat16>(
            WMMA(f32_16x16x16_bf16, a, b, c));
    case 2:
        return wmma_errors<_Float16, 2, Half16, __half>(WMMA(f16_16x16x16_f16, a, b, c, true));
    default:
        return wmma_errors<int, 1, Vector<int, 4>, signed char>(
            WMMA(i32_16x16x16_iu8, true, a, true, b, c, false));
    }
}

constexpr int INSTRUCTIONS = 4;

#endif

/* Converts and converts back. Only gfx942 has instructions for it. */
__device__ float
through_fp8(float x, u32 random)
{
#ifdef __gfx942__
    const int nearest = __builtin_amdgcn_cvt_pk_fp8_f32(0, x, 0, true);
    const int both = __builtin_amdgcn_cvt_sr_fp8_f32(x, random, nearest, 0);
    return 100 * __builtin_amdgcn_cvt_pk_f32_fp8(both, true)[1] +
           __builtin_amdgcn_cvt_f32_fp8(both, 0);
#else
    return x + random;
#endif
}

} // namespace

/* Block b checks instruction b, so a failure's i / 128 names it. */
Test(matrix, products_have_the_layout_of_the_hardware)
{
    EXPECT_EACH(7 * 128, errors_of(blockIdx.x % INSTRUCTIONS), 0);
}

Test(matrix, eight_bit_conversions_round_to_nearest_or_at_random)
{
    hipDeviceProp_t device;
    cr_assert_eq(hipGetDeviceProperties(&device, 0), hipSuccess);
    if (strncmp(device.gcnArchName, "gfx942", 6) != 0)
        cr_skip_test("only gfx942 has these instructions");

    /* 16.5 is a quarter of the way from 16 to 18, and 20 random bits are added to it. */
    EXPECT_EACH(16, through_fp8(16.5f, i << 16), i < 12 ? 1616 : 1618);
}
