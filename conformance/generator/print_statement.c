/* print_statement.c: control flow as LLVM IR. A block is always open: after a jump comes one that
 * nothing reaches, as in clang's own output. */
#include "conformance/generator/print.h"

#include <inttypes.h>
#include <stdarg.h>

void
ls_emit(struct printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", p->out);
    vfprintf(p->out, format, arguments);
    fputc('\n', p->out);
    va_end(arguments);
}

struct operand
ls_define(struct printer *p, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    struct operand result;
    snprintf(result.text, sizeof result.text, "%%t%u", p->value_count++);
    ls_emit(p, "%s = %s", result.text, text);
    return result;
}

unsigned
ls_new_label(struct printer *p)
{
    return p->label_count++;
}

void
ls_begin_block(struct printer *p, unsigned label)
{
    fprintf(p->out, "b%u:\n", label);
    p->label = label;
}

void
ls_jump(struct printer *p, unsigned label)
{
    ls_emit(p, "br label %%b%u", label);
}

void
ls_branch(struct printer *p, const struct node *condition, unsigned yes, unsigned no)
{
    ls_emit(p, "br i1 %s, label %%b%u, label %%b%u", ls_print_value(p, condition).text, yes, no);
}

static void
print_arm(struct printer *p, unsigned label, const struct node *body, unsigned next)
{
    ls_begin_block(p, label);
    ls_print_statements(p, body);
    ls_jump(p, next);
}

static void
print_if(struct printer *p, const struct node *node)
{
    unsigned yes = ls_new_label(p), join = ls_new_label(p);
    unsigned no = node->child[2] ? ls_new_label(p) : join;
    ls_branch(p, node->child[0], yes, no);
    print_arm(p, yes, node->child[1], join);
    if (node->child[2])
        print_arm(p, no, node->child[2], join);
    ls_begin_block(p, join);
}

static void
print_switch(struct printer *p, const struct node *node)
{
    unsigned bits = node->child[0]->bits;
    struct operand value = ls_print_value(p, node->child[0]);

    /* The cases have consecutive labels, and the default the next, so each can fall to label + 1.
     */
    unsigned first = p->label_count, label = first;
    for (const struct node *arm = node->child[1]; arm; arm = arm->next)
        p->label_count += arm->kind == NODE_CASE;
    unsigned otherwise = ls_new_label(p), join = ls_new_label(p);

    ls_emit(p, "switch i%u %s, label %%b%u [", bits, value.text, otherwise);
    for (const struct node *arm = node->child[1]; arm; arm = arm->next)
        if (arm->kind == NODE_CASE)
            ls_emit(p, "  i%u %" PRIu64 ", label %%b%u", bits, arm->value, label++);
    ls_emit(p, "]");

    label = first;
    for (const struct node *arm = node->child[1]; arm; arm = arm->next) {
        if (arm->kind == NODE_CASE) {
            print_arm(p, label, arm->child[0], arm->flags & FALLS_THROUGH ? label + 1 : join);
            label++;
        }
    }
    print_arm(p, otherwise, node->child[2], join);
    ls_begin_block(p, join);
}

static void
print_loop(struct printer *p, const struct node *node)
{
    bool tests_last = node->flags & TESTS_LAST;
    unsigned head = ls_new_label(p), body = tests_last ? head : ls_new_label(p);
    struct loop_labels loop = {.step = ls_new_label(p), .outer = p->loop};
    loop.exit = ls_new_label(p);

    if (node->child[3])
        ls_branch(p, node->child[3], loop.step, head);
    else
        ls_jump(p, head);
    if (!tests_last) {
        ls_begin_block(p, head);
        ls_branch(p, node->child[0], body, loop.exit);
    }

    p->loop = &loop;
    print_arm(p, body, node->child[1], loop.step);
    p->loop = loop.outer;

    ls_begin_block(p, loop.step);
    ls_print_statements(p, node->child[2]);
    if (tests_last)
        ls_branch(p, node->child[0], head, loop.exit);
    else
        ls_jump(p, head);
    ls_begin_block(p, loop.exit);
}

static void
print_jump(struct printer *p, const struct node *node)
{
    const struct loop_labels *loop = p->loop;
    for (unsigned i = 0; loop && i < node->slot; i++)
        loop = loop->outer;
    if (loop) {
        ls_jump(p, node->kind == NODE_BREAK ? loop->exit : loop->step);
        ls_begin_block(p, ls_new_label(p));
    }
}

static void
print_return(struct printer *p, const struct node *node)
{
    if (node->child[0])
        ls_emit(p, "ret i32 %s", ls_print_value(p, node->child[0]).text);
    else
        ls_emit(p, "ret void");
    ls_begin_block(p, ls_new_label(p));
}

static void
print_hazard(struct printer *p, const struct node *node)
{
    if (node->op == SPIN) {
        unsigned forever = ls_new_label(p);
        ls_jump(p, forever);
        print_arm(p, forever, NULL, forever);
    } else {
        if (node->op == TRAP)
            ls_emit(p, "call void @llvm.trap()");
        ls_emit(p, "unreachable");
    }
    ls_begin_block(p, ls_new_label(p));
}

static void
print_statement(struct printer *p, const struct node *node)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        ls_print_assignment(p, node);
        break;
    case NODE_OBSERVE:
        ls_print_observation(p, node->child[0]->bits, ls_print_value(p, node->child[0]));
        break;
    case NODE_STORE:
    case NODE_ATOMIC: {
        struct operand old = ls_print_access(p, node);
        if (node->flags & OBSERVES_OLD)
            ls_print_observation(p, node->bits, old);
        break;
    }
    case NODE_IF:
        print_if(p, node);
        break;
    case NODE_SWITCH:
        print_switch(p, node);
        break;
    case NODE_LOOP:
        print_loop(p, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        print_jump(p, node);
        break;
    case NODE_RETURN:
        print_return(p, node);
        break;
    case NODE_BARRIER:
    case NODE_WARP_BARRIER:
        ls_emit(p, "call void @sync_%s()", node->kind == NODE_BARRIER ? "block" : "warp");
        break;
    case NODE_HAZARD:
        print_hazard(p, node);
        break;
    default:
        ls_print_statements(p, node->child[0]);
    }
}

void
ls_print_statements(struct printer *p, const struct node *list)
{
    for (; list; list = list->next)
        print_statement(p, list);
}
