/* lower_private.c: room on the stack for every lane's private variables.
 *
 * Afterwards an alloca is one address for the whole vector. Where all uses of a variable are in
 * sight, its lanes are interleaved word by word, so that `a[i]` with a uniform i is one vector
 * access. Otherwise each lane has a contiguous copy, which any pointer arithmetic can walk.
 *
 * A short array that the lanes index differently is read and written whole, with a choice for each
 * element, which is quicker than a gather or a scatter.
 *
 * In a kernel that runs as loops between barriers, every chunk needs its own. */
#include "jit/simt/shapes.h"

enum { LONGEST_SHORT_ARRAY = 16 };

struct variable {
    LLVMValueRef old;
    uint64_t size, alignment;
    struct ls_list accesses;
    uint64_t word; /* the largest access */
};

/* An access to an element of a short array, at home + row + column. */
struct element {
    LLVMValueRef access, home, row, column;
    uint64_t rows, row_bytes;
};

static bool
is_derived_pointer(LLVMValueRef user)
{
    return LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user) ||
           LLVMIsAPHINode(user) || LLVMIsASelectInst(user);
}

/* An access must not straddle two words, which its natural alignment ensures. */
static bool
note_access(struct variable *variable, LLVMValueRef user, LLVMValueRef pointer)
{
    if (!LLVMIsALoadInst(user) && !(LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer))
        return false;
    uint64_t size = ls_size_of(ls_accessed_type(user));
    ls_list_add(&variable->accesses, user);
    variable->word = size > variable->word ? size : variable->word;
    return ls_is_power_of_two(size) && size <= LLVMGetAlignment(user) &&
           size <= variable->alignment;
}

static bool
mixes_in_other_pointers(LLVMValueRef pointer, const struct ls_map *derived)
{
    for (int i = 0; !LLVMIsAAllocaInst(pointer) && i < LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef operand = LLVMGetOperand(pointer, (unsigned)i);
        if (ls_is_pointer(LLVMTypeOf(operand)) && !LLVMIsUndef(operand) &&
            !ls_map_get(derived, operand))
            return true;
    }
    return false;
}

static bool
can_interleave(struct variable *variable)
{
    struct ls_list pointers = {0};
    struct ls_map derived = {0};
    ls_list_add(&pointers, variable->old);
    ls_map_mark(&derived, variable->old);
    for (size_t i = 0; i < pointers.count; i++)
        ls_each_use (use, pointers.items[i]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (!is_derived_pointer(user)) {
                if (!LLVMIsAICmpInst(user) && !note_access(variable, user, pointers.items[i]))
                    return false;
            } else if (ls_map_mark(&derived, user)) {
                ls_list_add(&pointers, user);
            }
        }
    for (size_t i = 0; i < pointers.count; i++)
        if (mixes_in_other_pointers(pointers.items[i], &derived))
            return false;
    return variable->word > 0;
}

/* In 32 bits, so that a varying index makes a narrow gather. */
static LLVMValueRef
build_offset_from(LLVMValueRef start, LLVMValueRef pointer)
{
    if (pointer == start)
        return ls_i32(0);
    if (LLVMIsAAddrSpaceCastInst(pointer))
        return build_offset_from(start, LLVMGetOperand(pointer, 0));
    if (!LLVMIsAGetElementPtrInst(pointer)) {
        LLVMValueRef distance = LLVMBuildSub(LS_B, ls_build_conversion(pointer, ls_ir.i64),
                                             ls_build_conversion(start, ls_ir.i64), "");
        return ls_build_conversion(distance, ls_ir.i32);
    }
    struct ls_step step = *ls_steps(pointer);
    LLVMValueRef own = step.index ? LLVMBuildMul(LS_B, ls_build_conversion(step.index, ls_ir.i32),
                                                 ls_i32(step.stride), "")
                                  : ls_i32(step.constant);
    return LLVMBuildAdd(LS_B, build_offset_from(start, LLVMGetOperand(pointer, 0)), own, "");
}

