/* special_registers.c: where a thread is, and what time it is. */
#include "jit/ptx/translator.h"

#include <stdlib.h>
#include <string.h>

enum { WARPS_PER_MULTIPROCESSOR = 64, ENVIRONMENT_REGISTERS = 32 };

static LLVMValueRef
along_axis(struct ls_ptx *t, const struct ls_ptx_operand *operand, enum ls_primitive primitive)
{
    static const char axes[] = "xyzw";
    const char *axis =
        operand->selector && !operand->selector[1] ? strchr(axes, *operand->selector) : NULL;
    if (!axis)
        ls_ptx_fail(t, "%s needs .x, .y or .z", operand->name);
    return *axis == 'w' ? ls_i32(0) : ls_build_axis(primitive, (unsigned)(axis - axes));
}

/* The lane's own bit, those below it, or those above. */
static LLVMValueRef
lane_mask(const char *relation)
{
    LLVMValueRef own = LLVMBuildShl(LS_B, ls_i32(1), ls_build_primitive(LS_LANE_ID, NULL), "");
    LLVMValueRef below = LLVMBuildSub(LS_B, own, ls_i32(1), "");
    LLVMValueRef through = LLVMBuildOr(LS_B, below, own, "");
    return strcmp(relation, "eq") == 0   ? own
           : strcmp(relation, "lt") == 0 ? below
           : strcmp(relation, "le") == 0 ? through
           : strcmp(relation, "ge") == 0 ? LLVMBuildNot(LS_B, below, "")
           : strcmp(relation, "gt") == 0 ? LLVMBuildNot(LS_B, through, "")
                                         : NULL;
}

/* Cooperative groups find their grid's barrier through registers 1 and 2. */
static LLVMValueRef
environment_register(const char *digits)
{
    char *end;
    unsigned long index = strtoul(digits, &end, 10);
    if (!*digits || *end || index >= ENVIRONMENT_REGISTERS)
        return NULL;
    if (index != 1 && index != 2)
        return ls_i32(0);
    return ls_ptx_field(ls_build_service(LS_SERVICE_GRID_WORKSPACE, NULL, 0), 32, index == 1);
}

/* Cooperative groups keep what tiles of several warps need in shared memory of the system's. */
static LLVMValueRef
reserved_offset(const char *which)
{
    bool is_end = strcmp(which, "end") == 0;
    if (!is_end && strcmp(which, "begin") != 0 && strcmp(which, "0") != 0 &&
        strcmp(which, "1") != 0)
        return NULL;
    return LS_PTX_CALL("reserved_offset", ls_ir.i32, ls_i32(is_end));
}

/* Both clocks count nanoseconds. */
static LLVMValueRef
clock_register(const char *name)
{
    static const char *const names[] = {"%clock_hi",       "%globaltimer_hi", "%clock",
                                        "%globaltimer_lo", "%clock64",        "%globaltimer"};
    for (size_t i = 0; i < LS_COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0) {
            LLVMValueRef time = ls_ptx_call("__ockl_cyclectr_u64", ls_ir.i64, NULL, 0);
            return i < 4 ? ls_ptx_field(time, 32, i < 2) : time;
        }
    return NULL;
}

static LLVMValueRef
scalar_register(const char *name)
{
    if (ls_starts_with(name, "%lanemask_"))
        return lane_mask(name + strlen("%lanemask_"));
    if (ls_starts_with(name, "%envreg"))
        return environment_register(name + strlen("%envreg"));
    if (ls_starts_with(name, "%reserved_smem_offset_"))
        return reserved_offset(name + strlen("%reserved_smem_offset_"));
    if (strcmp(name, "%laneid") == 0)
        return ls_build_primitive(LS_LANE_ID, NULL);
    if (strcmp(name, "%warpid") == 0)
        return ls_ptx_call("__ls_ptx_warp_id", ls_ir.i32, NULL, 0);
    if (strcmp(name, "%nwarpid") == 0)
        return ls_i32(WARPS_PER_MULTIPROCESSOR);
    if (strcmp(name, "%smid") == 0)
        return ls_ptx_call("__lockstep_multiprocessor", ls_ir.i32, NULL, 0);
    if (strcmp(name, "%nsmid") == 0)
        return ls_i32(1);
    if (strcmp(name, "%gridid") == 0)
        return ls_build_service(LS_SERVICE_GRID_NUMBER, NULL, 0);
    if (strcmp(name, "%dynamic_smem_size") == 0)
        return ls_build_primitive(LS_DYNAMIC_SHARED_BYTES, NULL);
    if (strcmp(name, "%total_smem_size") == 0)
        return LLVMBuildAdd(LS_B, ls_build_primitive(LS_STATIC_SHARED_BYTES, NULL),
                            ls_build_primitive(LS_DYNAMIC_SHARED_BYTES, NULL), "");
    return clock_register(name);
}

LLVMValueRef
ls_ptx_special_register(struct ls_ptx *t, const struct ls_ptx_operand *operand)
{
    static const char *const vectors[] = {[LS_THREAD_ID] = "%tid",
                                          [LS_BLOCK_ID] = "%ctaid",
                                          [LS_BLOCK_DIM] = "%ntid",
                                          [LS_GRID_DIM] = "%nctaid"};
    if (operand->number || operand->indexed)
        return NULL;
    for (enum ls_primitive primitive = LS_THREAD_ID; primitive <= LS_GRID_DIM; primitive++)
        if (strcmp(operand->name, vectors[primitive]) == 0)
            return along_axis(t, operand, primitive);
    return operand->selector ? NULL : scalar_register(operand->name);
}
