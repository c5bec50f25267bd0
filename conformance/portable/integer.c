/* integer.c: the integer intrinsics. */
#include "conformance/portable/gpu.h"
#include "conformance/portable/number.h"

#include <stdlib.h>

static uint64_t
reversed(uint64_t bits)
{
    uint64_t result = 0;
    for (int i = 0; i < 64; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

static int
length(uint64_t bits)
{
    return bits ? 64 - __builtin_clzll(bits) : 0;
}

static uint64_t
joined(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static uint32_t
permuted(uint64_t bytes, uint32_t selectors)
{
    uint32_t result = 0;
    for (int i = 0; i < 4; i++)
        result |= (uint32_t)(bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

static uint32_t
up_to_32(uint32_t shift)
{
    return shift < 32 ? shift : 32;
}

static int64_t
low_24(int value)
{
    return ((value & 0xffffff) ^ 0x800000) - 0x800000;
}

#define INTEGER(name, T, call, model)                                                              \
    static uint64_t model_##name(struct operands operands)                                         \
    {                                                                                              \
        __attribute__((unused)) T a = (T)operands.a, b = (T)operands.b, c = (T)operands.c;         \
        return (uint64_t)(model) & ~0ULL >> (64 - 8 * sizeof a);                                   \
    }
#include "conformance/portable/integer.def"

static const struct intrinsic {
    const char *name;
    int line;
    uint64_t (*model)(struct operands operands);
} intrinsics[] = {
#define INTEGER(name, T, call, model) {#name, __LINE__, model_##name},
#include "conformance/portable/integer.def"
};

/* An edge of some width, a small number, or random bits of any length. */
static uint64_t
some_operand(uint64_t seed)
{
    static const uint64_t edges[] = {0,         ~0ULL,      32,        1 << 23,
                                     INT32_MAX, 1ULL << 31, INT64_MAX, 1ULL << 63};
    uint64_t random = scramble(seed), bits = scramble(random);
    const uint64_t choices[] = {edges[bits % COUNT_OF(edges)], bits % 70, bits >> (random >> 58),
                                bits << (random >> 58)};
    return choices[random % COUNT_OF(choices)];
}

TABLE(integer, intrinsic, FROM_MANUAL, intrinsics)
{
    struct operands operands[OPERAND_SETS];
    for (uint64_t i = 0; i < OPERAND_SETS; i++)
        operands[i] = (struct operands){some_operand(3 * i), some_operand(3 * i + 1),
                                        some_operand(3 * i + 2)};
    const struct operands *found = compute("scalar", "integer", row->line, operands);
    struct tally results = {0};
    for (size_t i = 0; i < OPERAND_SETS; i++) {
        uint64_t expected = row->model(operands[i]);
        tally(&results, found[i].a == expected, "(%#lx, %#lx, %#lx) gave %#lx, not %#lx",
              operands[i].a, operands[i].b, operands[i].c, found[i].a, expected);
    }
    expect_all_right(results);
}
