/* source_statement.c: control flow as C++; see source.h for how masks follow it. */
#include "conformance/generator/source.h"

#include <inttypes.h>

/* The values of `jump`. */
enum { RETURNING = 1 };

static unsigned
breaking(const struct source_loop *loop)
{
    return 2 * loop->number + 2;
}

static unsigned
continuing(const struct source_loop *loop)
{
    return 2 * loop->number + 3;
}

static bool
may_jump(const struct node *node)
{
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE || node->kind == NODE_RETURN)
        return true;
    for (int i = 0; i < CHILD_COUNT; i++)
        for (const struct node *child = node->child[i]; child; child = child->next)
            if (may_jump(child))
                return true;
    return false;
}

/* Of the lanes that entered, those that are jumping go on to the label. */
static void
join(struct writer *w, const char *entered, const char *onward)
{
    ls_line(w, "m = vote(%s, !jump); if (jump) goto %s;", entered, onward);
}

struct source_branch
ls_open_branch(struct writer *w, const char *condition)
{
    struct source_branch branch = {.outer_join = w->join};
    if (w->keeps_masks) {
        condition = ls_name_value(w, "bool", condition);
        branch.entered = ls_name_value(w, "Lanes", "m");
        branch.taken = ls_name_value(w, "Lanes", ls_keep(w, "vote(m, %s)", condition));
        w->join = branch.join = ls_keep(w, "join%u", w->name_count++);
    }
    ls_line(w, "if (%s) {", condition);
    w->depth++;
    if (w->keeps_masks)
        ls_line(w, "m = %s;", branch.taken);
    return branch;
}

void
ls_open_else(struct writer *w, const struct source_branch *branch)
{
    w->depth--;
    ls_line(w, "} else {");
    w->depth++;
    if (w->keeps_masks)
        ls_line(w, "m = %s & ~%s;", branch->entered, branch->taken);
}

void
ls_close_branch(struct writer *w, const struct source_branch *branch, bool jumps)
{
    w->depth--;
    ls_line(w, "}");
    w->join = branch->outer_join;
    if (w->keeps_masks && jumps) {
        ls_line(w, "%s:", branch->join);
        join(w, branch->entered, w->join);
    } else if (w->keeps_masks) {
        ls_line(w, "m = %s;", branch->entered);
    }
}

static void
write_if(struct writer *w, const struct node *node)
{
    struct source_branch branch = ls_open_branch(w, ls_source_value(w, node->child[0]));
    ls_source_statements(w, node->child[1]);
    if (node->child[2]) {
        ls_open_else(w, &branch);
        ls_source_statements(w, node->child[2]);
    }
    ls_close_branch(w, &branch, may_jump(node));
}

/* A row of branches, so that those who fall into a case run it with those who chose it. */
static void
write_switch_with_masks(struct writer *w, const struct node *node, const char *value)
{
    const char *runs = ls_name_value(w, "bool", "false"), *done = ls_name_value(w, "bool", "false");
    for (const struct node *arm = node->child[1]; arm; arm = arm->next) {
        if (arm->kind != NODE_CASE)
            continue;
        ls_line(w, "%s |= %s == %" PRIu64 ";", runs, value, arm->value);
        struct source_branch branch = ls_open_branch(w, runs);
        ls_source_statements(w, arm->child[0]);
        if (!(arm->flags & FALLS_THROUGH))
            ls_line(w, "%s = false; %s = true;", runs, done);
        ls_close_branch(w, &branch, may_jump(arm));
    }
    struct source_branch branch = ls_open_branch(w, ls_keep(w, "!%s", done));
    ls_source_statements(w, node->child[2]);
    ls_close_branch(w, &branch, may_jump(node));
}

static void
write_case(struct writer *w, const char *label, const struct node *body, bool falls_through)
{
    ls_line(w, "%s: {", label);
    w->depth++;
    ls_source_statements(w, body);
    w->depth--;
    ls_line(w, falls_through ? "}" : "} break;");
}

static void
write_switch(struct writer *w, const struct node *node)
{
    const char *value =
        ls_name_value(w, ls_type(node->child[0]->bits), ls_source_value(w, node->child[0]));
    if (w->keeps_masks) {
        write_switch_with_masks(w, node, value);
        return;
    }
    ls_line(w, "switch (%s) {", value);
    for (const struct node *arm = node->child[1]; arm; arm = arm->next)
        if (arm->kind == NODE_CASE)
            write_case(w, ls_keep(w, "case %" PRIu64, arm->value), arm->child[0],
                       arm->flags & FALLS_THROUGH);
    write_case(w, "default", node->child[2], false);
    ls_line(w, "}");
}

/* Goes to a loop's step or past its end, if the condition holds. */
static void
write_jump_if(struct writer *w, const char *condition, const struct source_loop *loop, bool breaks)
{
    const char *jump = w->keeps_masks
                           ? ls_keep(w, "{ jump = %u; goto %s; }",
                                     breaks ? breaking(loop) : continuing(loop), w->join)
                           : ls_keep(w, "goto %s%u;", breaks ? "out" : "step", loop->number);
    if (!condition) {
        ls_line(w, "%s", jump);
        return;
    }
    if (w->keeps_masks) {
        condition = ls_name_value(w, "bool", condition);
        ls_line(w, "m = vote(m, !%s);", condition);
    }
    ls_line(w, "if (%s) %s", condition, jump);
}

