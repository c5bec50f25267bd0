/* kernel.h: a random kernel as a tree, and the stages that it goes through.
 *
 *     seed -> generate -> repair <-> model -> print -> run -> shrink
 *
 * The generator only aims at kernels that have one right answer. The model, which computes that
 * answer on the host, is the judge: it names the node that races, overruns or is ambiguous, and
 * the repair blunts that node. So the generator may take risks, and the shrinker may try anything.
 */
#ifndef LS_GENERATOR_KERNEL_H
#define LS_GENERATOR_KERNEL_H

#include "conformance/report/report.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Children are listed in order; one in brackets may be NULL. A body is a list of statements. */
enum node_kind {
    /* Values: integers of 1, 8, 16, 32 or 64 bits. */
    NODE_CONSTANT,
    NODE_ARGUMENT, /* the kernel's scalar argument `slot` */
    NODE_BUILTIN,  /* `op` along axis `slot` */
    NODE_VARIABLE, /* variable `slot` of this function */
    NODE_BINARY,   /* left, right */
    NODE_COMPARE,  /* left, right */
    NODE_CAST,     /* operand */
    NODE_REAL,     /* left, right: converted to floating point; gives the result's bits */
    NODE_SELECT,   /* condition, then, else */
    NODE_CHOICE,   /* the same, but only the chosen arm runs */
    NODE_LOAD,     /* index, [condition under which array `other` takes the place of `slot`] */
    NODE_CROSS,    /* operand, [lane] */
    NODE_CALL,     /* two arguments, [condition under which function `other` is called] */

    /* value: that of thread `value`, for which the rest of its block spin. One in a kernel. */
    NODE_BROADCAST,

    /* Statements. */
    NODE_BLOCK,   /* [body] */
    NODE_ASSIGN,  /* value */
    NODE_OBSERVE, /* value: mixed into the thread's element of the trace array */
    NODE_STORE,   /* as a load, then the value */
    NODE_ATOMIC,  /* index, NULL, value, [value to compare with] */
    NODE_IF,      /* condition, [body], [body] */
    NODE_SWITCH,  /* value, [list of cases], [body of the default] */
    NODE_CASE,    /* [body] */
    /* condition, [body], [step], [condition for entering at the step, which is irreducible].
     * The step counts as outside the loop for the jumps in it. */
    NODE_LOOP,
    NODE_BREAK, /* past `slot` inner loops; does nothing if there are too few */
    NODE_CONTINUE,
    NODE_RETURN, /* [value] */
    NODE_BARRIER,
    NODE_WARP_BARRIER,
    NODE_HAZARD, /* must never be reached */
};

enum builtin {
    THREAD_ID,
    BLOCK_ID,
    BLOCK_DIM,
    GRID_DIM,
    THREAD_IN_BLOCK, /* these have no axis */
    THREAD_IN_GRID,
    BLOCK_THREADS,
    LANE_ID,
    WARP_SIZE,
};

/* clang-format off */
enum binary { ADD, SUB, MUL, AND, OR, XOR, SHL, LSHR, ASHR, UDIV, UREM, SDIV, SREM,
              UMIN, UMAX, SMIN, SMAX, BINARY_COUNT };
/* clang-format on */
enum compare { EQ, NE, ULT, ULE, UGT, UGE, SLT, SLE, SGT, SGE, COMPARE_COUNT };
enum cast { ZEXT, SEXT, TRUNC };
enum real { FADD, FSUB, FMUL, FDIV, REAL_COUNT };
enum cross { BALLOT, FIRST_LANE, READ_LANE, SHUFFLE };
enum hazard { TRAP, SPIN, UNREACHABLE, HAZARD_COUNT };

/* An atomic's `op` is one of these, or a binary operation that commutes. */
enum atomic {
    EXCHANGE = BINARY_COUNT,
    COMPARE_EXCHANGE,
    ADD_BY_RETRY, /* a loop round a compare-and-exchange */
    /* Adds v, then adds (old + v)^2 - old^2 to the tally array. In whichever order threads come,
     * the sum telescopes, so the values returned are checked though they vary from run to run. */
    TICKET,
};

enum node_flag {
    /* LLVM's promises. The model withdraws those that an executing thread breaks. */
    NO_SIGNED_WRAP = 1,
    NO_UNSIGNED_WRAP = 2,
    EXACT = 4, /* also "disjoint" on an or, and "nneg" on a zext */
    PROMISES = 7,

    IN_BOUNDS = 8,
    OBSERVES_OLD = 16,  /* an atomic */
    TESTS_LAST = 32,    /* a loop */
    FALLS_THROUGH = 64, /* a case */
    IN_QUAD = 128,      /* a load or a store, by way of the vector of four that has the element */
};

enum { CHILD_COUNT = 4 };

struct node {
    enum node_kind kind;
    uint8_t op, flags;
    uint8_t bits; /* of the value, or of what a statement stores */
    uint8_t slot, other;
    uint64_t value; /* of a constant or a case */
    struct node *child[CHILD_COUNT], *next;
};

enum space { INPUT, GLOBAL, SHARED, PRIVATE }; /* inputs are global and never written */

struct array {
    enum space space;
    uint8_t bits;
    uint8_t owner; /* the function in whose frame a private array lies */
    bool is_volatile, is_dynamic;
    uint32_t length;
};

