/* print.c: a kernel's functions and arrays as LLVM IR, and the small library that they call. */
#include "conformance/generator/print.h"

#include <inttypes.h>
#include <stdlib.h>

void
ls_print_module_head(FILE *out)
{
    fputs(
        "target datalayout = \"e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32"
        "-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64"
        "-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9\"\n"
        "target triple = \"amdgcn-amd-amdhsa\"\n",
        out);
}

/* Launch sizes lie in the hidden arguments: three 32-bit block counts, then 16-bit block sizes. */
static void
print_sizes(FILE *out, unsigned axis)
{
    static const char format[] =
        "define internal i32 @%s_dim_%c() {\n"
        "  %%hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()\n"
        "  %%field = getelementptr i8, ptr addrspace(4) %%hidden, i64 %u\n"
        "  %%size = load i%d, ptr addrspace(4) %%field\n"
        "  %%wide = %s i%d %%size to i32\n"
        "  ret i32 %%wide\n"
        "}\n";
    fprintf(out, format, "grid", "xyz"[axis], 4 * axis, 32, "bitcast", 32);
    fprintf(out, format, "block", "xyz"[axis], 12 + 2 * axis, 16, "zext", 16);
}

static void
print_numbering(FILE *out, const char *name, const char *id, const char *size)
{
    fprintf(out, "define internal i32 @%s() {\n", name);
    for (const char *axis = "xyz"; *axis; axis++)
        fprintf(out, "  %%%c = call i32 @llvm.amdgcn.%s.id.%c()\n", *axis, id, *axis);
    fprintf(out,
            "  %%width = call i32 @%s_dim_x()\n"
            "  %%height = call i32 @%s_dim_y()\n"
            "  %%planes = mul i32 %%z, %%height\n"
            "  %%row = add i32 %%planes, %%y\n"
            "  %%rows = mul i32 %%row, %%width\n"
            "  %%number = add i32 %%rows, %%x\n"
            "  ret i32 %%number\n"
            "}\n",
            size, size);
}

static void
print_barrier(FILE *out, const char *name, const char *scope, const char *intrinsic)
{
    fprintf(out,
            "define internal void @sync_%s() convergent {\n"
            "  fence syncscope(\"%s\") release\n"
            "  call void @llvm.amdgcn.%s()\n"
            "  fence syncscope(\"%s\") acquire\n"
            "  ret void\n"
            "}\n",
            name, scope, intrinsic, scope);
}

/* The sender sets a high bit beside the value, so one atomic word carries both. */
static const char broadcast[] =
    "define internal i32 @broadcast(ptr %boxes, i32 %value, i32 %sender) convergent {\n"
    "  %block = call i32 @block_in_grid()\n"
    "  %box = getelementptr i64, ptr %boxes, i32 %block\n"
    "  %thread = call i32 @thread_in_block()\n"
    "  %sends = icmp eq i32 %thread, %sender\n"
    "  br i1 %sends, label %send, label %sent\n"
    "send:\n"
    "  %wide = zext i32 %value to i64\n"
    "  %letter = or i64 %wide, 4294967296\n"
    "  store atomic i64 %letter, ptr %box monotonic, align 8\n"
    "  br label %sent\n"
    "sent:\n"
    "  br label %wait\n"
    "wait:\n"
    "  %seen = load atomic i64, ptr %box monotonic, align 8\n"
    "  %empty = icmp eq i64 %seen, 0\n"
    "  br i1 %empty, label %wait, label %done\n"
    "done:\n"
    "  %result = trunc i64 %seen to i32\n"
    "  ret i32 %result\n"
    "}\n";

/* Intrinsics need no declarations. */
void
ls_print_module_library(FILE *out)
{
    fputs("\n; The same for all kernels.\n"
          "define internal void @observe(ptr %trace, i32 %value) {\n"
          "  %thread = call i32 @thread_in_grid()\n"
          "  %index = zext i32 %thread to i64\n"
          "  %place = getelementptr inbounds i32, ptr %trace, i64 %index\n"
          "  %old = load i32, ptr %place\n"
          "  %scaled = mul i32 %old, 33\n"
          "  %sum = add i32 %scaled, %value\n"
          "  %new = add i32 %sum, 1\n"
          "  store i32 %new, ptr %place\n"
          "  ret void\n"
          "}\n"
          "define internal i32 @thread_in_grid() {\n"
          "  %block = call i32 @block_in_grid()\n"
          "  %threads = call i32 @block_threads()\n"
          "  %thread = call i32 @thread_in_block()\n"
          "  %start = mul nuw nsw i32 %block, %threads\n"
          "  %number = add nuw nsw i32 %start, %thread\n"
          "  ret i32 %number\n"
          "}\n"
          "define internal i32 @block_threads() {\n"
          "  %x = call i32 @block_dim_x()\n"
          "  %y = call i32 @block_dim_y()\n"
          "  %z = call i32 @block_dim_z()\n"
          "  %plane = mul i32 %x, %y\n"
          "  %threads = mul i32 %plane, %z\n"
          "  ret i32 %threads\n"
          "}\n"
          "define internal i32 @lane_id() convergent {\n"
          "  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)\n"
          "  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)\n"
          "  ret i32 %lane\n"
          "}\n",
          out);
    fputs(broadcast, out);
    print_numbering(out, "thread_in_block", "workitem", "block");
    print_numbering(out, "block_in_grid", "workgroup", "grid");
    print_barrier(out, "block", "workgroup", "s.barrier");
    print_barrier(out, "warp", "wavefront", "wave.barrier");
    for (unsigned axis = 0; axis < 3; axis++)
        print_sizes(out, axis);
}

