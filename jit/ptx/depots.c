/* depots.c: splits a function's local depot back into the variables that it was made of.
 *
 * nvcc and clang put all of a function's private memory in one array, so one variable whose address
 * escapes would keep them all in slow memory, and an overrun from one into the next would go
 * unseen. They take each variable's address in one way only, which shows where it starts:
 *
 *     add.u64 %rd1, %SPL, 64;       =>    mov.u64 %rd1, depot+64;
 *     add.u64 %rd2, %SP, 64;        =>    cvta.local.u64 %rd2, depot+64;
 *     st.u32 [%SP+68], %r1;         =>    st.u32 [depot+64 + 4], %r1;
 *
 * Here `depot+64` is the name of a new variable. Any other use of the two registers leaves the
 * depot whole. */
#include "jit/ptx/translator.h"

#include <stdlib.h>
#include <string.h>

struct depot {
    struct ls_ptx_variable *whole;
    const char *generic, *local; /* the two registers */
    struct ls_list starts;       /* instructions that take an address */
    struct ls_list accesses;     /* operands within square brackets */
    bool is_irregular;
};

static bool
is_base(const struct depot *depot, const struct ls_ptx_operand *operand)
{
    return operand->name && (operand->name == depot->generic || operand->name == depot->local ||
                             operand->name == depot->whole->name);
}

static bool
is_named(const struct ls_ptx_instruction *instruction, const char *name, const char *type)
{
    return strcmp(instruction->name, name) == 0 && instruction->modifier_count == 1 &&
           strcmp(instruction->modifiers[0], type) == 0;
}

static bool
sets_base(const struct depot *depot, const struct ls_ptx_instruction *instruction)
{
    const struct ls_ptx_operand *to = instruction->operands;
    if (instruction->operand_count != 2 || !to->name || to->next->number)
        return false;
    if (strcmp(instruction->name, "mov") == 0)
        return to->name == depot->local && to->next->name == depot->whole->name;
    return strcmp(instruction->name, "cvta") == 0 && to->name == depot->generic && depot->local &&
           to->next->name == depot->local;
}

static bool
takes_address(const struct depot *depot, const struct ls_ptx_instruction *instruction)
{
    const struct ls_ptx_operand *to = instruction->operands;
    return is_named(instruction, "add", "u64") && instruction->operand_count == 3 &&
           !is_base(depot, to) && is_base(depot, to->next) && !to->next->number &&
           to->next->next->kind == LS_PTX_INTEGER && to->next->next->number < depot->whole->bytes;
}

static void
survey_operands(struct depot *depot, struct ls_ptx_operand *operand, bool is_address)
{
    for (; operand; operand = operand->next) {
        survey_operands(depot, operand->items, operand->kind == LS_PTX_ADDRESS);
        if (!is_base(depot, operand))
            continue;
        depot->is_irregular |= !is_address || operand->number >= depot->whole->bytes;
        ls_list_add(&depot->accesses, operand);
    }
}

static void
survey(struct depot *depot, struct ls_ptx_statement *statement)
{
    for (; statement; statement = statement->next) {
        struct ls_ptx_instruction *instruction = &statement->instruction;
        if (statement->kind == LS_PTX_BLOCK)
            survey(depot, statement->block);
        else if (statement->kind != LS_PTX_INSTRUCTION || sets_base(depot, instruction))
            continue;
        else if (takes_address(depot, instruction))
            ls_list_add(&depot->starts, instruction);
        else
            survey_operands(depot, instruction->operands, false);
    }
}

/* The pieces follow the whole in its list, from the lowest up, and `range` holds their offsets. */
static struct ls_ptx_variable *
piece_at(const struct depot *depot, uint64_t offset)
{
    struct ls_ptx_variable *piece = depot->whole->next;
    while (piece->next && piece->next->range <= offset)
        piece = piece->next;
    return piece;
}

static void
add_piece(const struct depot *depot, struct ls_ptx_variable *before, uint64_t offset, uint64_t end)
{
    struct ls_ptx_variable *piece = LS_NEW(struct ls_ptx_variable, 1);
    uint64_t alignments = offset | depot->whole->alignment;
    *piece = *depot->whole;
    piece->name = ls_format("%s+%llu", depot->whole->name, (unsigned long long)offset);
    piece->range = (uint32_t)offset;
    piece->bytes = end - offset;
    piece->alignment = (uint32_t)(alignments & -alignments);
    piece->next = before->next;
    before->next = piece;
}

static void
cut(const struct depot *depot, uint64_t offset)
{
    struct ls_ptx_variable *piece = piece_at(depot, offset);
    if (piece->range == offset)
        return;
    add_piece(depot, piece, offset, piece->range + piece->bytes);
    piece->bytes = offset - piece->range;
}

static void
rewrite_start(const struct depot *depot, struct ls_ptx_instruction *instruction)
{
    static const char *modifiers[] = {"u64", "local"};
    struct ls_ptx_operand *base = instruction->operands->next;
    bool is_generic = base->name == depot->generic;
    base->name = piece_at(depot, base->next->number)->name;
    base->next = NULL;
    instruction->name = is_generic ? "cvta" : "mov";
    instruction->modifiers = modifiers;
    instruction->modifier_count = 1 + is_generic;
    instruction->operand_count = 2;
}

void
ls_ptx_split_depot(const struct ls_ptx_tree *tree, struct ls_ptx_statement *body)
{
    struct ls_ptx_variable *whole = body && body->kind == LS_PTX_VARIABLES ? body->variables : NULL;
    if (!whole || whole->next || whole->range || whole->space != LS_PTX_LOCAL ||
        whole->bytes > UINT32_MAX || !ls_starts_with(whole->name, "__local_depot"))
        return;
    struct depot depot = {.whole = whole,
                          .generic = ls_ptx_find_name(tree, "%SP", 3),
                          .local = ls_ptx_find_name(tree, "%SPL", 4)};
    survey(&depot, body);
    if (depot.is_irregular)
        return;
    add_piece(&depot, whole, 0, whole->bytes);
    for (size_t i = 0; i < depot.starts.count; i++) {
        const struct ls_ptx_instruction *start = depot.starts.items[i];
        cut(&depot, start->operands->next->next->number);
    }
    for (struct ls_ptx_instruction *start; (start = ls_list_pop(&depot.starts));)
        rewrite_start(&depot, start);
    for (struct ls_ptx_operand *access; (access = ls_list_pop(&depot.accesses));) {
        const struct ls_ptx_variable *piece = piece_at(&depot, access->number);
        access->name = piece->name;
        access->number -= piece->range;
    }
    for (struct ls_ptx_variable *piece = whole->next; piece; piece = piece->next)
        piece->range = 0;
}