static void
write_test(struct writer *w, const struct node *node, const struct source_loop *loop)
{
    write_jump_if(w, ls_keep(w, "!%s", ls_source_value(w, node->child[0])), loop, true);
}

static void
write_loop(struct writer *w, const struct node *node)
{
    struct source_loop loop = {w->name_count++, w->loop};
    const char *outer_join = w->join, *out = ls_keep(w, "out%u", loop.number);
    const char *entered = w->keeps_masks ? ls_name_value(w, "Lanes", "m") : NULL;
    const char *round = w->keeps_masks ? ls_name_value(w, "Lanes", "m") : NULL;
    w->join = ls_keep(w, "step%u", loop.number);
    if (node->child[3])
        write_jump_if(w, ls_source_value(w, node->child[3]), &loop, false);

    ls_line(w, "for (;;) {");
    w->depth++;
    if (!(node->flags & TESTS_LAST))
        write_test(w, node, &loop);
    w->loop = &loop;
    ls_source_statements(w, node->child[1]);
    w->loop = loop.outer;

    ls_line(w, "%s:;", w->join);
    w->join = ls_keep(w, "again%u", loop.number);
    if (w->keeps_masks) {
        ls_line(w, "if (jump == %u) jump = 0;", continuing(&loop));
        join(w, round, out);
        ls_line(w, "%s = m;", round);
    }
    ls_source_statements(w, node->child[2]);
    if (node->flags & TESTS_LAST)
        write_test(w, node, &loop);
    if (w->keeps_masks) {
        ls_line(w, "%s:", w->join);
        join(w, round, out);
        ls_line(w, "%s = m;", round);
    }
    w->depth--;
    ls_line(w, "}");

    ls_line(w, "%s:;", out);
    w->join = outer_join;
    if (w->keeps_masks && may_jump(node)) {
        ls_line(w, "if (jump == %u) jump = 0;", breaking(&loop));
        join(w, entered, outer_join);
    } else if (w->keeps_masks) {
        ls_line(w, "jump = 0; m = %s;", entered);
    }
}

static void
write_jump(struct writer *w, const struct node *node)
{
    const struct source_loop *loop = w->loop;
    for (unsigned i = 0; loop && i < node->slot; i++)
        loop = loop->outer;
    if (loop)
        write_jump_if(w, NULL, loop, node->kind == NODE_BREAK);
}

/* A thread that leaves the kernel is not waited for by any vote, nor by a barrier. */
static void
write_return(struct writer *w, const struct node *node)
{
    if (w->function == 0)
        ls_line(w, "return;");
    else if (w->keeps_masks)
        ls_line(w, "result = %s; jump = %d; goto %s;", ls_source_value(w, node->child[0]),
                RETURNING, w->join);
    else
        ls_line(w, "return %s;", ls_source_value(w, node->child[0]));
}

/* A variable that IR holds as a pointer has no room for the top bits of an index. */
static void
write_assignment(struct writer *w, const struct node *node)
{
    unsigned array = w->kernel->functions[w->function].variables[node->slot].array;
    const char *value = ls_source_value(w, node->child[0]);
    int lost = array ? __builtin_ctz(w->kernel->arrays[array].bits / 8) : 0;
    if (lost)
        ls_line(w, "v%u = (i64)(%s << %d) >> %d;", node->slot, value, lost, lost);
    else
        ls_line(w, "v%u = %s;", node->slot, value);
}

static void
write_statement(struct writer *w, const struct node *node)
{
    static const char *const hazards[] = {[TRAP] = "trap();",
                                          [SPIN] = "for (;;) __threadfence();",
                                          [UNREACHABLE] = "__builtin_unreachable();"};
    switch (node->kind) {
    case NODE_ASSIGN:
        write_assignment(w, node);
        break;
    case NODE_OBSERVE:
        ls_line(w, "observe(a%d, %s);", TRACE_ARRAY, ls_source_value(w, node->child[0]));
        break;
    case NODE_STORE:
    case NODE_ATOMIC: {
        const char *old = ls_source_access(w, node);
        if (node->flags & OBSERVES_OLD)
            ls_line(w, "observe(a%d, %s);", TRACE_ARRAY, old);
        break;
    }
    case NODE_IF:
        write_if(w, node);
        break;
    case NODE_SWITCH:
        write_switch(w, node);
        break;
    case NODE_LOOP:
        write_loop(w, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        write_jump(w, node);
        break;
    case NODE_RETURN:
        write_return(w, node);
        break;
    case NODE_BARRIER:
        ls_line(w, "__syncthreads();");
        break;
    case NODE_WARP_BARRIER:
        ls_line(w, "sync_warp(m);");
        break;
    case NODE_HAZARD:
        ls_line(w, "%s", hazards[node->op]);
        break;
    default:
        ls_source_statements(w, node->child[0]);
    }
}

void
ls_source_statements(struct writer *w, const struct node *list)
{
    for (; list; list = list->next)
        write_statement(w, list);
}
