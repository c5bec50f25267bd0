/* print_access.c: loads, stores and atomics as LLVM IR. */
#include "conformance/generator/print.h"

/* With its type. */
static struct operand
print_address(struct printer *p, const struct node *node)
{
    const struct array *array = &p->kernel->arrays[node->slot];
    const struct node *index = node->child[0];
    if (index->kind == NODE_VARIABLE && ls_variable_of(p, index)->array == node->slot &&
        node->bits == array->bits && !node->child[1])
        return ls_operand("ptr %s", ls_load_pointer(p, index).text);

    struct operand offset = ls_print_value(p, index);
    struct operand type = ls_operand("ptr"), start = ls_operand("%%a%u", node->slot);
    if (node->child[1]) {
        start = ls_define(p, "select i1 %s, ptr %%a%u, ptr %%a%u",
                          ls_print_value(p, node->child[1]).text, node->other, node->slot);
    } else if (p->kernel->keeps_address_spaces && p->function == 0) {
        type = ls_operand("ptr addrspace(%u)", ls_address_space(array));
        start = ls_operand("%%n%u", node->slot);
    }
    struct operand address = ls_define(p, "getelementptr%s i%u, %s %s, i%u %s",
                                       node->flags & IN_BOUNDS ? " inbounds" : "", node->bits,
                                       type.text, start.text, index->bits, offset.text);
    return ls_operand("%s %s", type.text, address.text);
}

/* Returns the old value, and in `*succeeded` whether it was replaced. */
static struct operand
print_compare_exchange(struct printer *p, unsigned bits, const struct operand in[3],
                       struct operand *succeeded)
{
    struct operand pair = ls_define(p, "cmpxchg %s, i%u %s, i%u %s monotonic monotonic", in[0].text,
                                    bits, in[1].text, bits, in[2].text);
    *succeeded = ls_define(p, "extractvalue { i%u, i1 } %s, 1", bits, pair.text);
    return ls_define(p, "extractvalue { i%u, i1 } %s, 0", bits, pair.text);
}

static struct operand
print_retry_loop(struct printer *p, unsigned bits, struct operand address, struct operand value)
{
    unsigned again = ls_new_label(p), done = ls_new_label(p);
    ls_jump(p, again);
    ls_begin_block(p, again);
    struct operand in[3] = {address}, succeeded;
    in[1] = ls_define(p, "load atomic i%u, %s monotonic, align %u", bits, address.text, bits / 8);
    in[2] = ls_define(p, "add i%u %s, %s", bits, in[1].text, value.text);
    struct operand old = print_compare_exchange(p, bits, in, &succeeded);
    ls_emit(p, "br i1 %s, label %%b%u, label %%b%u", succeeded.text, done, again);
    ls_begin_block(p, done);
    return old;
}

static void
print_tally(struct printer *p, unsigned bits, struct operand old, struct operand value)
{
    struct operand twice = ls_define(p, "shl i%u %s, 1", bits, old.text);
    struct operand sum = ls_define(p, "add i%u %s, %s", bits, twice.text, value.text);
    struct operand step = ls_define(p, "mul i%u %s, %s", bits, sum.text, value.text);
    if (bits == 64)
        step = ls_define(p, "trunc i64 %s to i32", step.text);
    ls_define(p, "atomicrmw add ptr %%a%d, i32 %s monotonic", TALLY_ARRAY, step.text);
}

static struct operand
print_atomic(struct printer *p, const struct node *node, struct operand address,
             struct operand value)
{
    if (node->op == ADD_BY_RETRY)
        return print_retry_loop(p, node->bits, address, value);
    if (node->op == COMPARE_EXCHANGE) {
        struct operand in[3] = {address, ls_print_value(p, node->child[3]), value}, succeeded;
        return print_compare_exchange(p, node->bits, in, &succeeded);
    }

    const char *name = node->op == EXCHANGE ? "xchg"
                       : node->op == TICKET ? "add"
                                            : ls_binary_names[node->op] + (node->op >= SMIN);
    struct operand old = ls_define(p, "atomicrmw %s %s, i%u %s syncscope(\"agent\") monotonic",
                                   name, address.text, node->bits, value.text);
    if (node->op == TICKET)
        print_tally(p, node->bits, old, value);
    return old;
}

static struct operand
print_access_in_quad(struct printer *p, const struct node *node)
{
    unsigned bits = node->bits, width = node->child[0]->bits;
    struct operand index = ls_print_value(p, node->child[0]), value = {0};
    if (node->kind == NODE_STORE)
        value = ls_print_value(p, node->child[2]);

    /* Not an index of vectors: that would be a pointer difference shifted inexactly, which LLVM
     * 22's InstSimplify wrongly folds back to the pointer itself. */
    struct operand number = ls_define(p, "and i%u %s, -4", width, index.text);
    struct operand place = ls_define(p, "and i%u %s, 3", width, index.text);
    struct operand address =
        ls_define(p, "getelementptr i%u, ptr %%a%u, i%u %s", bits, node->slot, width, number.text);
    struct operand quad =
        ls_define(p, "load <4 x i%u>, ptr %s, align %u", bits, address.text, bits / 8);
    if (node->kind == NODE_LOAD)
        return ls_define(p, "extractelement <4 x i%u> %s, i%u %s", bits, quad.text, width,
                         place.text);

    quad = ls_define(p, "insertelement <4 x i%u> %s, i%u %s, i%u %s", bits, quad.text, bits,
                     value.text, width, place.text);
    ls_emit(p, "store <4 x i%u> %s, ptr %s, align %u", bits, quad.text, address.text, bits / 8);
    return value;
}

struct operand
ls_print_access(struct printer *p, const struct node *node)
{
    if (node->flags & IN_QUAD)
        return print_access_in_quad(p, node);

    const char *qualifier = p->kernel->arrays[node->slot].is_volatile ? " volatile" : "";
    struct operand address = print_address(p, node);
    if (node->kind == NODE_LOAD)
        return ls_define(p, "load%s i%u, %s", qualifier, node->bits, address.text);

    struct operand value = ls_print_value(p, node->child[2]);
    if (node->kind == NODE_ATOMIC)
        return print_atomic(p, node, address, value);
    ls_emit(p, "store%s i%u %s, %s", qualifier, node->bits, value.text, address.text);
    return value;
}
