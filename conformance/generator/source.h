/* source.h: the state that the parts of the C++ printer share. The same text is HIP, MUSA and CUDA.
 *
 * NVIDIA's lanes do not stay together by themselves, so a kernel whose lanes interact keeps the set
 * that the model has active in a variable, `m`, and hands it to each _sync function. Every branch
 * and join is then a vote. A jump must pass the votes on its way, so it sets `jump` and goes only
 * as far as the next join. Any other kernel jumps straight to its label.
 *
 * Values are called tN, variables vN, arrays aN, and the scalar arguments sN. */
#ifndef LS_GENERATOR_SOURCE_H
#define LS_GENERATOR_SOURCE_H

#include "conformance/generator/kernel.h"

struct source_loop {
    unsigned number;
    const struct source_loop *outer;
};

struct writer {
    FILE *out;
    const struct kernel *kernel;
    const struct usage *usage;
    bool keeps_masks;
    unsigned function, depth, name_count;
    const char *join; /* the label of the next one */
    const struct source_loop *loop;
    struct kept_text *texts;
};

/* source.c */

/* A string that lasts as long as the function is being written. */
const char *ls_keep(struct writer *w, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void ls_line(struct writer *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Declares a new value of that type, and sets it unless `value` is NULL. Returns its name. */
const char *ls_name_value(struct writer *w, const char *type, const char *value);
const char *ls_type(unsigned bits);
/* The arrays that callees are given, each after a comma. */
const char *ls_passed_arrays(struct writer *w, bool with_types);

/* source_value.c. What has an effect is written first, so the expression has none. */
const char *ls_source_value(struct writer *w, const struct node *node);
/* A load, a store or an atomic. Gives what the memory held, except for a store. */
const char *ls_source_access(struct writer *w, const struct node *node);

/* source_statement.c */

struct source_branch {
    const char *entered, *taken, *join, *outer_join;
};

struct source_branch ls_open_branch(struct writer *w, const char *condition);
void ls_open_else(struct writer *w, const struct source_branch *branch);
void ls_close_branch(struct writer *w, const struct source_branch *branch, bool jumps);
void ls_source_statements(struct writer *w, const struct node *list);

#endif
