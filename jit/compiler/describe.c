/* describe.c: what the runtime must know of a module before any kernel is compiled.
 *
 * A kernel's shared memory is known only from the bodies of all that it calls. In a large module
 * those are left unread, and each kernel is measured, and verified, when it is first used. */
#include "jit/ptx/ptx.h"
#include "jit/ptx/text.h"

#include <llvm-c/BitWriter.h>

#include <stdlib.h>
#include <string.h>

enum { LARGE_MODULE_BYTES = 256 << 10 };

static void
note_references(LLVMValueRef value, struct ls_map *seen, struct ls_list *found)
{
    if (!LLVMIsAConstant(value) || LLVMIsAConstantInt(value) || !ls_map_mark(seen, value))
        return;
    if (LLVMIsAFunction(value) || ls_is_shared_variable(value))
        ls_list_add(found, value);
    else
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            note_references(LLVMGetOperand(value, (unsigned)i), seen, found);
}

/* The functions and shared variables that a function names. Kernels have many in common. */
static const struct ls_list *
references_of(LLVMValueRef function)
{
    static struct ls_map known;
    struct ls_list *found = ls_map_get(&known, function);
    if (found)
        return found;
    found = LS_NEW(struct ls_list, 1);
    struct ls_map seen = {0};
    ls_read_body(function);
    ls_each_instruction (instruction, function)
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            note_references(LLVMGetOperand(instruction, (unsigned)i), &seen, found);
    free(seen.slots);
    ls_map_put(&known, function, found);
    return found;
}

static uint64_t
static_shared_bytes(LLVMValueRef kernel)
{
    struct ls_map seen = {0};
    struct ls_list work = {0};
    uint64_t bytes = 0;
    for (LLVMValueRef value = kernel; value; value = ls_list_pop(&work)) {
        if (!ls_map_mark(&seen, value))
            continue;
        if (LLVMIsAFunction(value)) {
            const struct ls_list *references = references_of(value);
            for (size_t i = references->count; i-- > 0;)
                ls_list_add(&work, references->items[i]);
        } else if (!LLVMIsDeclaration(value)) {
            bytes = ls_round_up(bytes, ls_alignment_of_global(value)) +
                    ls_size_of(LLVMGlobalGetValueType(value));
        }
    }
    free(seen.slots);
    return ls_min(bytes, LS_UNMEASURED - 1);
}

/* From an attribute that is a list of numbers, with commas between; 0 if there is none. */
static uint64_t
listed_number(LLVMValueRef kernel, const char *key, unsigned index)
{
    LLVMAttributeRef list =
        LLVMGetStringAttributeAtIndex(kernel, LS_FUNCTION, key, (unsigned)strlen(key));
    unsigned length = 0;
    const char *text = list ? LLVMGetStringAttributeValue(list, &length) : "";
    text = ls_format(",%.*s", (int)length, text);
    for (; text && index > 0; index--)
        text = strchr(text + 1, ',');
    return text ? strtoul(text + 1, NULL, 10) : 0;
}

static uint64_t
max_threads(LLVMValueRef kernel)
{
    uint64_t most = listed_number(kernel, LS_THREAD_RANGE, 1);
    return most && most < LS_MAX_BLOCK_THREADS ? most : LS_MAX_BLOCK_THREADS;
}

static void
write_kernel(LLVMValueRef kernel, bool is_large, struct ls_writer *result)
{
    uint32_t bytes, alignment;
    const struct ls_argument *arguments = ls_lay_out_arguments(kernel, &bytes, &alignment);
    ls_write_string(result, ls_name(kernel));
    ls_write_string(result, ls_demangled(ls_name(kernel)));
    ls_write_bytes(result, arguments, LLVMCountParams(kernel) * sizeof *arguments);
    ls_write_number(result, bytes);
    ls_write_number(result, alignment);
    ls_write_number(result, is_large ? LS_UNMEASURED : static_shared_bytes(kernel));
    ls_write_number(result, max_threads(kernel));
    for (unsigned axis = 0; axis < 3; axis++)
        ls_write_number(result, listed_number(kernel, LS_REQUIRED_BLOCK, axis));
}

static void
write_variables(struct ls_writer *result)
{
    struct ls_data_segment segment = ls_lay_out_data();
    ls_write_number(result, segment.variables.count);
    for (size_t i = 0; i < segment.variables.count; i++) {
        LLVMValueRef variable = segment.variables.items[i];
        ls_write_string(result, ls_name(variable));
        ls_write_number(result, *(uint64_t *)ls_map_get(&segment.offsets, variable));
        ls_write_number(result, ls_size_of(LLVMGlobalGetValueType(variable)));
        ls_write_number(result,
                        LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == LS_SPACE_CONSTANT);
    }
    ls_write_number(result, segment.size);
    ls_write_number(result, segment.alignment);
    ls_write_first_values(&segment, result);
}

/* Bodies that have not been read are passed over. */
static void
verify(enum ls_jit_code blame)
{
    const char *complaint = ls_verify_module();
    if (complaint)
        ls_refuse(blame, "the LLVM module is not valid: %s", complaint);
}

static void
measure_kernel(const struct ls_request *request, struct ls_writer *result)
{
    ls_read_module(request, true);
    LLVMValueRef kernel = LLVMGetNamedFunction(ls_ir.module, request->kernel);
    ls_write_number(result, static_shared_bytes(kernel));
    verify(LS_JIT_INVALID_IMAGE);
}

static void
describe_module(const struct ls_request *request, struct ls_writer *result)
{
    bool is_ptx = ls_is_ptx(request->module, request->module_size);
    bool is_large = !is_ptx && request->module_size > LARGE_MODULE_BYTES;
    uint32_t target = is_ptx ? ls_ptx_translate(request) : 0;
    if (!is_ptx)
        ls_read_module(request, is_large);
    verify(is_ptx ? LS_JIT_INVALID_PTX : LS_JIT_INVALID_IMAGE);

    LLVMMemoryBufferRef bitcode = is_ptx ? LLVMWriteBitcodeToMemoryBuffer(ls_ir.module) : NULL;
    ls_write_bytes(result, bitcode ? LLVMGetBufferStart(bitcode) : "",
                   bitcode ? LLVMGetBufferSize(bitcode) : 0);
    ls_write_number(result, target);

    struct ls_list kernels = {0};
    ls_each_function (function)
        if (ls_is_kernel(function))
            ls_list_add(&kernels, function);
    ls_write_number(result, kernels.count);
    for (size_t i = 0; i < kernels.count; i++)
        write_kernel(kernels.items[i], is_large, result);
    write_variables(result);
}

void
ls_describe(const struct ls_request *request, struct ls_writer *result)
{
    (*request->kernel ? measure_kernel : describe_module)(request, result);
}
