/* print_value.c: expressions and assignments as LLVM IR. */
#include "conformance/generator/print.h"

#include <inttypes.h>
#include <stdarg.h>

const char *const ls_binary_names[] = {"add",  "sub",  "mul",  "and",  "or",   "xor",
                                       "shl",  "lshr", "ashr", "udiv", "urem", "sdiv",
                                       "srem", "umin", "umax", "smin", "smax"};

struct operand
ls_operand(const char *format, ...)
{
    struct operand operand;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(operand.text, sizeof operand.text, format, arguments);
    va_end(arguments);
    return operand;
}

static const char *
wrap_flags(const struct node *node)
{
    static const char *const names[] = {"", " nsw", " nuw", " nuw nsw"};
    return names[node->flags & (NO_SIGNED_WRAP | NO_UNSIGNED_WRAP)];
}

static const char *
binary_flags(const struct node *node)
{
    if (node->op <= MUL || node->op == SHL)
        return wrap_flags(node);
    if (!(node->flags & EXACT))
        return "";
    if (node->op == OR)
        return " disjoint";
    bool divides = node->op == LSHR || node->op == ASHR || node->op == UDIV || node->op == SDIV;
    return divides ? " exact" : "";
}

static struct operand
print_binary(struct printer *p, const struct node *node, const struct operand in[])
{
    const char *name = ls_binary_names[node->op];
    unsigned bits = node->bits;
    if (node->op >= UMIN)
        return ls_define(p, "call i%u @llvm.%s.i%u(i%u %s, i%u %s)", bits, name, bits, bits,
                         in[0].text, bits, in[1].text);
    return ls_define(p, "%s%s i%u %s, %s", name, binary_flags(node), bits, in[0].text, in[1].text);
}

static struct operand
print_cast(struct printer *p, const struct node *node, unsigned from, const struct operand in[])
{
    static const char *const names[] = {"zext", "sext", "trunc"};
    const char *flags = node->op == TRUNC                           ? wrap_flags(node)
                        : node->op == ZEXT && (node->flags & EXACT) ? " nneg"
                                                                    : "";
    return ls_define(p, "%s%s i%u %s to i%u", names[node->op], flags, from, in[0].text, node->bits);
}

static struct operand
print_real(struct printer *p, const struct node *node, const struct operand in[])
{
    static const char *const names[] = {"fadd", "fsub", "fmul", "fdiv"};
    const char *type = node->bits == 32 ? "float" : "double";
    struct operand odd = ls_define(p, "or i%u %s, 1", node->bits, in[1].text);
    struct operand x = ls_define(p, "sitofp i%u %s to %s", node->bits, in[0].text, type);
    struct operand y = ls_define(p, "sitofp i%u %s to %s", node->bits, odd.text, type);
    struct operand result = ls_define(p, "%s %s %s, %s", names[node->op], type, x.text, y.text);
    return ls_define(p, "bitcast %s %s to i%u", type, result.text, node->bits);
}

static struct operand
print_builtin(struct printer *p, const struct node *node)
{
    char axis = "xyz"[node->slot];
    switch (node->op) {
    case THREAD_ID:
        return ls_define(p, "call i32 @llvm.amdgcn.workitem.id.%c()", axis);
    case BLOCK_ID:
        return ls_define(p, "call i32 @llvm.amdgcn.workgroup.id.%c()", axis);
    case BLOCK_DIM:
        return ls_define(p, "call i32 @block_dim_%c()", axis);
    case GRID_DIM:
        return ls_define(p, "call i32 @grid_dim_%c()", axis);
    default: {
        static const char *const names[] = {[THREAD_IN_BLOCK] = "thread_in_block",
                                            [THREAD_IN_GRID] = "thread_in_grid",
                                            [BLOCK_THREADS] = "block_threads",
                                            [LANE_ID] = "lane_id",
                                            [WARP_SIZE] = "llvm.amdgcn.wavefrontsize"};
        return ls_define(p, "call i32 @%s()", names[node->op]);
    }
    }
}

static struct operand
print_cross_lane(struct printer *p, const struct node *node, const struct operand in[])
{
    switch (node->op) {
    case BALLOT:
        return ls_define(p, "call i64 @llvm.amdgcn.ballot.i64(i1 %s)", in[0].text);
    case FIRST_LANE:
        return ls_define(p, "call i32 @llvm.amdgcn.readfirstlane.i32(i32 %s)", in[0].text);
    case READ_LANE:
        return ls_define(p, "call i32 @llvm.amdgcn.readlane.i32(i32 %s, i32 %s)", in[0].text,
                         in[1].text);
    default: {
        struct operand byte = ls_define(p, "shl i32 %s, 2", in[1].text);
        return ls_define(p, "call i32 @llvm.amdgcn.ds.bpermute(i32 %s, i32 %s)", byte.text,
                         in[0].text);
    }
    }
}

static struct operand
print_choice(struct printer *p, const struct node *node)
{
    unsigned labels[2], ends[2];
    struct operand values[2];
    labels[0] = ls_new_label(p);
    labels[1] = ls_new_label(p);
    unsigned join = ls_new_label(p);
    ls_branch(p, node->child[0], labels[0], labels[1]);
    for (int i = 0; i < 2; i++) {
        ls_begin_block(p, labels[i]);
        values[i] = ls_print_value(p, node->child[i + 1]);
        ends[i] = p->label;
        ls_jump(p, join);
    }
    ls_begin_block(p, join);
    return ls_define(p, "phi i%u [ %s, %%b%u ], [ %s, %%b%u ]", node->bits, values[0].text, ends[0],
                     values[1].text, ends[1]);
}

