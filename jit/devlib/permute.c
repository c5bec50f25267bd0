/* permute.c: the instructions that move values between lanes: ds_permute and ds_bpermute, swizzles,
 * DPP and permlane. Each works out the lane to read and makes one shuffle. Their controls are
 * constants, so the decoding folds away.
 *
 * A *row* is 16 lanes and a *bank* is 4 lanes of a row, as in AMD's instruction set manuals. */
#include "jit/devlib/devlib.h"

enum { NO_LANE = -1 };

/* Both permutes address lanes in bytes. */
uint32_t AMDGCN(ds_bpermute)(uint32_t address, uint32_t value)
{
    return ls_shuffle(value, address / 4);
}

/* Each lane sends. The receiver finds its senders one address bit at a time; the highest wins. */
uint32_t AMDGCN(ds_permute)(uint32_t address, uint32_t value)
{
    uint32_t target = address / 4 % ls_warp_size();
    uint64_t senders = ballot(true);
    for_unrolled (uint32_t bit = 1; bit < 64; bit *= 2) {
        uint64_t with_bit = ballot(target & bit);
        senders &= ls_lane_id() & bit ? with_bit : ~with_bit;
    }
    uint32_t received = ls_shuffle(value, 63 - __builtin_clzll(senders | 1));
    return senders ? received : 0;
}

HELPER uint32_t quad_source(uint32_t lane, uint32_t pattern)
{
    return (lane & ~3u) | (pattern >> 2 * (lane & 3) & 3);
}

enum { SWIZZLE_QUAD = 0x8000, SWIZZLE_ROTATE = 0xc000, SWIZZLE_FFT = 0xe000 };

/* Within a group of 32 lanes. */
HELPER uint32_t swizzle_source(uint32_t lane, uint32_t pattern)
{
    uint32_t low = pattern & 31, middle = pattern >> 5 & 31, high = pattern >> 10 & 31;
    if (pattern >= SWIZZLE_FFT)
        return __builtin_bitreverse32(lane) >> 27 >> __builtin_popcount(low) | (lane & low);
    if (pattern >= SWIZZLE_ROTATE)
        return (lane & low) | ((high & 1 ? lane - middle : lane + middle) & ~low & 31);
    if (pattern >= SWIZZLE_QUAD)
        return quad_source(lane, pattern);
    return ((lane & low) | middle) ^ high;
}

uint32_t AMDGCN(ds_swizzle)(uint32_t value, uint32_t pattern)
{
    uint32_t lane = ls_lane_id();
    return ls_shuffle(value, (lane & ~31u) | swizzle_source(lane & 31, pattern & 0xffff));
}

enum dpp_control {
    ROW_SHIFT_LEFT = 0x100, /* these and the last two hold a count in their low four bits */
    ROW_SHIFT_RIGHT = 0x110,
    ROW_ROTATE_RIGHT = 0x120,
    WAVE_SHIFT_LEFT = 0x130,
    WAVE_ROTATE_LEFT = 0x134,
    WAVE_SHIFT_RIGHT = 0x138,
    WAVE_ROTATE_RIGHT = 0x13c,
    ROW_MIRROR = 0x140,
    ROW_HALF_MIRROR = 0x141,
    ROW_BROADCAST_15 = 0x142,
    ROW_BROADCAST_31 = 0x143,
    ROW_SHARE = 0x150,
    ROW_XOR = 0x160,
};

HELPER int32_t dpp_source(int32_t lane, int32_t control)
{
    int32_t row = lane & ~15, column = lane & 15, count = control & 15;
    int32_t last = (int32_t)ls_warp_size() - 1;
    if (control < ROW_SHIFT_LEFT)
        return (int32_t)quad_source(lane, control);

    switch (control >= WAVE_SHIFT_LEFT && control < ROW_SHARE ? control : control - count) {
    case ROW_SHIFT_LEFT:
        return column + count < 16 ? lane + count : NO_LANE;
    case ROW_SHIFT_RIGHT:
        return column >= count ? lane - count : NO_LANE;
    case ROW_ROTATE_RIGHT:
        return row | ((column - count) & 15);
    case WAVE_SHIFT_LEFT:
        return lane < last ? lane + 1 : NO_LANE;
    case WAVE_ROTATE_LEFT:
        return (lane + 1) & last;
    case WAVE_SHIFT_RIGHT:
        return lane > 0 ? lane - 1 : NO_LANE;
    case WAVE_ROTATE_RIGHT:
        return (lane - 1) & last;
    case ROW_MIRROR:
        return lane ^ 15;
    case ROW_HALF_MIRROR:
        return lane ^ 7;
    case ROW_BROADCAST_15:
        return row > 0 ? row - 1 : NO_LANE;
    case ROW_BROADCAST_31:
        return lane > 31 ? 31 : NO_LANE;
    case ROW_SHARE:
        return row | count;
    case ROW_XOR:
        return lane ^ count;
    default:
        ls_service(LS_SERVICE_TRAP, (uintptr_t)"a DPP control is not valid", 0, 0, 0);
        return NO_LANE;
    }
}

