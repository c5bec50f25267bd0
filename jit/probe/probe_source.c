/* probe_source.c: probes for every access, synchronization and use of an undefined value that the
 * source has, before the optimiser can take a faulty one for impossible.
 *
 * Needs:  inlined IR that no longer knows the vendor, with variables and arguments not yet lowered.
 * Keeps:  the value of everything that the kernel computes.
 * Tests:  tests/check */
#include "jit/front/front.h"
#include "jit/probe/probes.h"

/* A variable that stays in memory begins its life as an array does. */
static bool
declares(LLVMValueRef copy)
{
    uint32_t object = ls_unset_object(LLVMGetOperand(copy, 1));
    LLVMValueRef root = ls_strip_offsets(LLVMGetOperand(copy, 0), NULL);
    if (!object || !LLVMIsAAllocaInst(root))
        return false;
    const struct ls_probed_object *whole = ls_object_numbered(object);
    object = ls_add_object(whole->name, ls_size_of(LLVMGetAllocatedType(root)), whole->space,
                           whole->site);
    ls_build_before(copy);
    ls_build_probe((struct ls_probe){.kind = LS_PROBE_DECLARE, .object = object}, copy,
                   (struct ls_probe_operands){.address = root});
    ls_replace(copy, NULL);
    return true;
}

static void
prepare_accesses(void)
{
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));) {
        if (!ls_is_copy_or_fill(instruction) || (ls_is_copy(instruction) && declares(instruction)))
            continue;
        ls_build_before(instruction);
        ls_expand_memory_intrinsic(instruction);
    }
    ls_run_passes("function(unreachableblockelim,scalarizer<load-store>)", NULL);
    struct ls_list probes = ls_calls_of(LS_PROBE);
    for (LLVMValueRef call; (call = ls_list_pop(&probes));)
        ls_name_object(ls_strip_offsets(LLVMGetOperand(call, LS_PROBE_ADDRESS), NULL),
                       ls_probe_of(call)->object);
}

/* The variable's own reads are gone, so the first operation on its value stands for them. */
static LLVMValueRef
first_reader(LLVMValueRef unset)
{
    struct ls_list copies = {0};
    struct ls_map seen = {0};
    ls_list_add(&copies, unset);
    for (size_t i = 0; i < copies.count; i++) {
        struct ls_list users = ls_users(copies.items[i]);
        for (LLVMValueRef user; (user = ls_list_pop(&users));)
            if (!LLVMIsAPHINode(user) && ls_site_of(user))
                return user;
            else if (ls_map_mark(&seen, user))
                ls_list_add(&copies, user);
    }
    return unset;
}

static LLVMValueRef
taint_of_unset(LLVMValueRef load, uint32_t object)
{
    uint32_t number = ls_add_probe((struct ls_probe){
        .kind = LS_PROBE_UNSET, .site = ls_site_of(first_reader(load)), .object = object});
    number = number < LS_MAX_TAINT_SOURCE ? number : LS_MAX_TAINT_SOURCE;
    return ls_i32(number << LS_TAINT_SHIFT | LS_TAINT_COPIED);
}

static LLVMValueRef
written_value(LLVMValueRef access)
{
    return LLVMIsALoadInst(access) ? NULL
                                   : LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 0 : 1);
}

static bool
fits_in_word(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && ls_size_of(type) <= 8;
}

static LLVMValueRef
probe_access(LLVMValueRef access)
{
    struct ls_probe probe = ls_describe_access(access);
    struct ls_origin origin = ls_origin_of(ls_accessed_address(access));
    struct ls_probe_operands operands = {ls_accessed_address(access), origin.pointer, origin.object,
                                         0, 0};
    if (probe.flags & (LS_PROBE_IS_ATOMIC | LS_PROBE_IS_VOLATILE) && LLVMGetFirstUse(access)) {
        struct ls_probe observed = probe;
        observed.kind = LS_PROBE_OBSERVED;
        ls_build_after(access);
        ls_build_probe(observed, access, (struct ls_probe_operands){.address = operands.address});
    }
    if (LLVMIsAStoreInst(access))
        operands.value = fits_in_word(written_value(access)) ? written_value(access) : ls_i64(0);
    ls_build_before(access);
    return ls_build_probe(probe, access, operands);
}

