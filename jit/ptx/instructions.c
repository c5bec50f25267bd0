/* instructions.c: finds an instruction's function, and does what all have in common: the guard, and
 * the check that nothing of the instruction was left unread. */
#include "jit/ptx/instructions.h"

#include <string.h>

struct row {
    const char *name;
    unsigned least, most;
    void (*translate)(struct ls_ptx *t), (*translate_real)(struct ls_ptx *t);
    int variant;
};

static const struct row TABLE[] = {
#define INSTRUCTION(name, least, most, function, variant)                                          \
    {#name, least, most, ls_ptx_##function, NULL, variant},
#define ARITHMETIC(name, least, most, function, real, variant)                                     \
    {#name, least, most, ls_ptx_##function, ls_ptx_##real, variant},
#include "jit/ptx/instructions.def"
};

static const struct row *
find_row(const struct ls_ptx *t)
{
    static struct ls_map known; /* by the interned name */
    const char *name = t->instruction->name;
    for (size_t i = 0; !ls_map_get(&known, name); i++) {
        if (i == LS_COUNT_OF(TABLE))
            ls_ptx_fail(t, "this instruction is unknown, or newer than sm_80");
        if (strcmp(TABLE[i].name, name) == 0)
            ls_map_put(&known, name, (void *)&TABLE[i]);
    }
    return ls_map_get(&known, name);
}

static bool
has_real_type(const struct ls_ptx_instruction *instruction)
{
    for (unsigned i = 0; i < instruction->modifier_count; i++)
        if (ls_ptx_is_float(ls_ptx_type_named(instruction->modifiers[i])))
            return true;
    return false;
}

static void
check_all_taken(const struct ls_ptx *t)
{
    for (unsigned i = 0; i < t->instruction->modifier_count; i++)
        if (!(t->taken >> i & 1))
            ls_ptx_fail(t, ".%.60s is not valid here, or not supported",
                        t->instruction->modifiers[i]);
    unsigned index = 0;
    for (const struct ls_ptx_operand *each = t->instruction->operands; each; each = each->next)
        if (index++ >= t->took_second && each->second)
            ls_ptx_fail(t, "operand %u cannot have a second part after '|'", index);
}

void
ls_ptx_translate_instruction(struct ls_ptx *t, const struct ls_ptx_instruction *instruction)
{
    t->instruction = instruction;
    t->count = instruction->operand_count;
    t->taken = 0;
    t->took_second = false;
    const struct row *row = find_row(t);
    t->variant = row->variant;
    ls_ptx_need_operands(t, row->least, row->most);
    const struct ls_ptx_operand *operand = instruction->operands;
    for (unsigned i = 0; operand; i++, operand = operand->next)
        t->operands[i] = operand;

    LLVMBasicBlockRef after = NULL;
    if (instruction->guard && row->translate != ls_ptx_branch) {
        LLVMBasicBlockRef guarded = ls_new_block("");
        after = ls_new_block("");
        LLVMBuildCondBr(LS_B, ls_ptx_read(t, instruction->guard, LS_PRED), guarded, after);
        LLVMPositionBuilderAtEnd(LS_B, guarded);
    }
    (row->translate_real && has_real_type(instruction) ? row->translate_real : row->translate)(t);
    check_all_taken(t);
    if (after) {
        LLVMBuildBr(LS_B, after);
        LLVMPositionBuilderAtEnd(LS_B, after);
    }
    t->instruction = NULL;
}
