/* describe_probes.c: what a probe says of an access or a synchronization, wherever it is put. */
#include "jit/front/front.h"
#include "jit/probe/probes.h"

#include <string.h>

static enum ls_scope
scope_of(LLVMValueRef instruction)
{
    static const struct {
        const char *name;
        enum ls_scope scope;
    } scopes[] = {
        {"singlethread", LS_SCOPE_BLOCK}, {"wavefront", LS_SCOPE_BLOCK},
        {"workgroup", LS_SCOPE_BLOCK},    {"workgroup-one-as", LS_SCOPE_BLOCK},
        {"agent", LS_SCOPE_DEVICE},       {"agent-one-as", LS_SCOPE_DEVICE},
    };
    for (size_t i = 0; i < LS_COUNT_OF(scopes); i++)
        if (ls_has_sync_scope(instruction, scopes[i].name))
            return scopes[i].scope;
    return LS_SCOPE_SYSTEM;
}

static void
describe_ordering(LLVMValueRef instruction, struct ls_probe *probe)
{
    LLVMAtomicOrdering ordering = LLVMIsAAtomicCmpXchgInst(instruction)
                                      ? LLVMGetCmpXchgSuccessOrdering(instruction)
                                      : LLVMGetOrdering(instruction);
    probe->scope = (uint8_t)scope_of(instruction);
    if (ordering >= LLVMAtomicOrderingAcquire && ordering != LLVMAtomicOrderingRelease)
        probe->flags |= LS_PROBE_ACQUIRES;
    if (ordering >= LLVMAtomicOrderingRelease)
        probe->flags |= LS_PROBE_RELEASES;
}

LLVMValueRef
ls_accessed_address(LLVMValueRef access)
{
    return LLVMGetOperand(access, (unsigned)ls_address_operand(access));
}

/* Where a cast is applied straight to an array, clang states the array's alignment and not that of
 * the new type. Type-based alias information tells such an access from a memcpy. */
static uint32_t
alignment_of(LLVMValueRef access)
{
    LLVMValueRef root = ls_strip_offsets(ls_accessed_address(access), NULL);
    LLVMTypeRef element = LLVMIsAGlobalVariable(root) ? LLVMGlobalGetValueType(root)
                          : LLVMIsAAllocaInst(root)   ? LLVMGetAllocatedType(root)
                                                      : NULL;
    while (element && LLVMGetTypeKind(element) == LLVMArrayTypeKind)
        element = LLVMGetElementType(element);
    LLVMValueRef tag = LLVMGetMetadata(access, LLVMGetMDKindIDInContext(ls_ir.context, "tbaa", 4));
    LLVMTypeRef type = ls_accessed_type(access);
    bool is_cast = element && LLVMGetTypeKind(element) != LLVMStructTypeKind && tag &&
                   LLVMGetOperand(tag, 0) == LLVMGetOperand(tag, 1) && !ls_is_vector(type);
    uint32_t stated = LLVMGetAlignment(access),
             natural = LLVMABIAlignmentOfType(ls_ir.layout, type);
    return is_cast && natural > stated ? natural : stated;
}

struct ls_probe
ls_describe_access(LLVMValueRef access)
{
    /* An AND may give a word its first value bit by bit, as NVIDIA's large tiles do. */
    bool exchanges =
        LLVMIsAAtomicRMWInst(access) && (LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpXchg ||
                                         LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpAnd);
    struct ls_probe probe = {
        .kind = LLVMIsALoadInst(access)    ? LS_PROBE_LOAD
                : LLVMIsAStoreInst(access) ? LS_PROBE_STORE
                : exchanges                ? LS_PROBE_EXCHANGE
                                           : LS_PROBE_UPDATE,
        .flags = (LLVMGetVolatile(access) ? LS_PROBE_IS_VOLATILE : 0) |
                 (ls_is_library_access(access) ? LS_PROBE_IN_LIBRARY : 0),
        .space = (uint8_t)ls_space_of_pointer(ls_accessed_address(access)),
        .scope = LS_SCOPE_SYSTEM,
        .bytes = (uint32_t)LLVMStoreSizeOfType(ls_ir.layout, ls_accessed_type(access)),
        .alignment = alignment_of(access),
    };
    if (LLVMIsAtomic(access)) {
        probe.flags |= LS_PROBE_IS_ATOMIC;
        describe_ordering(access, &probe);
    }
    return probe;
}

bool
ls_is_beyond_doubt(LLVMValueRef access)
{
    int64_t offset;
    LLVMValueRef root = ls_strip_offsets(ls_accessed_address(access), &offset);
    bool is_variable = LLVMIsAGlobalVariable(root);
    if (is_variable && !ls_is_shared_variable(root) &&
        !ls_starts_with(ls_name(root), LS_DATA_PREFIX))
        return true;
    if (ls_primitive_of(root) == LS_FRAME || ls_primitive_of(root) == LS_ARGUMENTS)
        return true;
    return ls_space_of_pointer(root) == LS_MEMORY_SPACE_ARGUMENT && offset >= 0 &&
           (uint64_t)offset + ls_size_of(ls_accessed_type(access)) <=
               ls_object_numbered(ls_object_of(root))->bytes;
}

static bool
is_part_of_barrier(LLVMValueRef fence)
{
    return LLVMIsAtomicSingleThread(fence) && ls_is_beside_barrier(fence);
}

static void
probe_named_barrier(LLVMValueRef call)
{
    struct ls_probe_operands number = {.value = LLVMGetOperand(call, 1)};
    ls_build_before(call);
    ls_build_probe((struct ls_probe){.kind = LS_PROBE_ARRIVE}, call, number);
    ls_build_after(call);
    number.address = LLVMGetOperand(call, 4);
    ls_build_probe((struct ls_probe){.kind = LS_PROBE_DEPART}, call, number);
}

void
ls_probe_synchronization(LLVMValueRef instruction)
{
    struct ls_probe probe = {0};
    switch (ls_primitive_of(instruction)) {
    case LS_WARP_BARRIER:
    case LS_BALLOT:
    case LS_SHUFFLE:
    case LS_FIRST_LANE:
        probe.kind = LS_PROBE_WARP_SYNC;
        break;
    case LS_BARRIER:
        probe.kind = LS_PROBE_BARRIER;
        break;
    case LS_SERVICE:
        if (LLVMGetOperand(instruction, 0) == ls_i32(LS_SERVICE_NAMED_BARRIER))
            probe_named_barrier(instruction);
        return;
    case LS_GRID_BARRIER:
        probe.kind = LS_PROBE_GRID_BARRIER;
        break;
    default:
        if (!LLVMIsAFenceInst(instruction) || is_part_of_barrier(instruction))
            return;
        probe.kind = LS_PROBE_FENCE;
        describe_ordering(instruction, &probe);
    }
    /* A barrier keeps its fences beside it. */
    LLVMValueRef last = instruction;
    while (probe.kind == LS_PROBE_BARRIER && LLVMIsAFenceInst(LLVMGetNextInstruction(last)))
        last = LLVMGetNextInstruction(last);
    ls_build_after(last);
    ls_build_probe(probe, instruction, (struct ls_probe_operands){0});
}

bool
ls_is_copy(LLVMValueRef call)
{
    return ls_calls_intrinsic(call, "llvm.memcpy") || ls_calls_intrinsic(call, "llvm.memmove");
}

bool
ls_is_copy_or_fill(LLVMValueRef call)
{
    return ls_is_copy(call) || ls_calls_intrinsic(call, "llvm.memset");
}
