/* warp.h: what warp.c and its kernels agree on. */
#ifndef LS_CONFORMANCE_PORTABLE_WARP_H
#define LS_CONFORMANCE_PORTABLE_WARP_H

/* A lane with no mask takes no part. */
struct lane {
    unsigned long long mask, value, result;
    int selector, flag;
};

enum shuffle { SHUFFLE_INDEX, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_XOR };
enum lane_type { LANE_INT, LANE_FLOAT, LANE_LONG, LANE_DOUBLE };

enum vote {
    VOTE_BALLOT,
    VOTE_ANY,
    VOTE_ALL,
    MATCH_ANY_32,
    MATCH_ANY_64,
    MATCH_ALL_32,
    MATCH_ALL_64,
};

enum reduction {
    REDUCE_ADD,
    REDUCE_MIN_SIGNED,
    REDUCE_MAX_SIGNED,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
};

enum barrier { BARRIER_COUNT, BARRIER_AND, BARRIER_OR };

#endif
