/* support.c: see support.h. */
#include "tests/passes/support.h"

#include <string.h>

const struct ls_flow *
flow_of(const char *body)
{
    const char *text = ls_format("declare i32 @ls.lane()\n"
                                 "declare i32 @ls.chunk()\n"
                                 "declare ptr @ls.arguments()\n"
                                 "declare void @ls.barrier()\n"
                                 "define void @f() {\n"
                                 "entry:\n"
                                 "  %%lane = call i32 @ls.lane()\n"
                                 "  %%chunk = call i32 @ls.chunk()\n"
                                 "  %%start = mul i32 %%chunk, 16\n"
                                 "  %%id = add i32 %%start, %%lane\n"
                                 "  %%p = call ptr @ls.arguments()\n"
                                 "  %%n = load i32, ptr %%p\n"
                                 "%s}\n",
                                 body);
    ls_ir_start(LS_JIT_INTERNAL);
    ls_read_module(&(struct ls_request){.module = text, .module_size = strlen(text)}, false);
    cr_assert_null(ls_verify_module(), "%s", ls_verify_module());
    return ls_flow_of(LLVMGetNamedFunction(ls_ir.module, "f"));
}

LLVMValueRef
value_named(const struct ls_flow *flow, const char *name)
{
    ls_each_instruction (instruction, flow->function)
        if (strcmp(ls_name(instruction), name) == 0)
            return instruction;
    cr_assert_fail("no value %s", name);
    return NULL;
}

const struct ls_node *
node_named(const struct ls_flow *flow, const char *name)
{
    unsigned i = 0;
    while (i + 1 < flow->count && strcmp(LLVMGetBasicBlockName(flow->nodes[i]->block), name) != 0)
        i++;
    cr_assert_str_eq(LLVMGetBasicBlockName(flow->nodes[i]->block), name);
    return flow->nodes[i];
}

struct ls_code_facts
compile(const char *body, uint32_t block_x, uint32_t block_y)
{
    const char *text = ls_format("@shared = internal addrspace(3) global [1024 x i32] undef\n"
                                 "define amdgpu_kernel void @k(ptr %%p, i32 %%n) {\n"
                                 "entry:\n"
                                 "  %%x = call i32 @llvm.amdgcn.workitem.id.x()\n"
                                 "  %%y = call i32 @llvm.amdgcn.workitem.id.y()\n"
                                 "%s}\n",
                                 body);
    struct ls_request request = {
        .options = {.warp_size = 32,
                    .instruction_set = LS_ISA_AVX2,
                    .block = {block_x, block_y, 1}},
        .kernel = "k",
        .library_folder = LIBRARY_FOLDER,
        .module = text,
        .module_size = strlen(text),
    };
    ls_codegen_start();
    ls_ir_start(LS_JIT_INTERNAL);
    struct ls_kernel kernel = {&request, &request.options, NULL, {0}};
    ls_translate(&kernel);
    cr_assert_null(ls_verify_module(), "%s", ls_verify_module());
    return kernel.facts;
}

bool
final_code_has(const char *text)
{
    char *code = LLVMPrintModuleToString(ls_ir.module);
    bool found = strstr(code, text);
    LLVMDisposeMessage(code);
    return found;
}
