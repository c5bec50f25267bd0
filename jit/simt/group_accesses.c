/* group_accesses.c: neighbouring fields of one structure become one short vector access.
 *
 * Field by field, `float4 v = a[i]` is four gathers or four strided loads. As a group it is one
 * small load for each lane and a transposition (see emit/tuples.c). Narrow fields, as of a
 * `uchar4`, become one word. Accesses that are consecutive across lanes are better as they are. */
#include "jit/simt/addresses.h"
#include "jit/simt/patterns.h"

#include <stdlib.h>

enum { GROUP_BYTES = 16, WORD_BYTES = 4, WINDOW = 64 };

struct member {
    LLVMValueRef access;
    struct ls_sum address;
};

/* The members so far are all loads or all stores, with nothing between that would mind a move. */
struct run {
    struct member members[WINDOW];
    unsigned count;
};

static bool
follows(const struct member *a, const struct member *b, int64_t distance)
{
    return b->access && b->address.constant - a->address.constant == distance &&
           ls_same_but_constant(&a->address, &b->address) &&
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
    LLVMValueRef start =
        ls_build_offset(LLVMGetOperand(anchor->access, !loads),
                        ls_i64(group[0]->address.constant - anchor->address.constant));
    LLVMTypeRef type = LLVMVectorType(ls_accessed_type(anchor->access), count);
    LLVMTypeRef stored = ls_size_of(type) == WORD_BYTES ? ls_ir.i32 : type;
    unsigned alignment = LLVMGetAlignment(group[0]->access);
    LLVMValueRef tuple = loads ? LLVMBuildBitCast(LS_B, ls_build_load(stored, start, alignment),
                                                  type, "")
                               : LLVMGetPoison(type),
                 fields[GROUP_BYTES];
    for (unsigned i = 0; i < count; i++)
        if (loads)
            fields[i] = LLVMBuildExtractElement(LS_B, tuple, ls_i32(i), "");
        else
            tuple = LLVMBuildInsertElement(LS_B, tuple, LLVMGetOperand(group[i]->access, 0),
                                           ls_i32(i), "");
    if (!loads)
        ls_build_store(LLVMBuildBitCast(LS_B, tuple, stored, ""), start, alignment);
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
    if ((size < WORD_BYTES) != (bytes == WORD_BYTES) || bytes % (uint64_t)size != 0)
        return;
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
    for (uint64_t bytes = GROUP_BYTES; bytes >= WORD_BYTES; bytes -= WORD_BYTES)
        for (unsigned i = 0; i < run->count; i++)
            if (run->members[i].access)
                merge_from(run, &run->members[i], bytes);
    run->count = 0;
}

static bool
is_candidate(const struct ls_shapes *shapes, LLVMValueRef access)
{
    LLVMTypeRef type = ls_accessed_type(access);
    return (type == ls_ir.i8 || type == ls_ir.i16 || type == LLVMHalfTypeInContext(ls_ir.context) ||
            type == ls_ir.i32 || type == ls_ir.f32 || type == ls_ir.i64 || type == ls_ir.f64) &&
           ls_pattern_of(shapes, access) >= LS_INTERLEAVED;
}

/* A store may pass only stores to other bytes of the same structure. */
static bool
can_join(const struct run *run, const struct member *next)
{
    if (run->count == WINDOW || ls_opcode(run->members[0].access) != ls_opcode(next->access))
        return false;
    for (unsigned i = 0; LLVMIsAStoreInst(next->access) && i < run->count; i++) {
        int64_t distance = next->address.constant - run->members[i].address.constant;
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
            struct member member = {instruction, ls_take_apart(ls_address_of(instruction))};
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
    if (kernel->facts.width * sizeof(float) < GROUP_BYTES || !ls_chooses(kernel, LS_TUPLES, true))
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
