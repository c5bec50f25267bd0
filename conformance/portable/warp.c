/* warp.c: shuffles, votes, matches and reductions, by width and by mask; and counting barriers. */
#include "conformance/portable/warp.h"
#include "conformance/portable/gpu.h"

/* Each block is one trial, with values and selectors of its own. */
enum { THREADS = 128, BLOCKS = 12, LANES = THREADS * BLOCKS };

/* A mask has 32 bits except in HIP, even where MUSA's warp has 128 lanes. */
static int
warp_lanes(void)
{
    int lanes = gpu_attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE);
    return ls_case_vendor() == LS_CASE_HIP || lanes < 32 ? lanes : 32;
}

/* Lanes with the same letter make one call together, and a dot is idle. It repeats after 32. */
struct mask {
    const char *name, *teams;
};

#define SHUFFLE_MASKS                                                                              \
    {"all", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}, {"even", "a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a."},     \
        {"scattered", ".aa.aaa..a.aaaa.aa...aaa.a.aaa.a"},                                         \
        {"two_teams", "aaaaaaaabbbbbbbbbbbbbbbbaaaaaaaa"}

static const struct mask shuffle_masks[] = {SHUFFLE_MASKS};
static const struct mask masks[] = {SHUFFLE_MASKS,
                                    {"last_lane", "...............................a"},
                                    {"three_woven_teams", "abcabcabcabcabcabcabcabcabcabc.."}};

static struct lane *
new_lanes(const struct mask *mask)
{
    static struct lane *lanes;
    if (!lanes)
        lanes = gpu_pinned_memory(LANES * sizeof *lanes);
    int size = warp_lanes();
    for (int i = 0; i < LANES; i++) {
        lanes[i] = (struct lane){.value = scramble((uint64_t)i), .result = ~0ULL, .flag = -1};
        for (int other = 0; other < size && mask->teams[i % 32] != '.'; other++)
            if (mask->teams[other % 32] == mask->teams[i % 32])
                lanes[i].mask |= 1ULL << other;
    }
    return lanes;
}

static const struct kind {
    const char *name;
    int value;
} shuffles[] = {{"index", SHUFFLE_INDEX},
                {"up", SHUFFLE_UP},
                {"down", SHUFFLE_DOWN},
                {"xor", SHUFFLE_XOR}},
  widths[] = {{"2", 2}, {"4", 4}, {"8", 8}, {"16", 16}, {"warp", 0}},
  types[] = {{"float", LANE_FLOAT}, {"long_long", LANE_LONG}, {"double", LANE_DOUBLE}};

static int
source_lane(int kind, int lane, int selector, int width)
{
    int first = lane & -width;
    if (kind == SHUFFLE_INDEX)
        return first + (selector & (width - 1));
    int source = kind == SHUFFLE_UP     ? lane - selector
                 : kind == SHUFFLE_DOWN ? lane + selector
                                        : lane ^ selector;
    /* Only xor may read an earlier segment. */
    bool is_outside = source >= first + width || (source < first && kind != SHUFFLE_XOR);
    return is_outside ? lane : source;
}

/* In the last block each lane has its own selector. An index may be negative, or beyond the warp.
 */
static int
selector_of(int kind, int thread)
{
    static const int common[BLOCKS - 1] = {0, 1, 2, 3, 4, 7, 8, 15, 16, 21, 31};
    if (thread / THREADS < BLOCKS - 1)
        return common[thread / THREADS];
    int random = (int)(scramble((uint64_t)thread + LANES) % 256);
    return kind == SHUFFLE_INDEX ? random - 128 : random % 32;
}

static void
try_shuffle(int kind, int type, int width, const struct mask *mask)
{
    struct lane *lanes = new_lanes(mask);
    int size = warp_lanes();
    width = width ? width : size;
    for (int i = 0; i < LANES; i++) {
        lanes[i].selector = selector_of(kind, i);
        lanes[i].value >>= type == LANE_INT || type == LANE_FLOAT ? 32 : 0;
    }
    gpu_run(gpu_kernel("warp", "run_shuffle"), BLOCKS, THREADS,
            ARGUMENTS(&lanes, &kind, &type, &width));

    struct tally results = {0};
    for (int i = 0; i < LANES; i++) {
        int lane = i % size, source = source_lane(kind, lane, lanes[i].selector, width);
        /* What a lane outside the mask gives is undefined. */
        if (lanes[i].mask >> source & 1)
            tally(&results, lanes[i].result == lanes[i - lane + source].value,
                  "with selector %d, lane %d did not get the value of lane %d", lanes[i].selector,
                  lane, source);
    }
    expect_all_right(results);
}

PRODUCT3(warp, shuffle, FROM_MANUAL, shuffles, kind, widths, width, shuffle_masks, mask)
{
    try_shuffle(kind->value, LANE_INT, width->value, mask);
}

PRODUCT(warp, shuffle_of, FROM_MANUAL, types, type, shuffles, kind)
{
    try_shuffle(kind->value, type->value, 16, &masks[0]);
}

/* Blocks have nothing true, everything true, one exception either way, and ever fewer true. */
static bool
predicate_of(int thread, int threads)
{
    int block = thread / threads, rank = thread % threads;
    return block < 2   ? block
           : block < 4 ? (rank == threads - 1) == (block == 2)
                       : scramble((uint64_t)thread) % (uint64_t)(block - 2) == 0;
}

static const struct kind votes[] = {{"ballot", VOTE_BALLOT},
                                    {"any", VOTE_ANY},
                                    {"all", VOTE_ALL},
                                    {"match_any_32", MATCH_ANY_32},
                                    {"match_any_64", MATCH_ANY_64},
                                    {"match_all_32", MATCH_ALL_32},
                                    {"match_all_64", MATCH_ALL_64}};

