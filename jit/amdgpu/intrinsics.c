/* intrinsics.c: AMD's indices, launch packets and memory scopes, in the engine's terms.
 *
 * Sizes are read through a pointer to a packet. A private copy of the packet is filled in at the
 * function's start, and the optimiser reduces each read to the field's value.
 *
 * Needs: calls inlined, so that the copy outlives its readers. */
#include "jit/amdgpu/amdgpu.h"

#include <string.h>

enum { PACKET_BYTES = 256 };

static void
put(LLVMValueRef packet, unsigned offset, LLVMTypeRef type, LLVMValueRef value)
{
    ls_build_store(ls_build_conversion(value, type), ls_build_offset(packet, ls_i64(offset)), 1);
}

/* Code object version 5. Remainders and global offsets are zero. */
static void
fill_implicit_arguments(LLVMValueRef packet)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        put(packet, 4 * axis, ls_ir.i32, ls_build_axis(LS_GRID_DIM, axis));
        put(packet, 12 + 2 * axis, ls_ir.i16, ls_build_axis(LS_BLOCK_DIM, axis));
    }
    put(packet, 64, ls_ir.i16, ls_i32(3));
    put(packet, 120, ls_ir.i32, ls_build_primitive(LS_DYNAMIC_SHARED_BYTES, NULL));
}

/* HSA's kernel dispatch packet, whose grid is counted in threads. */
static void
fill_dispatch_packet(LLVMValueRef packet)
{
    put(packet, 2, ls_ir.i16, ls_i32(3));
    for (unsigned axis = 0; axis < 3; axis++) {
        LLVMValueRef size = ls_build_axis(LS_BLOCK_DIM, axis);
        put(packet, 4 + 2 * axis, ls_ir.i16, size);
        put(packet, 12 + 4 * axis, ls_ir.i32,
            LLVMBuildMul(LS_B, size, ls_build_axis(LS_GRID_DIM, axis), ""));
    }
    put(packet, 28, ls_ir.i32,
        LLVMBuildAdd(LS_B, ls_build_primitive(LS_STATIC_SHARED_BYTES, NULL),
                     ls_build_primitive(LS_DYNAMIC_SHARED_BYTES, NULL), ""));
}

/* `packets` has the one of each kind that a function already has. */
static LLVMValueRef
packet_for(LLVMValueRef call, void (*fill)(LLVMValueRef), struct ls_map *packets)
{
    LLVMValueRef packet = ls_map_get(packets, ls_callee(call));
    if (packet)
        return packet;
    ls_build_at_start(ls_function_of(call));
    packet = ls_build_variable(LLVMArrayType2(ls_ir.i64, PACKET_BYTES / 8));
    LLVMBuildMemSet(LS_B, packet, ls_integer(ls_ir.i8, 0), ls_i64(PACKET_BYTES), 8);
    fill(packet);
    packet = ls_build_conversion(packet, LLVMTypeOf(call));
    ls_map_put(packets, ls_callee(call), packet);
    return packet;
}

static LLVMValueRef
build_replacement(LLVMValueRef call, struct ls_map *packets)
{
    const char *name = ls_name(ls_callee(call)) + strlen("llvm.amdgcn.");
    unsigned axis = (unsigned)(name[strlen(name) - 1] - 'x');
    if (ls_starts_with(name, "workitem.id.") && axis < 3)
        return ls_build_axis(LS_THREAD_ID, axis);
    if (ls_starts_with(name, "workgroup.id.") && axis < 3)
        return ls_build_axis(LS_BLOCK_ID, axis);
    if (strcmp(name, "wavefrontsize") == 0)
        return ls_build_primitive(LS_WARP_SIZE, NULL);
    if (strcmp(name, "implicitarg.ptr") == 0)
        return packet_for(call, fill_implicit_arguments, packets);
    if (strcmp(name, "dispatch.ptr") == 0)
        return packet_for(call, fill_dispatch_packet, packets);
    return NULL;
}

/* The optimiser writes a ballot of all lanes as a read of the execution mask. */
static void
lower_register_read(LLVMValueRef call)
{
    LLVMValueRef name_node;
    unsigned length;
    LLVMGetMDNodeOperands(LLVMGetOperand(call, 0), &name_node);
    const char *text = LLVMGetMDString(name_node, &length),
               *name = ls_format("%.*s", (int)length, text);
    if (!ls_starts_with(name, "exec"))
        return;
    ls_build_before(call);
    LLVMValueRef lanes = ls_build_primitive(LS_BALLOT, (LLVMValueRef[]){ls_integer(ls_ir.i1, 1)});
    if (strcmp(name, "exec_hi") == 0)
        lanes = LLVMBuildLShr(LS_B, lanes, ls_integer(ls_ir.i128, 32), "");
    ls_replace(call, ls_build_conversion(lanes, LLVMTypeOf(call)));
}

/* A block runs on one host thread, so a fence within it only has to hold the compiler back. */
static bool
is_within_block(LLVMValueRef fence)
{
    static const char *const names[] = {"workgroup", "workgroup-one-as", "wavefront",
                                        "wavefront-one-as", "singlethread-one-as"};
    for (size_t i = 0; i < LS_COUNT_OF(names); i++)
        if (ls_has_sync_scope(fence, names[i]))
            return true;
    return false;
}

/* A kernel's pointer parameters are in the global space, and reach the flat one by way of memory.
 * What remains of that, a round trip through an integer, would hide them from alias analysis. */
static void
restore_pointer(LLVMValueRef conversion)
{
    LLVMValueRef bits = LLVMGetOperand(conversion, 0);
    if (LLVMTypeOf(conversion) != ls_ir.pointer || !LLVMIsAPtrToIntInst(bits) ||
        LLVMTypeOf(LLVMGetOperand(bits, 0)) !=
            LLVMPointerTypeInContext(ls_ir.context, LS_SPACE_GLOBAL) ||
        LLVMTypeOf(bits) != ls_ir.i64)
        return;
    ls_build_before(conversion);
    ls_replace(conversion, ls_build_conversion(LLVMGetOperand(bits, 0), ls_ir.pointer));
}

static void
lower(LLVMValueRef instruction, struct ls_map *packets, LLVMValueRef *m0)
{
    if (LLVMIsAIntToPtrInst(instruction)) {
        restore_pointer(instruction);
    } else if (LLVMIsAFenceInst(instruction)) {
        if (is_within_block(instruction))
            LLVMSetAtomicSingleThread(instruction, true);
    } else if (ls_calls_intrinsic(instruction, "llvm.read_register.")) {
        lower_register_read(instruction);
    } else if (ls_calls_intrinsic(instruction, "llvm.amdgcn.")) {
        ls_build_before(instruction);
        LLVMValueRef replacement = build_replacement(instruction, packets);
        if (replacement)
            ls_replace(instruction, replacement);
    } else if (LLVMIsACallInst(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction))) {
        ls_amdgpu_lower_assembly(instruction, m0);
    }
}

void
ls_amdgpu_lower_intrinsics(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function) {
        struct ls_map packets = {0};
        LLVMValueRef m0 = NULL;
        ls_each_instruction (instruction, function)
            lower(instruction, &packets, &m0);
    }
    ls_run_passes("function(sroa)", NULL);
}
