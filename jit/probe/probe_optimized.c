/* probe_optimized.c: probes for the lines, accesses and synchronizations that a GPU would execute.
 *
 * Needs:  optimised IR whose vector accesses are still whole. */
#include "jit/front/front.h"
#include "jit/probe/probes.h"

#include <string.h>

enum { WIDEST_ACCESS = 16, LONGEST_SHORT_COPY = 128 };

/* A GPU moves a small block in the widest pieces that its alignment allows. */
static void
probe_pieces(LLVMValueRef call, unsigned operand, int64_t length)
{
    LLVMValueRef pointer = LLVMGetOperand(call, operand);
    unsigned bits = WIDEST_ACCESS | (unsigned)length | ls_stated_alignment(call, operand);
    struct ls_probe probe = {
        .kind = operand == 0 ? LS_PROBE_STORE : LS_PROBE_LOAD,
        .space = (uint8_t)ls_space_of_pointer(pointer),
        .bytes = bits & -bits,
        .alignment = bits & -bits,
    };
    ls_build_before(call);
    for (int64_t offset = 0; offset < length; offset += probe.bytes)
        ls_build_probe(
            probe, call,
            (struct ls_probe_operands){.address = ls_build_offset(pointer, ls_i64(offset))});
}

/* Returns whether the copy is dealt with; a long one is left to become a loop. */
static bool
probe_short_copy(LLVMValueRef call)
{
    int64_t length;
    if (!ls_constant_value(LLVMGetOperand(call, 2), &length) || length > LONGEST_SHORT_COPY)
        return false;
    if (ls_is_copy(call))
        probe_pieces(call, 1, length);
    probe_pieces(call, 0, length);
    return true;
}

static const struct ls_site *
line_of(LLVMValueRef instruction)
{
    bool is_free = LLVMIsAPHINode(instruction) || LLVMIsAAllocaInst(instruction);
    return is_free ? NULL : ls_site_numbered(ls_site_of(instruction));
}

static void
probe_lines(LLVMBasicBlockRef block)
{
    struct ls_probe *current = NULL;
    const struct ls_site *line = NULL;
    ls_each_in_block (instruction, block) {
        const struct ls_site *own = line_of(instruction);
        if (own && (!line || own->line != line->line || strcmp(own->file, line->file) != 0)) {
            line = own;
            ls_build_before(instruction);
            current = ls_probe_of(ls_build_probe((struct ls_probe){.kind = LS_PROBE_LINE},
                                                 instruction, (struct ls_probe_operands){0}));
        }
        if (own)
            current->bytes++;
    }
}

void
ls_probe_optimized(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function)
        ls_each_block (block, function)
            probe_lines(block);
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));)
        if (ls_is_copy_or_fill(instruction) && !probe_short_copy(instruction)) {
            ls_build_before(instruction);
            ls_expand_memory_intrinsic(instruction);
        }
    all = ls_all_instructions();
    for (size_t i = 0; i < all.count; i++) {
        LLVMValueRef instruction = all.items[i];
        if (ls_address_operand(instruction) < 0) {
            ls_probe_synchronization(instruction);
        } else if (!ls_is_beyond_doubt(instruction)) {
            ls_build_before(instruction);
            ls_build_probe(ls_describe_access(instruction), instruction,
                           (struct ls_probe_operands){.address = ls_accessed_address(instruction)});
        }
    }
}