static void
probe_use(enum ls_probe_kind kind, LLVMValueRef value, LLVMValueRef before)
{
    LLVMValueRef taint = ls_taint_of(value);
    ls_build_before(before);
    if (taint)
        ls_build_probe((struct ls_probe){.kind = (uint8_t)kind}, before,
                       (struct ls_probe_operands){.taint = taint});
}

/* `probe` is the access's own, if it has one. */
static void
probe_uses(LLVMValueRef instruction, LLVMValueRef probe)
{
    enum ls_primitive primitive = ls_primitive_of(instruction);
    if (probe) {
        probe_use(LS_PROBE_ADDRESS_FROM, ls_accessed_address(instruction), probe);
        LLVMValueRef taint =
            written_value(instruction) ? ls_taint_of(written_value(instruction)) : NULL;
        if (taint)
            LLVMSetOperand(probe, LS_PROBE_TAINT, taint);
    } else if (LLVMIsASwitchInst(instruction)) {
        probe_use(LS_PROBE_BRANCH_ON, LLVMGetOperand(instruction, 0), instruction);
    } else if (LLVMIsABranchInst(instruction) && LLVMIsConditional(instruction)) {
        probe_use(LS_PROBE_BRANCH_ON, LLVMGetCondition(instruction), instruction);
    } else if (primitive == LS_SERVICE || primitive == LS_BALLOT) {
        for (unsigned i = 0; i < LLVMGetNumArgOperands(instruction); i++)
            probe_use(LS_PROBE_HAND_OVER, LLVMGetOperand(instruction, i), instruction);
    }
}

static void
probe_named_lanes(LLVMValueRef call)
{
    ls_build_before(call);
    LLVMValueRef mask = LLVMGetOperand(call, 0);
    LLVMValueRef high = LLVMBuildLShr(LS_B, mask, ls_integer(ls_ir.i128, 64), "");
    ls_build_probe((struct ls_probe){.kind = LS_PROBE_NAMED_LANES}, call,
                   (struct ls_probe_operands){.address = high, .value = mask});
}

void
ls_probe_source(struct ls_kernel *kernel)
{
    prepare_accesses();
    struct ls_list all = ls_all_instructions(), unset = {0};
    struct ls_map sources = {0}, probes = {0};
    for (size_t i = 0; i < all.count; i++) {
        LLVMValueRef instruction = all.items[i];
        if (ls_primitive_of(instruction) == LS_NAME_LANES) {
            probe_named_lanes(instruction);
        } else if (ls_address_operand(instruction) < 0) {
            ls_probe_synchronization(instruction);
        } else if (ls_unset_object(ls_accessed_address(instruction))) {
            ls_list_add(&unset, instruction);
            if (LLVMGetFirstUse(instruction))
                ls_map_put(
                    &sources, instruction,
                    taint_of_unset(instruction, ls_unset_object(ls_accessed_address(instruction))));
        } else if (!ls_is_beyond_doubt(instruction)) {
            LLVMValueRef probe = probe_access(instruction);
            ls_map_put(&probes, instruction, probe);
            if (LLVMIsALoadInst(instruction))
                ls_map_put(&sources, instruction, probe);
            else
                ls_note_written_pointer(kernel, ls_accessed_address(instruction));
        }
    }
    ls_track_taints(&sources);
    for (size_t i = 0; i < all.count; i++)
        probe_uses(all.items[i], ls_map_get(&probes, all.items[i]));
    for (LLVMValueRef load; (load = ls_list_pop(&unset));)
        ls_replace(load, LLVMConstNull(LLVMTypeOf(load)));
}

void
ls_drop_lane_names(struct ls_kernel *kernel)
{
    (void)kernel;
    struct ls_list calls = ls_calls_of(LS_NAME_LANES);
    for (LLVMValueRef call; (call = ls_list_pop(&calls));)
        ls_replace(call, NULL);
}
