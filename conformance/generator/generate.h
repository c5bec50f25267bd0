/* generate.h: the state that the parts of the generator share.
 *
 * C leaves the order of a call's arguments open, and a seed must give the same kernel under any
 * compiler. So no expression here has two operands that draw random numbers.
 */
#ifndef LS_GENERATOR_GENERATE_H
#define LS_GENERATOR_GENERATE_H

#include "conformance/generator/kernel.h"

/* How a value is meant to differ among threads. It is an aim and no promise: a value that only
 * looks uniform is just what a shape analysis must see through. */
enum spread { PER_GRID, PER_BLOCK, PER_WARP, AFFINE, VARYING };

/* Each kernel uses only some features. It then has much of those, and takes the paths that an
 * engine keeps for kernels without the others. */
struct features {
    bool barriers, cross_lane, warp_memory, atomics, calls, recursion, indirect_calls;
    bool irreducible, switches, hazards, jumps, divergent_returns, reals, pointers, quads;
    bool loops, idioms, broadcast;
    bool indexing; /* mostly long affine expressions, which are quick to compile */
    bool tidy;     /* keeps uniform variables and loops provably uniform */
    unsigned promise_percent;
};

/* How threads divide a writable array: each has `stride` elements in a row. */
struct layout {
    uint32_t stride;
    bool reversed, holds_counters;
    uint8_t swizzle;   /* xored into the thread's number */
    uint8_t atomic_op; /* for counters */
};

enum { MAX_LOOP_DEPTH = 3 };

struct generator {
    struct kernel *kernel;
    uint64_t state;
    struct features features;
    struct layout layouts[MAX_ARRAYS];
    enum spread parameter_spreads[MAX_FUNCTIONS][PARAMETER_COUNT];

    /* Where we are. */
    unsigned function;
    unsigned node_limit; /* past this, nothing more is nested */
    unsigned depth;
    enum spread control; /* the widest spread of the conditions that lead here */
    enum spread spreads[MAX_VARIABLES];
    bool is_counter[MAX_VARIABLES]; /* of a loop that we are in */
    struct {
        unsigned counter;
        bool is_uniform; /* and must stay so, for it may hold barriers */
    } loops[MAX_LOOP_DEPTH];
    unsigned loop_depth, first_visible_loop;
};

/* A list of statements being built. */
struct body {
    struct node *first, *last;
};

/* generate.c */
uint64_t ls_random(struct generator *g);
uint32_t ls_below(struct generator *g, uint32_t limit);
bool ls_chance(struct generator *g, unsigned percent);

#define LS_PICK(g, ...)                                                                            \
    ((const uint64_t[]){__VA_ARGS__}[ls_below(g, sizeof(uint64_t[]){__VA_ARGS__} / 8)])

/* generate_value.c */
unsigned ls_any_bits(struct generator *g);
enum spread ls_any_spread(struct generator *g, enum spread widest);
uint64_t ls_any_number(struct generator *g, unsigned bits);
struct node *ls_read_variable(struct generator *g, unsigned slot);
struct node *ls_value(struct generator *g, unsigned bits, enum spread spread, int depth);
/* A value below `limit`, which is a power of two. */
struct node *ls_small_value(struct generator *g, unsigned bits, enum spread spread, unsigned limit);
struct node *ls_condition(struct generator *g, enum spread spread, int depth);
/* A call of any function that this one may call, or NULL if there is none. */
struct node *ls_any_call(struct generator *g);

/* generate_access.c */
#define LS_SPACE(space) (1U << (space))
/* An array that this function may use, in one of the spaces of the bit set; or 0. */
unsigned ls_any_array(struct generator *g, unsigned spaces);
/* An element that no other thread has. */
struct node *ls_own_index(struct generator *g, unsigned slot);
struct node *ls_any_index(struct generator *g, unsigned slot, enum spread spread, int depth);
struct node *ls_load(struct generator *g, unsigned slot, struct node *index);
struct node *ls_store(struct generator *g, unsigned slot, struct node *index, struct node *value);
struct node *ls_any_load(struct generator *g, enum spread spread, int depth);
struct node *ls_any_store(struct generator *g);
struct node *ls_any_atomic(struct generator *g);

/* generate_statement.c */
void ls_append(struct body *body, struct node *statement);
/* Returns its slot, or -1 if the function has all that it can. */
int ls_new_variable(struct generator *g, unsigned bits, enum spread spread);
struct node *ls_assign(struct generator *g, unsigned slot, struct node *value);
struct node *ls_statement(struct generator *g, enum node_kind kind, struct node *child);
struct node *ls_if(struct generator *g, struct node *condition, struct node *body);
/* Up to `most` statements, which run under a condition of this spread. */
struct node *ls_body(struct generator *g, enum spread control, unsigned most);
/* The same, but it may end by jumping. */
struct node *ls_arm(struct generator *g, enum spread control, unsigned most, unsigned jump_percent);
void ls_add_statement(struct generator *g, struct body *body);
/* Threads write their own elements of shared memory, meet, and read each other's. */
void ls_add_exchange(struct generator *g, struct body *body, enum node_kind meeting);

/* generate_idiom.c */
void ls_add_idiom(struct generator *g, struct body *body);

/* generate_loop.c */
void ls_add_loop(struct generator *g, struct body *body);
/* A break, a continue or a return; NULL if none suits this place. */
struct node *ls_any_jump(struct generator *g);
/* A branch that some threads take in some iterations of this loop, and that ends in a jump. */
struct node *ls_early_exit(struct generator *g);

#endif
