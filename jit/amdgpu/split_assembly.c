/* split_assembly.c: turns inline assembly into statements of one instruction each, whose operands
 * are its result and its sources, in order. The device library has a function for each of those.
 *
 *     s_mov_b32 m0, $0                          t = s_mov_b32 $0;  set_m0 t
 *     buffer_load_dword $1, $2, 0 offen lds  => buffer_load_dword_offen_lds $1, $2, 0, 0, get_m0
 *
 * The registers are the statement's operands, and m0. An access to memory gets its offset as a
 * further source. A statement with any other register or modifier is left as it is, to be refused
 * if it is reached. */
#include "jit/amdgpu/amdgpu.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REGISTERS = 64, MAX_OPERANDS = 8 };

struct statement {
    LLVMValueRef call;
    LLVMValueRef registers[MAX_REGISTERS]; /* as integers; the outputs come first */
    unsigned count, outputs;
    bool clobbers_memory;
};

struct instruction {
    const char *name;
    const char *operands[MAX_OPERANDS];
    unsigned count;
    const char *offset;
    bool to_shared;
};

static LLVMTypeRef
output_type(LLVMValueRef call, unsigned index)
{
    LLVMTypeRef type = LLVMTypeOf(call);
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : type;
}

/* Pointers stay as they are, for alias analysis. */
static LLVMTypeRef
register_type(LLVMTypeRef type)
{
    if (ls_is_pointer(type))
        return type;
    return LLVMIntTypeInContext(ls_ir.context, (unsigned)LLVMSizeOfTypeInBits(ls_ir.layout, type));
}

static bool
read_constraints(struct statement *statement)
{
    size_t length;
    const char *text =
        LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(statement->call), &length);
    char *rest = ls_format("%.*s", (int)length, text);
    unsigned argument = 0;
    for (char *constraint; (constraint = strsep(&rest, ",")) && *constraint;) {
        statement->clobbers_memory |= strcmp(constraint, "~{memory}") == 0;
        if (*constraint == '~')
            continue;
        if (strchr(constraint, '*') || statement->count == MAX_REGISTERS)
            return false;
        LLVMValueRef *place = &statement->registers[statement->count++];
        if (*constraint == '=') {
            *place =
                LLVMConstNull(register_type(output_type(statement->call, statement->outputs++)));
            continue;
        }
        LLVMValueRef input = LLVMGetOperand(statement->call, argument++);
        *place = ls_build_conversion(input, register_type(LLVMTypeOf(input)));
        if (isdigit((unsigned char)*constraint))
            statement->registers[strtoul(constraint, NULL, 10)] = *place;
    }
    return true;
}

/* NULL if the word is neither a register nor a number. */
static LLVMValueRef *
find_operand(struct statement *statement, const char *word)
{
    char *end;
    if (*word == '$') {
        unsigned long index = strtoul(word + 1, &end, 10);
        return !*end && index < statement->count ? &statement->registers[index] : NULL;
    }
    LLVMValueRef *number = LS_NEW(LLVMValueRef, 1);
    if (strchr(word, '.'))
        *number = LLVMConstBitCast(LLVMConstReal(ls_ir.f32, strtod(word, &end)), ls_ir.i32);
    else
        *number = ls_i32(strtoll(word, &end, 0));
    return *end || end == word ? NULL : number;
}

static bool
read_instruction(struct statement *statement, char *line, struct instruction *instruction)
{
    char *place, *name = strtok_r(line, " \t\r,", &place), *suffix = strrchr(name, '_');
    if (suffix && ls_amdgpu_is_one_of(suffix, " _e32 _e64 "))
        *suffix = '\0';
    *instruction = (struct instruction){.name = name, .offset = "0"};
    for (char *word; (word = strtok_r(NULL, " \t\r,", &place));) {
        if (ls_starts_with(word, "offset:")) {
            instruction->offset = word + strlen("offset:");
        } else if (ls_amdgpu_is_one_of(word, " offen lds ")) {
            instruction->name = ls_format("%s_%s", instruction->name, word);
            instruction->to_shared |= *word == 'l';
        } else if (!ls_amdgpu_is_one_of(word, " off glc slc dlc sc0 sc1 nt ")) {
            if (instruction->count == MAX_OPERANDS ||
                (strcmp(word, "m0") != 0 && !find_operand(statement, word)))
                return false;
            instruction->operands[instruction->count++] = word;
        }
    }
    return instruction->count > 0 && find_operand(statement, instruction->offset);
}