/* Byte o of lane l lies at (o - o % word) * width + l * word + o % word. */
static void
interleave(const struct variable *variable, LLVMValueRef access, LLVMValueRef home, uint32_t width,
           struct ls_list *elements)
{
    unsigned operand = (unsigned)ls_address_operand(access);
    ls_build_before(access);
    LLVMValueRef offset = build_offset_from(variable->old, LLVMGetOperand(access, operand));
    LLVMValueRef within = ls_i32(0);
    if (ls_size_of(ls_accessed_type(access)) < variable->word)
        within = LLVMBuildAnd(LS_B, offset, ls_i32((int64_t)variable->word - 1), "");
    LLVMValueRef row =
        LLVMBuildMul(LS_B, LLVMBuildSub(LS_B, offset, within, ""), ls_i32(width), "");
    LLVMValueRef column =
        LLVMBuildMul(LS_B, ls_build_primitive(LS_LANE, NULL), ls_i32((int64_t)variable->word), "");
    LLVMValueRef place = LLVMBuildNSWAdd(LS_B, LLVMBuildAdd(LS_B, row, within, ""), column, "");
    LLVMSetOperand(access, operand,
                   ls_build_offset(home, LLVMBuildSExt(LS_B, place, ls_ir.i64, "")));
    uint64_t rows = variable->size / variable->word;
    if (within != ls_i32(0) || rows > LONGEST_SHORT_ARRAY || LLVMIsConstant(row) ||
        LLVMGetVolatile(access) || LLVMIsAtomic(access))
        return;
    struct element *element = LS_NEW(struct element, 1);
    *element = (struct element){access, home, row, column, rows, variable->word * width};
    ls_list_add(elements, element);
}

static void
choose_among_rows(const struct element *element)
{
    LLVMValueRef access = element->access;
    LLVMTypeRef type = ls_accessed_type(access);
    ls_build_before(access);
    LLVMValueRef first =
        ls_build_offset(element->home, LLVMBuildSExt(LS_B, element->column, ls_ir.i64, ""));
    LLVMValueRef result = LLVMIsALoadInst(access) ? LLVMConstNull(type) : NULL;
    for (uint64_t row = 0; row < element->rows * element->row_bytes; row += element->row_bytes) {
        LLVMValueRef place = ls_build_offset(first, ls_i64((int64_t)row));
        LLVMValueRef old = ls_build_load(type, place, LLVMGetAlignment(access));
        LLVMValueRef is_meant =
            LLVMBuildICmp(LS_B, LLVMIntEQ, element->row, ls_i32((int64_t)row), "");
        if (result)
            result = LLVMBuildSelect(LS_B, is_meant, old, result, "");
        else
            ls_build_store(LLVMBuildSelect(LS_B, is_meant, LLVMGetOperand(access, 0), old, ""),
                           place, LLVMGetAlignment(access));
    }
    ls_replace(access, result);
}

static void
replace_gathers(const struct ls_kernel *kernel, const struct ls_list *elements)
{
    enum { MOST = 32 }; /* for the sake of the time to compile */
    const struct ls_shapes *shapes =
        ls_analyze_shapes(ls_flow_of(kernel->function), kernel->facts.width);
    struct ls_list chosen = {0};
    for (size_t i = 0; i < elements->count; i++) {
        const struct element *element = elements->items[i];
        if (ls_function_of(element->access) == kernel->function &&
            ls_chooses(kernel, LS_SELECTS, !ls_is_uniform(shapes, element->row)))
            ls_list_add(&chosen, elements->items[i]);
    }
    for (size_t i = 0; chosen.count <= MOST && i < chosen.count; i++)
        choose_among_rows(chosen.items[i]);
}

static LLVMValueRef
build_part(LLVMValueRef start, enum ls_primitive index, uint64_t size)
{
    LLVMValueRef wide = ls_build_conversion(ls_build_primitive(index, NULL), ls_ir.i64);
    return LLVMBuildGEP2(LS_B, LLVMArrayType2(ls_ir.i8, size), start, &wide, 1, "");
}