static struct operand
print_call(struct printer *p, const struct node *node, const struct operand in[])
{
    uint64_t seed = p->kernel->seed;
    struct operand callee = ls_operand("@k%" PRIu64 "_f%u", seed, node->slot);
    if (node->child[2])
        callee = ls_define(p, "select i1 %s, ptr @k%" PRIu64 "_f%u, ptr %s", in[2].text, seed,
                           node->other, callee.text);

    char arrays[MAX_ARRAYS * 16] = "", *end = arrays;
    for (unsigned slot = 0; slot < p->kernel->array_count; slot++)
        if (ls_is_passed(p, slot))
            end += sprintf(end, ", ptr %%a%u", slot);
    return ls_define(p, "call i32 %s(i32 %s, i64 %s%s) convergent", callee.text, in[0].text,
                     in[1].text, arrays);
}

const struct variable *
ls_variable_of(const struct printer *p, const struct node *node)
{
    return &p->kernel->functions[p->function].variables[node->slot];
}

struct operand
ls_load_pointer(struct printer *p, const struct node *node)
{
    return ls_define(p, "load ptr, ptr addrspace(5) %%v%u", node->slot);
}

static struct operand
print_variable(struct printer *p, const struct node *node)
{
    unsigned array = ls_variable_of(p, node)->array;
    if (!array)
        return ls_define(p, "load i%u, ptr addrspace(5) %%v%u", node->bits, node->slot);

    struct operand address = ls_define(p, "ptrtoint ptr %s to i64", ls_load_pointer(p, node).text);
    struct operand start = ls_define(p, "ptrtoint ptr %%a%u to i64", array);
    struct operand bytes = ls_define(p, "sub i64 %s, %s", address.text, start.text);
    return ls_define(p, "ashr exact i64 %s, %d", bytes.text,
                     __builtin_ctz(p->kernel->arrays[array].bits / 8));
}

struct operand
ls_print_value(struct printer *p, const struct node *node)
{
    if (node->kind == NODE_CHOICE)
        return print_choice(p, node);
    if (node->kind == NODE_LOAD)
        return ls_print_access(p, node);

    struct operand in[3] = {0};
    for (int i = 0; i < 3 && node->child[i]; i++)
        in[i] = ls_print_value(p, node->child[i]);
    unsigned from = node->child[0] ? node->child[0]->bits : 0;
    static const char *const predicates[] = {"eq",  "ne",  "ult", "ule", "ugt",
                                             "uge", "slt", "sle", "sgt", "sge"};
    switch (node->kind) {
    case NODE_ARGUMENT:
        return ls_operand("%%s%u", node->slot);
    case NODE_BUILTIN:
        return print_builtin(p, node);
    case NODE_VARIABLE:
        return print_variable(p, node);
    case NODE_BINARY:
        return print_binary(p, node, in);
    case NODE_COMPARE:
        return ls_define(p, "icmp %s i%u %s, %s", predicates[node->op], from, in[0].text,
                         in[1].text);
    case NODE_CAST:
        return print_cast(p, node, from, in);
    case NODE_REAL:
        return print_real(p, node, in);
    case NODE_SELECT:
        return ls_define(p, "select i1 %s, i%u %s, i%u %s", in[0].text, node->bits, in[1].text,
                         node->bits, in[2].text);
    case NODE_CROSS:
        return print_cross_lane(p, node, in);
    case NODE_BROADCAST:
        return ls_define(p, "call i32 @broadcast(ptr %%a%d, i32 %s, i32 %" PRIu64 ")",
                         MAILBOX_ARRAY, in[0].text, node->value);
    case NODE_CALL:
        return print_call(p, node, in);
    default:
        return ls_operand("%" PRId64, node->bits == 1 ? (int64_t)node->value
                                                      : ls_signed(node->value, node->bits));
    }
}

void
ls_print_assignment(struct printer *p, const struct node *node)
{
    const struct variable *variable = ls_variable_of(p, node);
    const struct node *value = node->child[0];
    if (!variable->array) {
        ls_emit(p, "store i%u %s, ptr addrspace(5) %%v%u", variable->bits,
                ls_print_value(p, value).text, node->slot);
        return;
    }

    /* p += n steps the pointer itself, which makes it a loop-carried value. */
    struct operand start = ls_operand("%%a%u", variable->array);
    if (value->kind == NODE_BINARY && value->op == ADD && value->child[0]->kind == NODE_VARIABLE &&
        value->child[0]->slot == node->slot) {
        start = ls_load_pointer(p, node);
        value = value->child[1];
    }
    struct operand pointer =
        ls_define(p, "getelementptr i%u, ptr %s, i64 %s", p->kernel->arrays[variable->array].bits,
                  start.text, ls_print_value(p, value).text);
    ls_emit(p, "store ptr %s, ptr addrspace(5) %%v%u", pointer.text, node->slot);
}

void
ls_print_observation(struct printer *p, unsigned bits, struct operand value)
{
    if (bits == 64) {
        struct operand high = ls_define(p, "lshr i64 %s, 32", value.text);
        high = ls_define(p, "trunc i64 %s to i32", high.text);
        high = ls_define(p, "mul i32 %s, 7", high.text);
        value = ls_define(p, "trunc i64 %s to i32", value.text);
        value = ls_define(p, "add i32 %s, %s", value.text, high.text);
    } else if (bits < 32) {
        value = ls_define(p, "zext i%u %s to i32", bits, value.text);
    }
    ls_emit(p, "call void @observe(ptr %%a%d, i32 %s)", TRACE_ARRAY, value.text);
}
