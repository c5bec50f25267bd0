/* kernel.c: builds and walks the tree of a random kernel. */
#include "conformance/generator/kernel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const uint8_t ls_argument_bits[ARGUMENT_COUNT] = {32, 8, 64, 16, 32};
const uint8_t ls_parameter_bits[PARAMETER_COUNT] = {32, 64};
const uint32_t ls_warp_sizes[WARP_SIZE_COUNT] = {32, 64};

/* The finaliser of SplitMix64. */
uint64_t
ls_mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

uint64_t
ls_read_element(const uint8_t *bytes, size_t index, unsigned bits)
{
    uint64_t value = 0;
    memcpy(&value, bytes + index * (bits / 8), bits / 8);
    return value;
}

void
ls_write_element(uint8_t *bytes, size_t index, unsigned bits, uint64_t value)
{
    memcpy(bytes + index * (bits / 8), &value, bits / 8);
}

uint8_t *
ls_initial_contents(unsigned slot, const struct array *array)
{
    uint8_t *bytes = ls_zeros(ls_array_bytes(array), 1);
    for (uint32_t i = 0; slot > MAILBOX_ARRAY && i < array->length; i++) {
        /* Half are small, so that comparisons with them go both ways and some are zero. */
        uint64_t value = ls_mix((uint64_t)slot << 32 | i);
        ls_write_element(bytes, i, array->bits, value >> 40 & 1 ? value : value % 16);
    }
    return bytes;
}

struct node *
ls_node(struct kernel *kernel, struct node node)
{
    assert(kernel->node_count < MAX_NODES);
    kernel->nodes[kernel->node_count] = node;
    return &kernel->nodes[kernel->node_count++];
}

struct node *
ls_copy(struct kernel *kernel, const struct node *value)
{
    struct node copy = *value;
    for (int i = 0; i < CHILD_COUNT; i++)
        if (copy.child[i])
            copy.child[i] = ls_copy(kernel, copy.child[i]);
    return ls_node(kernel, copy);
}

struct node *
ls_constant(struct kernel *kernel, unsigned bits, uint64_t value)
{
    return ls_node(kernel,
                   (struct node){NODE_CONSTANT, .bits = bits, .value = ls_truncate(value, bits)});
}

struct node *
ls_builtin(struct kernel *kernel, enum builtin which, unsigned axis)
{
    return ls_node(kernel, (struct node){NODE_BUILTIN, .op = which, .bits = 32, .slot = axis});
}

struct node *
ls_binary(struct kernel *kernel, enum binary op, struct node *left, struct node *right)
{
    assert(left->bits == right->bits);
    return ls_node(
        kernel, (struct node){NODE_BINARY, .op = op, .bits = left->bits, .child = {left, right}});
}

struct node *
ls_binary_with(struct kernel *kernel, enum binary op, struct node *left, uint64_t right)
{
    return ls_binary(kernel, op, left, ls_constant(kernel, left->bits, right));
}

struct node *
ls_compare(struct kernel *kernel, enum compare op, struct node *left, struct node *right)
{
    assert(left->bits == right->bits);
    return ls_node(kernel,
                   (struct node){NODE_COMPARE, .op = op, .bits = 1, .child = {left, right}});
}

struct node *
ls_resize(struct kernel *kernel, struct node *value, unsigned bits, enum cast extension)
{
    if (value->bits == bits)
        return value;
    enum cast op = value->bits > bits ? TRUNC : extension;
    return ls_node(kernel, (struct node){NODE_CAST, .op = op, .bits = bits, .child = {value}});
}

void
ls_replace(struct node *node, struct node replacement)
{
    replacement.next = node->next;
    *node = replacement;
}

void
ls_erase(struct node *node)
{
    if (node->kind < NODE_BLOCK)
        ls_replace(node, (struct node){NODE_CONSTANT, .bits = node->bits});
    else
        ls_replace(node, (struct node){.kind = NODE_BLOCK});
}

static void use_function(const struct kernel *kernel, unsigned function, struct usage *usage);

static void
use_slots(const struct kernel *kernel, unsigned function, const struct node *node,
          struct usage *usage)
{
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_ASSIGN:
        usage->variables[function][node->slot] = true;
        usage->arrays[kernel->functions[function].variables[node->slot].array] = true;
        break;
    case NODE_LOAD:
    case NODE_STORE:
    case NODE_ATOMIC:
        usage->arrays[node->slot] = true;
        usage->arrays[node->other] |= node->child[1] != NULL;
        usage->arrays[TALLY_ARRAY] |= node->kind == NODE_ATOMIC && node->op == TICKET;
        break;
    case NODE_BROADCAST:
        usage->arrays[MAILBOX_ARRAY] = true;
        break;
    case NODE_CALL:
        use_function(kernel, node->slot, usage);
        if (node->child[2])
            use_function(kernel, node->other, usage);
        break;
    default:
        break;
    }
}

static void
use_list(const struct kernel *kernel, unsigned function, const struct node *node,
         struct usage *usage)
{
    for (; node; node = node->next) {
        usage->nodes[usage->node_count++] = (uint16_t)(node - kernel->nodes);
        for (int i = 0; i < CHILD_COUNT; i++)
            use_list(kernel, function, node->child[i], usage);
        use_slots(kernel, function, node, usage);
    }
}

static void
use_function(const struct kernel *kernel, unsigned function, struct usage *usage)
{
    if (usage->functions[function])
        return;
    usage->functions[function] = true;
    use_list(kernel, function, kernel->functions[function].body, usage);
}

void
ls_find_usage(const struct kernel *kernel, struct usage *usage)
{
    memset(usage, 0, sizeof *usage);
    usage->arrays[TRACE_ARRAY] = true;
    use_function(kernel, 0, usage);
}