static void
lower(const struct ls_kernel *kernel, LLVMValueRef old, uint32_t copies, struct ls_list *elements)
{
    uint32_t width = kernel->facts.width;
    struct variable variable = {.old = old, .alignment = LLVMGetAlignment(old)};
    uint64_t count = LLVMConstIntGetZExtValue(LLVMGetOperand(old, 0));
    variable.size = ls_round_up(count * ls_size_of(LLVMGetAllocatedType(old)), variable.alignment);
    bool interleaved = variable.size * width < INT32_MAX && can_interleave(&variable);

    ls_build_at_start(ls_function_of(old));
    LLVMValueRef room =
        LLVMBuildAlloca(LS_B, LLVMArrayType2(ls_ir.i8, variable.size * width * copies), "");
    LLVMSetAlignment(room, variable.alignment > 64 ? (unsigned)variable.alignment : 64);
    LLVMValueRef home = copies > 1 ? build_part(room, LS_CHUNK, variable.size * width) : room;
    LLVMValueRef start = interleaved ? room : build_part(home, LS_LANE, variable.size);
    start = ls_build_conversion(start, LLVMTypeOf(old));
    for (size_t i = 0; interleaved && i < variable.accesses.count; i++)
        interleave(&variable, variable.accesses.items[i], home, width, elements);
    ls_replace(old, start);
}

/* Every lane gets as much as the bits of all lanes' sizes together make, which is enough for each.
 * A size beyond those bits would overflow any stack, and so does their largest. */
static void
lower_dynamic(const struct ls_kernel *kernel, LLVMValueRef old)
{
    enum { SIZE_BITS = 24 };
    ls_build_before(old);
    LLVMValueRef size = LLVMBuildMul(LS_B, ls_build_conversion(LLVMGetOperand(old, 0), ls_ir.i64),
                                     ls_i64((int64_t)ls_size_of(LLVMGetAllocatedType(old))), "");
    LLVMValueRef stride = ls_i64(LLVMGetAlignment(old) - 1);
    for (unsigned bit = 0; bit <= SIZE_BITS; bit++) {
        LLVMValueRef part = ls_i64((int64_t)(bit < SIZE_BITS ? 1ull << bit : ~0ull << bit));
        LLVMValueRef has = LLVMBuildIsNotNull(LS_B, LLVMBuildAnd(LS_B, size, part, ""), "");
        LLVMValueRef any = LLVMBuildIsNotNull(LS_B, ls_build_primitive(LS_BALLOT, &has), "");
        stride = LLVMBuildOr(LS_B, stride,
                             LLVMBuildSelect(LS_B, any, ls_i64(1ll << bit), ls_i64(0), ""), "");
    }
    stride = LLVMBuildAdd(LS_B, stride, ls_i64(1), "");
    LLVMValueRef room =
        LLVMBuildArrayAlloca(LS_B, LLVMArrayType2(ls_ir.i8, kernel->facts.width), stride, "");
    LLVMSetAlignment(room, LLVMGetAlignment(old));
    LLVMValueRef lane = ls_build_conversion(ls_build_primitive(LS_LANE, NULL), ls_ir.i64);
    ls_replace(old, ls_build_conversion(ls_build_offset(room, LLVMBuildMul(LS_B, lane, stride, "")),
                                        LLVMTypeOf(old)));
}

void
ls_lower_private(struct ls_kernel *kernel)
{
    bool shares_stack =
        kernel->facts.schedule == LS_SCHEDULE_LOOPS && ls_calls_of(LS_BARRIER).count;
    struct ls_list all = ls_all_instructions();
    struct ls_list elements = {0};
    bool changed = false;
    for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));) {
        if (!LLVMIsAAllocaInst(instruction))
            continue;
        bool in_kernel = ls_function_of(instruction) == kernel->function;
        if (ls_is_dynamic_alloca(instruction))
            lower_dynamic(kernel, instruction);
        else
            lower(kernel, instruction, shares_stack && in_kernel ? ls_max_chunks(kernel) : 1,
                  &elements);
        changed = true;
    }
    if (elements.count > 0 && !kernel->options->probing && !kernel->options->probed)
        replace_gathers(kernel, &elements);
    if (changed)
        ls_run_passes("function(instsimplify,dce,lcssa)", NULL);
}
