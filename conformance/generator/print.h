/* print.h: the state that the parts of the IR printer share.
 *
 * The IR is what clang gives before any pass has run: variables live in allocas, and pointers are
 * cast to the flat address space. Values are called %tN, variables %vN, arrays %aN (and %nN in
 * their own address space), and the scalar arguments %sN.
 */
#ifndef LS_GENERATOR_PRINT_H
#define LS_GENERATOR_PRINT_H

#include "conformance/generator/kernel.h"

struct operand {
    char text[48];
};

struct loop_labels {
    unsigned step, exit;
    const struct loop_labels *outer;
};

struct printer {
    FILE *out;
    const struct kernel *kernel;
    const struct usage *usage;
    unsigned function;
    unsigned value_count, label_count, label; /* `label` is that of the block being printed */
    const struct loop_labels *loop;
};

/* Each prints an instruction. The second names its result. */
void ls_emit(struct printer *p, const char *format, ...) __attribute__((format(printf, 2, 3)));
struct operand ls_define(struct printer *p, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

unsigned ls_new_label(struct printer *p);
void ls_begin_block(struct printer *p, unsigned label);
void ls_jump(struct printer *p, unsigned label);
void ls_branch(struct printer *p, const struct node *condition, unsigned yes, unsigned no);

/* Whether callees are given a pointer to this array. */
bool ls_is_passed(const struct printer *p, unsigned slot);
unsigned ls_address_space(const struct array *array);

extern const char *const ls_binary_names[BINARY_COUNT];

struct operand ls_operand(const char *format, ...) __attribute__((format(printf, 1, 2)));
const struct variable *ls_variable_of(const struct printer *p, const struct node *node);
/* The pointer that a variable holds. */
struct operand ls_load_pointer(struct printer *p, const struct node *node);
struct operand ls_print_value(struct printer *p, const struct node *node);
void ls_print_assignment(struct printer *p, const struct node *node);
void ls_print_observation(struct printer *p, unsigned bits, struct operand value);
/* A load, a store or an atomic. Returns what the memory held, except for a store. */
struct operand ls_print_access(struct printer *p, const struct node *node);
void ls_print_statements(struct printer *p, const struct node *list);

#endif