static LLVMValueRef
build_statement(const char *text, const char *constraints, LLVMTypeRef result,
                LLVMValueRef *sources, unsigned count)
{
    LLVMTypeRef *types = LS_NEW(LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMTypeOf(sources[i]);
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    LLVMValueRef code = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                         true, false, LLVMInlineAsmDialectATT, false);
    return LLVMBuildCall2(LS_B, type, code, sources, count, "");
}

static LLVMValueRef
build_instruction(const char *name, LLVMTypeRef result, LLVMValueRef *sources, unsigned count)
{
    const char *text = name, *constraints = "";
    unsigned results = result != ls_ir.none;
    for (unsigned i = 0; i < results + count; i++) {
        text = ls_format("%s%s $%u", text, i ? "," : "", i);
        constraints = ls_format("%s%s%sv", constraints, i ? "," : "", i < results ? "=" : "");
    }
    return build_statement(text, constraints, result, sources, count);
}

static LLVMValueRef
build_source(struct statement *statement, const char *word)
{
    if (strcmp(word, "m0") == 0)
        return build_instruction(LS_AMDGPU_GET_M0, ls_ir.i32, NULL, 0);
    return *find_operand(statement, word);
}

static void
translate(struct statement *statement, const struct instruction *instruction)
{
    const char *name = instruction->name, *target = instruction->operands[0];
    bool has_result = !instruction->to_shared && !strstr(name, "store") && !strstr(name, "write");
    LLVMValueRef sources[MAX_OPERANDS + 2];
    unsigned count = 0;
    for (unsigned i = has_result; i < instruction->count; i++)
        sources[count++] = build_source(statement, instruction->operands[i]);
    if (!ls_starts_with(name, "v_") && !ls_starts_with(name, "s_"))
        sources[count++] = build_source(statement, instruction->offset);
    else if (strstr(name, "mac_") || strstr(name, "dot2c_") || strstr(name, "dot4c_"))
        sources[count++] = build_source(statement, target);
    if (instruction->to_shared)
        sources[count++] = build_source(statement, "m0");

    if (!has_result) {
        build_instruction(name, ls_ir.none, sources, count);
    } else if (strcmp(target, "m0") == 0) {
        LLVMValueRef value = build_instruction(name, ls_ir.i32, sources, count);
        build_instruction(LS_AMDGPU_SET_M0, ls_ir.none, &value, 1);
    } else {
        LLVMValueRef *place = find_operand(statement, target);
        *place = build_instruction(name, LLVMTypeOf(*place), sources, count);
    }
}

static LLVMValueRef
build_outputs(const struct statement *statement)
{
    LLVMValueRef all = LLVMConstNull(LLVMTypeOf(statement->call));
    for (unsigned i = 0; i < statement->outputs; i++) {
        LLVMValueRef value =
            ls_build_conversion(statement->registers[i], output_type(statement->call, i));
        all = statement->outputs == 1 ? value : LLVMBuildInsertValue(LS_B, all, value, i, "");
    }
    return all;
}

static void
split(LLVMValueRef call)
{
    struct statement statement = {.call = call};
    struct instruction instruction;
    ls_build_before(call);
    if (!read_constraints(&statement))
        return;
    char *rest = ls_amdgpu_assembly_text(call);
    for (char *line; (line = ls_amdgpu_next_line(&rest));) {
        if (!ls_amdgpu_only_waits(line) && !read_instruction(&statement, line, &instruction))
            return;
    }

    rest = ls_amdgpu_assembly_text(call);
    for (char *line; (line = ls_amdgpu_next_line(&rest));) {
        if (ls_amdgpu_only_waits(line))
            build_statement(line, "", ls_ir.none, NULL, 0);
        else if (read_instruction(&statement, line, &instruction))
            translate(&statement, &instruction);
    }
    if (statement.clobbers_memory)
        build_statement("", "~{memory}", ls_ir.none, NULL, 0);
    ls_replace(call, statement.outputs ? build_outputs(&statement) : NULL);
}

void
ls_amdgpu_split_assembly(struct ls_kernel *kernel)
{
    (void)kernel;
    if (!ls_starts_with(LLVMGetTarget(ls_ir.module), "amdgcn"))
        return;
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef call; (call = ls_list_pop(&all));) {
        if (LLVMIsACallInst(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
            ls_amdgpu_assembly_does_work(call))
            split(call);
    }
}
