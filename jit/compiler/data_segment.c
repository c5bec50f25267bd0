/* data_segment.c: places a module's variables in one segment, and turns their initialisers into
 * bytes. Describing a module and compiling its kernels arrive at the same places. */
#include "jit/compiler/compiler.h"

#include <string.h>

bool
ls_is_shared_variable(LLVMValueRef value)
{
    return LLVMIsAGlobalVariable(value) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == LS_SPACE_SHARED;
}

struct ls_data_segment
ls_lay_out_data(void)
{
    struct ls_data_segment segment = {.alignment = 16};
    ls_each_global (global) {
        if (LLVMIsDeclaration(global) || ls_is_shared_variable(global))
            continue;
        uint64_t alignment = ls_alignment_of_global(global), *offset = LS_NEW(uint64_t, 1);
        uint64_t size = ls_size_of(LLVMGlobalGetValueType(global));
        *offset = ls_round_up(segment.size, alignment);
        segment.size = *offset + (size ? size : 1);
        segment.alignment = alignment > segment.alignment ? alignment : segment.alignment;
        ls_list_add(&segment.variables, global);
        ls_map_put(&segment.offsets, global, offset);
    }
    return segment;
}

/* A hash of the name. It is even, as pointers to members require, and is no valid address. */
uint64_t
ls_function_number(LLVMValueRef function)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (const char *letter = ls_name(function); *letter; letter++)
        hash = (hash ^ (unsigned char)*letter) * 0x100000001b3u;
    return (hash >> 8 << 4) | 1ull << 62;
}

struct image {
    const struct ls_data_segment *segment;
    LLVMValueRef variable;
    uint64_t start; /* of the variable, in the segment */
    char *bytes;
    struct ls_writer pointers;
};

static _Noreturn void
refuse_value(const struct image *image, LLVMValueRef value)
{
    ls_refuse(LS_JIT_UNSUPPORTED, "the initial value of %s is not supported: %.200s",
              ls_demangled(ls_name(image->variable)), LLVMPrintValueToString(value));
}

/* A number, or an offset into the segment if `relative` comes back true. */
static uint64_t
evaluate_address(const struct image *image, LLVMValueRef value, bool *relative)
{
    if (LLVMIsAGlobalAlias(value))
        return evaluate_address(image, LLVMAliasGetAliasee(value), relative);
    if (LLVMIsAFunction(value))
        return ls_function_number(value);
    if (LLVMIsAConstantInt(value))
        return LLVMConstIntGetZExtValue(value);
    if (LLVMIsNull(value))
        return 0;
    if (LLVMIsAGlobalVariable(value) && !ls_is_shared_variable(value)) {
        const uint64_t *offset = ls_map_get(&image->segment->offsets, value);
        /* Nothing on a device reads the type information that virtual tables point to. */
        if (!offset && ls_starts_with(ls_name(value), "_ZT"))
            return 0;
        if (!offset)
            ls_refuse(LS_JIT_UNRESOLVED, "undefined device symbol %s",
                      ls_demangled(ls_name(value)));
        *relative = true;
        return *offset;
    }
    LLVMOpcode opcode = ls_opcode(value);
    if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast && opcode != LLVMPtrToInt &&
        opcode != LLVMIntToPtr)
        refuse_value(image, value);
    uint64_t address = evaluate_address(image, LLVMGetOperand(value, 0), relative);
    if (opcode == LLVMGetElementPtr) {
        const struct ls_step *steps = ls_steps(value);
        for (int i = 0; i + 1 < LLVMGetNumOperands(value); i++)
            address += (uint64_t)steps[i].constant;
    }
    return address;
}

static void
place_number(struct image *image, LLVMValueRef value, uint64_t at)
{
    uint64_t size = LLVMStoreSizeOfType(ls_ir.layout, LLVMTypeOf(value));
    if (LLVMIsAConstantFP(value))
        value = LLVMConstBitCast(value, LLVMIntTypeInContext(ls_ir.context, (unsigned)size * 8));
    for (uint64_t done = 0; done < size; done += 8) {
        /* The builder folds constants, so it needs no place. */
        LLVMValueRef word =
            LLVMBuildLShr(LS_B, value, ls_integer(LLVMTypeOf(value), (int64_t)done * 8), "");
        uint64_t bits =
            LLVMConstIntGetZExtValue(LLVMBuildIntCast2(LS_B, word, ls_ir.i64, false, ""));
        memcpy(image->bytes + at + done, &bits, size - done < 8 ? size - done : 8);
    }
}

static void
place_address(struct image *image, LLVMValueRef value, uint64_t at)
{
    bool relative = false;
    uint64_t address = evaluate_address(image, value, &relative);
    uint64_t size = ls_size_of(LLVMTypeOf(value));
    if (size > 8 || (relative && size != 8))
        refuse_value(image, value);
    if (relative)
        ls_write_raw(&image->pointers, &(struct ls_data_pointer){image->start + at, address},
                     sizeof(struct ls_data_pointer));
    else
        memcpy(image->bytes + at, &address, size);
}

static void
place(struct image *image, LLVMValueRef value, uint64_t at)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (LLVMIsNull(value) || LLVMIsUndef(value))
        return;
    size_t size;
    const char *bytes = ls_constant_bytes(value, &size);
    if (bytes) {
        memcpy(image->bytes + at, bytes, size);
    } else if (kind == LLVMStructTypeKind) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            place(image, LLVMGetAggregateElement(value, i),
                  at + LLVMOffsetOfElement(ls_ir.layout, type, i));
    } else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        uint64_t stride = ls_size_of(LLVMGetElementType(type));
        if (kind == LLVMVectorTypeKind && LLVMGetElementType(type) == ls_ir.i1)
            refuse_value(image, value);
        LLVMValueRef element;
        for (unsigned i = 0; (element = LLVMGetAggregateElement(value, i)); i++)
            place(image, element, at + i * stride);
    } else if (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value)) {
        place_number(image, value, at);
    } else {
        place_address(image, value, at);
    }
}

void
ls_write_first_values(const struct ls_data_segment *segment, struct ls_writer *result)
{
    struct image image = {.segment = segment};
    struct ls_writer pieces = {0};
    uint64_t count = 0;
    for (size_t i = 0; i < segment->variables.count; i++) {
        image.variable = segment->variables.items[i];
        LLVMValueRef value = LLVMGetInitializer(image.variable);
        if (LLVMIsNull(value) || LLVMIsUndef(value))
            continue;
        uint64_t size = ls_size_of(LLVMTypeOf(value));
        image.start = *(uint64_t *)ls_map_get(&segment->offsets, image.variable);
        image.bytes = ls_allocate(size, 1);
        place(&image, value, 0);
        ls_write_number(&pieces, image.start);
        ls_write_bytes(&pieces, image.bytes, size);
        count++;
    }
    ls_write_bytes(result, image.pointers.bytes, image.pointers.size);
    ls_write_number(result, count);
    ls_write_raw(result, pieces.bytes, pieces.size);
    result->failed |= pieces.failed || image.pointers.failed;
}
