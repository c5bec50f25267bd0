/* group_accesses.c: neighbouring fields of one structure become one short vector access.
 *
 * Field by field, `float4 v = a[i]` is four gathers or four strided loads. As a group it is one
 * small load for each lane and a transposition (see emit/tuples.c). Accesses that are consecutive
 * across lanes are better as they are. */
#include "jit/simt/patterns.h"

#include <stdlib.h>

enum { GROUP_BYTES = 16, WINDOW = 64 };

/* The address is root + extend(index) * stride + offset. */
struct member {
    LLVMValueRef access, root, index;
    LLVMOpcode extension;
    int64_t stride, offset;
};

static bool
adds_constant(LLVMValueRef sum, LLVMOpcode extension, int64_t *constant)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(sum);
    bool exact = opcode == LLVMOr ? LLVMGetIsDisjoint(sum)
                                  : opcode == LLVMAdd && (extension == LLVMSExt   ? LLVMGetNSW(sum)
                                                          : extension == LLVMZExt ? LLVMGetNUW(sum)
                                                                                  : true);
    return exact && ls_constant_value(LLVMGetOperand(sum, 1), constant) && *constant >= 0 &&
           *constant < INT32_MAX;
}

static struct member
take_apart(LLVMValueRef access)
{
    struct member member = {access, LLVMGetOperand(access, (unsigned)ls_address_operand(access)),
                            NULL,   LLVMBitCast,
                            0,      0};
    while (LLVMIsAGetElementPtrInst(member.root) && !member.index) {
        struct ls_step step = *ls_steps(member.root);
        member.root = LLVMGetOperand(member.root, 0);
        member.offset += step.constant;
        member.index = step.index;
        member.stride = step.stride;
    }
    if (member.index && (LLVMIsASExtInst(member.index) || LLVMIsAZExtInst(member.index))) {
        member.extension = ls_opcode(member.index);
        member.index = LLVMGetOperand(member.index, 0);
    }
    for (int64_t constant;
         member.index && adds_constant(member.index, member.extension, &constant);) {
        member.offset += constant * member.stride;
        member.index = LLVMGetOperand(member.index, 0);
    }
    return member;
}

/* The members so far are all loads or all stores, with nothing between that would mind a move. */
struct run {
    struct member members[WINDOW];
    unsigned count;
};

static bool
follows(const struct member *a, const struct member *b, int64_t distance)
{
    return b->access && a->root == b->root && a->index == b->index &&
           a->extension == b->extension && a->stride == b->stride &&
           b->offset - a->offset == distance &&
           ls_accessed_type(a->access) == ls_accessed_type(b->access);
}

/* Loads meet at the earliest, and stores at the latest. `group` is in the order of addresses. */
static void
merge(struct member **group, unsigned count)
{
    bool loads = LLVMIsALoadInst(group[0]->access);
    const struct member *anchor = group[0];
    for (unsigned i = 1; i < count; i++)
        anchor = (group[i] < anchor) == loads ? group[i] : anchor;
    ls_build_before(anchor->access);
    LLVMValueRef start = ls_build_offset(LLVMGetOperand(anchor->access, !loads),
                                         ls_i64(group[0]->offset - anchor->offset));
    LLVMTypeRef type = LLVMVectorType(ls_accessed_type(anchor->access), count);
    LLVMValueRef tuple = loads ? ls_build_load(type, start, 1) : LLVMGetPoison(type),
                 fields[GROUP_BYTES];
    for (unsigned i = 0; i < count; i++)
        if (loads)
            fields[i] = LLVMBuildExtractElement(LS_B, tuple, ls_i32(i), "");
        else
            tuple = LLVMBuildInsertElement(LS_B, tuple, LLVMGetOperand(group[i]->access, 0),
                                           ls_i32(i), "");
    if (!loads)
        ls_build_store(tuple, start, 1);
    for (unsigned i = 0; i < count; i++) {
        ls_replace(group[i]->access, loads ? fields[i] : NULL);
        group[i]->access = NULL;
    }
}

static void
merge_from(struct run *run, struct member *first, uint64_t bytes)
{
    int64_t size = (int64_t)ls_size_of(ls_accessed_type(first->access));
    struct member *group[GROUP_BYTES] = {first};
    unsigned count = (unsigned)(bytes / (uint64_t)size);
    for (unsigned place = 1; place < count; place++) {
        for (unsigned i = 0; i < run->count; i++)
            if (follows(first, &run->members[i], place * size))
                group[place] = &run->members[i];
        if (!group[place])
            return;
    }
    if (count > 1)
        merge(group, count);
}

static void
close_run(struct run *run)
{
    for (uint64_t bytes = GROUP_BYTES; bytes >= GROUP_BYTES / 2; bytes /= 2)
        for (unsigned i = 0; i < run->count; i++)
            if (run->members[i].access)
                merge_from(run, &run->members[i], bytes);
    run->count = 0;
}

static bool
is_candidate(const struct ls_shapes *shapes, LLVMValueRef access)
{
    LLVMTypeRef type = ls_accessed_type(access);
    return (type == ls_ir.i32 || type == ls_ir.f32 || type == ls_ir.i64 || type == ls_ir.f64) &&
           ls_pattern_of(shapes, access) >= LS_INTERLEAVED;
}

/* A store may pass only stores to other bytes of the same structure. */
static bool
can_join(const struct run *run, const struct member *next)
{
    if (run->count == WINDOW || ls_opcode(run->members[0].access) != ls_opcode(next->access))
        return false;
    for (unsigned i = 0; LLVMIsAStoreInst(next->access) && i < run->count; i++) {
        int64_t distance = next->offset - run->members[i].offset;
        if (!follows(&run->members[i], next, distance) ||
            (uint64_t)llabs(distance) < ls_size_of(ls_accessed_type(next->access)))
            return false;
    }
    return true;
}

static void
plan_block(const struct ls_shapes *shapes, LLVMBasicBlockRef block, struct ls_list *runs)
{
    struct run *run = NULL;
    ls_each_in_block (instruction, block) {
        bool loads = LLVMIsALoadInst(instruction);
        bool plain = (loads || LLVMIsAStoreInst(instruction)) && !LLVMGetVolatile(instruction) &&
                     !LLVMIsAtomic(instruction);
        if (plain && is_candidate(shapes, instruction)) {
            struct member member = take_apart(instruction);
            if (!run || !can_join(run, &member))
                ls_list_add(runs, run = LS_NEW(struct run, 1));
            run->members[run->count++] = member;
        } else if (ls_address_operand(instruction) >= 0 || LLVMIsAFenceInst(instruction) ||
                   (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction))) {
            run = run && plain && loads && LLVMIsALoadInst(run->members[0].access) ? run : NULL;
        }
    }
}

void
ls_group_accesses(struct ls_kernel *kernel)
{
    if (kernel->facts.width * sizeof(float) < GROUP_BYTES)
        return;
    struct ls_list runs = {0};
    ls_each_function (function) {
        if (LLVMIsDeclaration(function))
            continue;
        const struct ls_shapes *shapes =
            ls_analyze_shapes(ls_flow_of(function), kernel->facts.width);
        ls_each_block (block, function)
            plan_block(shapes, block, &runs);
    }
    for (size_t i = 0; i < runs.count; i++)
        close_run(runs.items[i]);
}