static uint64_t
expected_vote(int kind, const struct lane *warp, int lane)
{
    uint64_t mask = warp[lane].mask, nonzero = 0, alike = 0;
    for (int other = 0; other < 64 && mask >> other; other++) {
        nonzero |= (uint64_t)(warp[other].value != 0) << other & mask;
        alike |= (uint64_t)(warp[other].value == warp[lane].value) << other & mask;
    }
    if (kind == VOTE_ANY || kind == VOTE_ALL)
        return kind == VOTE_ANY ? nonzero != 0 : nonzero == mask;
    if (kind == MATCH_ALL_32 || kind == MATCH_ALL_64)
        return alike == mask ? mask : 0;
    return kind == VOTE_BALLOT ? nonzero : alike;
}

PRODUCT(warp, vote, FROM_MANUAL, votes, vote, masks, mask)
{
    struct lane *lanes = new_lanes(mask);
    int size = warp_lanes(), kind = vote->value;
    /* Wide values differ only in their upper half. */
    int shift = kind == MATCH_ANY_64 || kind == MATCH_ALL_64 ? 40 : 8;
    for (int i = 0; i < LANES; i++)
        lanes[i].value = (predicate_of(i, THREADS) ? (i < 4 * THREADS ? 1 : 1 + i % 3ULL) : 0)
                         << shift;
    gpu_run(gpu_kernel("warp", "run_vote"), BLOCKS, THREADS, ARGUMENTS(&lanes, &kind));

    struct tally results = {0};
    for (int i = 0; i < LANES; i++) {
        if (!lanes[i].mask)
            continue;
        unsigned long long expected = expected_vote(kind, &lanes[i - i % size], i % size);
        tally(&results, lanes[i].result == expected, "thread %d got %#llx, not %#llx", i,
              lanes[i].result, expected);
        if (kind >= MATCH_ALL_32)
            tally(&results, (lanes[i].flag != 0) == (expected != 0), "thread %d has the flag %d", i,
                  lanes[i].flag);
    }
    expect_all_right(results);
}

static const struct kind reductions[] = {{"add", REDUCE_ADD},
                                         {"signed_min", REDUCE_MIN_SIGNED},
                                         {"signed_max", REDUCE_MAX_SIGNED},
                                         {"min", REDUCE_MIN},
                                         {"max", REDUCE_MAX},
                                         {"and", REDUCE_AND},
                                         {"or", REDUCE_OR},
                                         {"xor", REDUCE_XOR}};

static uint32_t
fold(int kind, uint32_t a, uint32_t b)
{
    bool is_less = kind <= REDUCE_MAX_SIGNED ? (int32_t)a < (int32_t)b : a < b;
    const uint32_t results[] = {
        [REDUCE_ADD] = a + b,
        [REDUCE_MIN_SIGNED] = is_less ? a : b,
        [REDUCE_MAX_SIGNED] = is_less ? b : a,
        [REDUCE_MIN] = is_less ? a : b,
        [REDUCE_MAX] = is_less ? b : a,
        [REDUCE_AND] = a & b,
        [REDUCE_OR] = a | b,
        [REDUCE_XOR] = a ^ b,
    };
    return results[kind];
}

PRODUCT(warp, reduce, FROM_MANUAL, reductions, reduction, masks, mask)
{
    struct lane *lanes = new_lanes(mask);
    int size = warp_lanes(), kind = reduction->value;
    /* Random words would make every `and` 0, and every `or` all ones. */
    for (int i = 0; i < LANES && (kind == REDUCE_AND || kind == REDUCE_OR); i++)
        lanes[i].value = (kind == REDUCE_AND ? ~0U : 0) ^ 1U << lanes[i].value % 32;
    gpu_run(gpu_kernel("reduce", "run_reduction"), BLOCKS, THREADS, ARGUMENTS(&lanes, &kind));

    struct tally results = {0};
    for (int i = 0; i < LANES; i++) {
        uint32_t expected = (uint32_t)lanes[i].value;
        for (int other = 0; other < size; other++)
            if (lanes[i].mask >> other & 1 && other != i % size)
                expected = fold(kind, expected, (uint32_t)lanes[i - i % size + other].value);
        if (lanes[i].mask)
            tally(&results, lanes[i].result == expected, "thread %d got %#llx, not %#x", i,
                  lanes[i].result, expected);
    }
    expect_all_right(results);
}

static const struct kind barriers[] = {{"count", BARRIER_COUNT},
                                       {"and", BARRIER_AND},
                                       {"or", BARRIER_OR}},
                         block_sizes[] = {{"part_of_a_warp", 7},
                                          {"a_ragged_block", 97},
                                          {"whole_warps", THREADS}};

PRODUCT(warp, barrier, FROM_MANUAL, barriers, barrier, block_sizes, size)
{
    struct lane *lanes = new_lanes(&masks[0]);
    int kind = barrier->value, threads = size->value, counts[BLOCKS] = {0};
    for (int i = 0; i < BLOCKS * threads; i++) {
        lanes[i].value = predicate_of(i, threads) ? 2 : 0;
        counts[i / threads] += lanes[i].value != 0;
    }
    gpu_run(gpu_kernel("warp", "run_barrier"), BLOCKS, (unsigned)threads, ARGUMENTS(&lanes, &kind));

    struct tally results = {0};
    for (int i = 0; i < BLOCKS * threads; i++) {
        int count = counts[i / threads];
        int expected = kind == BARRIER_COUNT ? count
                       : kind == BARRIER_OR  ? count > 0
                                             : count == threads;
        tally(&results, lanes[i].result == (unsigned)expected, "thread %d got %llu, not %d", i,
              lanes[i].result, expected);
    }
    expect_all_right(results);
}