/* A lane whose source is idle or does not exist gets 0 if `zero_invalid`, and else keeps `old`. */
HELPER uint32_t read_or_keep(uint32_t old, uint32_t value, int32_t source, bool zero_invalid)
{
    uint32_t read = ls_shuffle(value, source);
    bool valid = (source != NO_LANE) & (ballot(true) >> (source & 63) & 1);
    return valid ? read : zero_invalid ? 0 : old;
}

uint32_t AMDGCN(update_dpp_i32)(uint32_t old, uint32_t value, int32_t control, uint32_t rows,
                                uint32_t banks, bool zero_invalid)
{
    int32_t lane = (int32_t)ls_lane_id();
    uint32_t moved = read_or_keep(old, value, dpp_source(lane, control), zero_invalid);
    return rows >> lane / 16 & banks >> lane / 4 % 4 & 1 ? moved : old;
}

uint64_t AMDGCN(update_dpp_i64)(uint64_t old, uint64_t value, int32_t control, uint32_t rows,
                                uint32_t banks, bool zero_invalid)
{
    return join_words(
        AMDGCN(update_dpp_i32)(old >> 32, value >> 32, control, rows, banks, zero_invalid),
        AMDGCN(update_dpp_i32)((uint32_t)old, (uint32_t)value, control, rows, banks, zero_invalid));
}

#define FLOAT_DPP(bits, T)                                                                         \
    T AMDGCN(update_dpp_f##bits)(T old, T value, int32_t control, uint32_t rows, uint32_t banks,   \
                                 bool zero_invalid)                                                \
    {                                                                                              \
        return AS(T,                                                                               \
                  AMDGCN(update_dpp_i##bits)(AS(uint##bits##_t, old), AS(uint##bits##_t, value),   \
                                             control, rows, banks, zero_invalid));                 \
    }

FLOAT_DPP(32, float)
FLOAT_DPP(64, double)

uint32_t AMDGCN(mov_dpp_i32)(uint32_t value, int32_t control, uint32_t rows, uint32_t banks,
                             bool zero_invalid)
{
    return AMDGCN(update_dpp_i32)(value, value, control, rows, banks, zero_invalid);
}

uint32_t AMDGCN(mov_dpp8_i32)(uint32_t value, uint32_t selectors)
{
    uint32_t lane = ls_lane_id();
    return ls_shuffle(value, (lane & ~7u) | (selectors >> 3 * (lane & 7) & 7));
}

/* A nibble for each lane of a row picks a lane of that row, or of the other row of its pair. An
 * idle lane holds no value here, so fetching from one gives 0. */
#define PERMLANE(name, other_row)                                                                  \
    uint32_t AMDGCN(name##_i32)(uint32_t old, uint32_t value, uint32_t low, uint32_t high,         \
                                bool fetch_idle, bool zero_invalid)                                \
    {                                                                                              \
        uint32_t lane = ls_lane_id();                                                              \
        uint32_t column = (lane & 8 ? high : low) >> 4 * (lane & 7) & 15;                          \
        int32_t source = (int32_t)(((lane & ~15u) ^ (other_row)) | column);                        \
        return read_or_keep(old, value, source, fetch_idle || zero_invalid);                       \
    }

PERMLANE(permlane16, 0)
PERMLANE(permlanex16, 16)

uint32_t AMDGCN(permlane64_i32)(uint32_t value) { return ls_shuffle(value, ls_lane_id() ^ 32); }