unsigned
ls_address_space(const struct array *array)
{
    return array->space == PRIVATE ? 5 : array->space == SHARED ? 3 : 1;
}

bool
ls_is_passed(const struct printer *p, unsigned slot)
{
    const struct array *array = &p->kernel->arrays[slot];
    return p->usage->arrays[slot] && array->space != SHARED && array->owner == 0;
}

static void
print_signature(struct printer *p)
{
    const struct kernel *kernel = p->kernel;
    if (p->function == 0) {
        fprintf(p->out, "\ndefine amdgpu_kernel void @k%" PRIu64 "(", kernel->seed);
        for (unsigned i = 0; i < ARGUMENT_COUNT; i++)
            fprintf(p->out, "%si%u %%s%u", i ? ", " : "", ls_argument_bits[i], i);
    } else {
        fprintf(p->out, "\ndefine internal i32 @k%" PRIu64 "_f%u(i32 %%p0, i64 %%p1", kernel->seed,
                p->function);
    }

    for (unsigned slot = 0; slot < kernel->array_count; slot++) {
        if (p->function > 0 && ls_is_passed(p, slot))
            fprintf(p->out, ", ptr %%a%u", slot);
        else if (p->usage->arrays[slot] && ls_is_global(&kernel->arrays[slot]))
            fprintf(p->out, ", ptr addrspace(1) %%n%u", slot);
    }
    fputs(") convergent nounwind {\n", p->out);
}

static void
print_array(struct printer *p, unsigned slot)
{
    const struct array *array = &p->kernel->arrays[slot];
    if (array->space == SHARED) {
        ls_emit(p, "%%n%u = getelementptr i8, ptr addrspace(3) @k%" PRIu64 "_a%u, i32 0", slot,
                p->kernel->seed, slot);
    } else if (array->owner != p->function) {
        return;
    } else if (array->space == PRIVATE) {
        ls_emit(p, "%%n%u = alloca [%u x i%u], addrspace(5)", slot, array->length, array->bits);
        ls_emit(p, "call void @llvm.memset.p5.i64(ptr addrspace(5) %%n%u, i8 0, i64 %zu, i1 0)",
                slot, ls_array_bytes(array));
    }
    ls_emit(p, "%%a%u = addrspacecast ptr addrspace(%u) %%n%u to ptr", slot,
            ls_address_space(array), slot);
}

static void
print_variable(struct printer *p, unsigned slot)
{
    const struct variable *variable = &p->kernel->functions[p->function].variables[slot];
    if (variable->array) {
        ls_emit(p, "%%v%u = alloca ptr, addrspace(5)", slot);
        ls_emit(p, "store ptr %%a%u, ptr addrspace(5) %%v%u", variable->array, slot);
        return;
    }
    ls_emit(p, "%%v%u = alloca i%u, addrspace(5)", slot, variable->bits);
    if (p->function > 0 && slot < PARAMETER_COUNT)
        ls_emit(p, "store i%u %%p%u, ptr addrspace(5) %%v%u", variable->bits, slot, slot);
    else
        ls_emit(p, "store i%u 0, ptr addrspace(5) %%v%u", variable->bits, slot);
}

static void
print_function(struct printer *p)
{
    print_signature(p);
    ls_begin_block(p, ls_new_label(p));
    for (unsigned slot = 0; slot < p->kernel->array_count; slot++)
        if (p->usage->arrays[slot])
            print_array(p, slot);
    for (unsigned slot = 0; slot < MAX_VARIABLES; slot++)
        if (p->usage->variables[p->function][slot])
            print_variable(p, slot);

    ls_print_statements(p, p->kernel->functions[p->function].body);
    ls_emit(p, p->function == 0 ? "ret void" : "ret i32 0");
    fputs("}\n", p->out);
}

void
ls_print_kernel(FILE *out, const struct kernel *kernel)
{
    struct usage usage;
    ls_find_usage(kernel, &usage);
    for (unsigned slot = 0; slot < kernel->array_count; slot++) {
        const struct array *array = &kernel->arrays[slot];
        if (usage.arrays[slot] && array->space == SHARED)
            fprintf(out, "@k%" PRIu64 "_a%u = %s addrspace(3) global [%u x i%u]%s, align 8\n",
                    kernel->seed, slot, array->is_dynamic ? "external" : "internal",
                    array->is_dynamic ? 0 : array->length, array->bits,
                    array->is_dynamic ? "" : " undef");
    }
    for (unsigned function = 0; function < kernel->function_count; function++)
        if (usage.functions[function])
            print_function(&(struct printer){out, kernel, &usage, .function = function});
}
