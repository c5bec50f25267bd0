/* expand_memory.c: memcpy, memmove and memset as loads and stores, which vectorise like any
 * others. Short ones are written out, and the rest become a loop over words. */
#include "jit/front/front.h"

enum { MAX_WORD = 4, MAX_WRITTEN_OUT = 32 };

struct transfer {
    LLVMValueRef to, from; /* `from` is NULL for a fill */
    LLVMValueRef filler;
    LLVMTypeRef word;
    unsigned size;
};

unsigned
ls_stated_alignment(LLVMValueRef call, unsigned operand)
{
    LLVMAttributeRef alignment =
        LLVMGetCallSiteEnumAttribute(call, operand + 1, ls_attribute_kind("align"));
    return alignment ? (unsigned)LLVMGetEnumAttributeValue(alignment) : 1;
}

static unsigned
word_size(LLVMValueRef call, bool fills)
{
    int64_t length;
    if (!ls_constant_value(LLVMGetOperand(call, 2), &length))
        return 1;
    unsigned bits = MAX_WORD | (unsigned)length | ls_stated_alignment(call, 0) |
                    (fills ? 0 : ls_stated_alignment(call, 1));
    return bits & -bits;
}

static LLVMValueRef
word_at(const struct transfer *transfer, LLVMValueRef base, LLVMValueRef index)
{
    return LLVMBuildGEP2(LS_B, transfer->word, base, &index, 1, "");
}

static LLVMValueRef
read_word(const struct transfer *transfer, LLVMValueRef index)
{
    if (!transfer->from)
        return transfer->filler;
    return ls_build_load(transfer->word, word_at(transfer, transfer->from, index), transfer->size);
}

static LLVMValueRef
write_word(const struct transfer *transfer, LLVMValueRef index, LLVMValueRef word)
{
    return ls_build_store(word, word_at(transfer, transfer->to, index), transfer->size);
}

/* All loads come first, so the two ranges may overlap. The first word keeps the stated alignment.
 */
static void
write_out(const struct transfer *transfer, LLVMValueRef call, int64_t count)
{
    LLVMValueRef words[MAX_WRITTEN_OUT];
    for (int64_t i = 0; i < count; i++)
        words[i] = read_word(transfer, ls_i64(i));
    if (transfer->from && count > 0)
        LLVMSetAlignment(words[0], ls_stated_alignment(call, 1));
    for (int64_t i = 0; i < count; i++) {
        LLVMValueRef store = write_word(transfer, ls_i64(i), words[i]);
        if (i == 0)
            LLVMSetAlignment(store, ls_stated_alignment(call, 0));
    }
}

static void
build_loop(const struct transfer *transfer, LLVMValueRef call, LLVMValueRef count)
{
    LLVMBasicBlockRef after = LLVMGetInstructionParent(call), before = ls_split_before(call);
    LLVMBasicBlockRef body = ls_new_block("copy");
    LLVMBuildCondBr(LS_B, LLVMBuildIsNull(LS_B, count, ""), after, body);

    LLVMPositionBuilderAtEnd(LS_B, body);
    LLVMValueRef done = ls_build_phi(ls_i64(0), before), index = done;
    LLVMValueRef next = LLVMBuildAdd(LS_B, done, ls_i64(1), "");
    if (ls_calls_intrinsic(call, "llvm.memmove")) {
        LLVMValueRef upwards =
            LLVMBuildICmp(LS_B, LLVMIntULT, ls_build_conversion(transfer->to, ls_ir.pointer),
                          ls_build_conversion(transfer->from, ls_ir.pointer), "");
        index = LLVMBuildSelect(LS_B, upwards, done, LLVMBuildSub(LS_B, count, next, ""), "");
    }
    write_word(transfer, index, read_word(transfer, index));
    ls_add_incoming(done, next, body);
    LLVMBuildCondBr(LS_B, LLVMBuildICmp(LS_B, LLVMIntULT, next, count, ""), body, after);
}

void
ls_expand_memory_intrinsic(LLVMValueRef call)
{
    bool fills = ls_calls_intrinsic(call, "llvm.memset");
    struct transfer transfer = {.to = LLVMGetOperand(call, 0), .size = word_size(call, fills)};
    transfer.word = LLVMIntTypeInContext(ls_ir.context, 8 * transfer.size);
    if (fills)
        transfer.filler =
            LLVMBuildMul(LS_B, ls_build_conversion(LLVMGetOperand(call, 1), transfer.word),
                         ls_integer(transfer.word, 0x01010101), "");
    else
        transfer.from = LLVMGetOperand(call, 1);

    LLVMValueRef count = ls_build_conversion(LLVMGetOperand(call, 2), ls_ir.i64);
    if (transfer.size > 1)
        count = LLVMBuildUDiv(LS_B, count, ls_i64(transfer.size), "");
    int64_t known;
    if (ls_constant_value(count, &known) && (uint64_t)known <= MAX_WRITTEN_OUT)
        write_out(&transfer, call, known);
    else
        build_loop(&transfer, call, count);
    ls_replace(call, NULL);
}
