/* litmus.h: what litmus.c and its kernel agree on. */
#ifndef LS_CONFORMANCE_PORTABLE_LITMUS_H
#define LS_CONFORMANCE_PORTABLE_LITMUS_H

/* An actor is a group of threads, each of which plays the same part in a trial of its own. */
enum { MOST_ACTORS = 4, MOST_STEPS = 2, PLACES = 2, ACTOR_THREADS = 128, ROUNDS = 16 };
enum { TRIALS = ACTOR_THREADS * ROUNDS };

enum fence { NO_FENCE, BLOCK_FENCE, DEVICE_FENCE, SYSTEM_FENCE };

/* A store of `value`, or a load if that is 0. `place` is 'x', 'y', or 0 for no step. */
struct step {
    int place, value;
};

struct script {
    struct step steps[MOST_ACTORS][MOST_STEPS];
};

struct stage {
    int places[PLACES][TRIALS];
    int loaded[MOST_ACTORS][MOST_STEPS][TRIALS];
    unsigned arrivals;
};

#endif