struct variable {
    uint8_t bits;
    uint8_t array; /* if not 0, the variable is held as a pointer to that element of this array */
};

enum {
    TRACE_ARRAY,
    TALLY_ARRAY,
    MAILBOX_ARRAY, /* for the broadcast */
    MAX_ARRAYS = 16,
    MAX_VARIABLES = 24,
    MAX_FUNCTIONS = 4,
    MAX_THREADS = 1024,
    MAX_NODES = 8192,
    ARGUMENT_COUNT = 5,
    PARAMETER_COUNT = 2,
    WARP_SIZE_COUNT = 2,
};

extern const uint8_t ls_argument_bits[ARGUMENT_COUNT];
extern const uint8_t ls_parameter_bits[PARAMETER_COUNT];
extern const uint32_t ls_warp_sizes[WARP_SIZE_COUNT];

/* Function 0 is the kernel. The others take their first variables as parameters and return 32
 * bits. Variables and private arrays start as zero. */
struct function {
    struct node *body;
    struct variable variables[MAX_VARIABLES];
    unsigned variable_count;
};

/* Holds all its nodes, so a copy that is assigned back undoes any edit. */
struct kernel {
    uint64_t seed;
    uint32_t grid[3], block[3];
    uint64_t arguments[ARGUMENT_COUNT];
    bool keeps_address_spaces; /* as optimised IR does, in place of clang's flat pointers */
    struct array arrays[MAX_ARRAYS];
    struct function functions[MAX_FUNCTIONS];
    unsigned array_count, function_count, node_count;
    struct node nodes[MAX_NODES];
};

static inline uint64_t
ls_truncate(uint64_t value, unsigned bits)
{
    return bits < 64 ? value & ((UINT64_C(1) << bits) - 1) : value;
}

static inline int64_t
ls_signed(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint32_t
ls_volume(const uint32_t size[3])
{
    return size[0] * size[1] * size[2];
}

static inline bool
ls_is_global(const struct array *array)
{
    return array->space == INPUT || array->space == GLOBAL;
}

static inline size_t
ls_array_bytes(const struct array *array)
{
    return (size_t)array->length * array->bits / 8;
}

/* kernel.c */

uint64_t ls_mix(uint64_t value);
/* What a global array holds before the launch. The caller frees it. */
uint8_t *ls_initial_contents(unsigned slot, const struct array *array);
uint64_t ls_read_element(const uint8_t *bytes, size_t index, unsigned bits);
void ls_write_element(uint8_t *bytes, size_t index, unsigned bits, uint64_t value);

struct node *ls_node(struct kernel *kernel, struct node node);
struct node *ls_copy(struct kernel *kernel, const struct node *value);
struct node *ls_constant(struct kernel *kernel, unsigned bits, uint64_t value);
struct node *ls_builtin(struct kernel *kernel, enum builtin which, unsigned axis);
struct node *ls_binary(struct kernel *kernel, enum binary op, struct node *left,
                       struct node *right);
struct node *ls_binary_with(struct kernel *kernel, enum binary op, struct node *left,
                            uint64_t right);
struct node *ls_compare(struct kernel *kernel, enum compare op, struct node *left,
                        struct node *right);
/* Truncates, extends by `extension` or does nothing, whichever gives `bits`. */
struct node *ls_resize(struct kernel *kernel, struct node *value, unsigned bits,
                       enum cast extension);
/* Overwrites a node, keeping its place in its list. */
void ls_replace(struct node *node, struct node replacement);
/* Makes a value the constant 0, and a statement empty. */
void ls_erase(struct node *node);

/* What the kernel can reach. */
struct usage {
    bool functions[MAX_FUNCTIONS], arrays[MAX_ARRAYS], variables[MAX_FUNCTIONS][MAX_VARIABLES];
    uint16_t nodes[MAX_NODES]; /* their numbers, parents first */
    unsigned node_count;
};

void ls_find_usage(const struct kernel *kernel, struct usage *usage);

/* generate.c */
void ls_generate(struct kernel *kernel, uint64_t seed);

/* model.c */

enum problem {
    NO_PROBLEM,
    BAD_OPERAND, /* of a shift or a division */
    OUT_OF_BOUNDS,
    RACE,
    UNDEFINED, /* anything else that has no one right answer, or that takes too long */
};

struct verdict {
    enum problem problem;
    struct node *culprit;
};

/* The global arrays after the launch, for each warp size; NULL for inputs and the rest. */
struct answer {
    uint8_t *arrays[WARP_SIZE_COUNT][MAX_ARRAYS];
};

/* Runs the kernel on the host at each warp size. There is an answer only if there is no problem. */
struct verdict ls_model(struct kernel *kernel, struct answer *answer);
void ls_free_answer(struct answer *answer);

/* repair.c: changes the kernel until it has one right answer. */
void ls_repair(struct kernel *kernel, struct answer *answer);

/* print.c: LLVM IR for amdgcn. A module is any number of kernels, and the library once. */
void ls_print_module_head(FILE *out);
void ls_print_kernel(FILE *out, const struct kernel *kernel);
void ls_print_module_library(FILE *out);

/* source.c: C++ that is HIP, MUSA and CUDA at once. A file is the prelude and then any kernels. */
void ls_write_source_prelude(FILE *out);
void ls_write_source(FILE *out, const struct kernel *kernel);

#endif
