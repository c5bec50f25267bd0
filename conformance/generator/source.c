/* source.c: a kernel's functions and arrays as C++, and the small library that they call. */
#include "conformance/generator/source.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

struct kept_text {
    struct kept_text *next;
    char text[];
};

const char *
ls_keep(struct writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    struct kept_text *kept = ls_zeros(1, sizeof *kept + size);
    va_start(arguments, format);
    vsnprintf(kept->text, size, format, arguments);
    va_end(arguments);
    kept->next = w->texts;
    w->texts = kept;
    return kept->text;
}

void
ls_line(struct writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(w->out, "%*s", 4 * (int)w->depth, "");
    vfprintf(w->out, format, arguments);
    fputc('\n', w->out);
    va_end(arguments);
}

/* With no initialiser, so that a goto may pass it. */
const char *
ls_name_value(struct writer *w, const char *type, const char *value)
{
    const char *name = ls_keep(w, "t%u", w->name_count++);
    if (value)
        ls_line(w, "%s %s; %s = %s;", type, name, name, value);
    else
        ls_line(w, "%s %s;", type, name);
    return name;
}

const char *
ls_type(unsigned bits)
{
    return bits == 1 ? "bool" : bits == 8 ? "u8" : bits == 16 ? "u16" : bits == 32 ? "u32" : "u64";
}

const char *
ls_passed_arrays(struct writer *w, bool with_types)
{
    const char *list = "";
    for (unsigned slot = 0; slot < w->kernel->array_count; slot++) {
        const struct array *array = &w->kernel->arrays[slot];
        if (w->usage->arrays[slot] && array->owner == 0)
            list = ls_keep(w, "%s, %s%sa%u", list, with_types ? ls_type(array->bits) : "",
                           with_types ? " *" : "", slot);
    }
    return list;
}

static const char prelude[] =
    "typedef unsigned char u8; typedef unsigned short u16;\n"
    "typedef unsigned u32; typedef unsigned long long u64;\n"
    "typedef signed char i8; typedef short i16; typedef int i32; typedef long long i64;\n"
    "#define INLINE static __device__ __forceinline__\n"
    "#if defined(__HIP_PLATFORM_AMD__) && !defined(__MUSACC__)\n"
    "#include <hip/hip_runtime.h>\n"
    "typedef u64 Lanes;\n"
    "INLINE Lanes vote(Lanes m, bool p) { return __ballot(p) & m; }\n"
    "INLINE u32 shuffle(Lanes, u32 v, u32 lane) { return __shfl(v, (int)lane); }\n"
    "INLINE void sync_warp(Lanes) {\n"
    "    __builtin_amdgcn_fence(__ATOMIC_RELEASE, \"wavefront\");\n"
    "    __builtin_amdgcn_wave_barrier();\n"
    "    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, \"wavefront\");\n"
    "}\n"
    "INLINE void trap() { __builtin_trap(); }\n"
    "#else\n"
    "typedef u32 Lanes;\n"
    "INLINE Lanes vote(Lanes m, bool p) { return __ballot_sync(m, p); }\n"
    "INLINE u32 shuffle(Lanes m, u32 v, u32 lane) { return __shfl_sync(m, v, (int)lane); }\n"
    "INLINE void sync_warp(Lanes m) { __syncwarp(m); }\n"
    "INLINE void trap() { __trap(); }\n"
    "#endif\n"
    "INLINE u32 thread_in_block() {\n"
    "    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;\n"
    "}\n"
    "INLINE u32 block_in_grid() {\n"
    "    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;\n"
    "}\n"
    "INLINE u32 block_threads() { return blockDim.x * blockDim.y * blockDim.z; }\n"
    "INLINE u32 thread_in_grid() { return block_in_grid() * block_threads() + thread_in_block(); "
    "}\n"
    "INLINE u32 lane_id() { return thread_in_block() % warpSize; }\n"
    "INLINE Lanes all_lanes() {\n"
    "    u32 count = block_threads() - (thread_in_block() - lane_id());\n"
    "    return (Lanes)(~0ULL >> (64 - (count < (u32)warpSize ? count : warpSize)));\n"
    "}\n"
    "INLINE u32 read_lane(Lanes m, u32 v, u32 lane) {\n"
    "    u32 got = shuffle(m, v, lane % warpSize);\n"
    "    return m >> lane % warpSize & 1 ? got : 0;\n"
    "}\n"
    "INLINE u32 first_lane(Lanes m, u32 v) { return shuffle(m, v, __ffsll((i64)m) - 1); }\n"
    "INLINE void observe(u32 *trace, u64 v) {\n"
    "    u32 *own = trace + thread_in_grid();\n"
    "    *own = *own * 33 + (u32)v + (u32)(v >> 32) * 7 + 1;\n"
    "}\n"
    "INLINE u32 broadcast(u64 *boxes, u32 v, u32 sender) {\n"
    "    volatile u64 *box = boxes + block_in_grid();\n"
    "    if (thread_in_block() == sender) *box = 1ULL << 32 | v;\n"
    "    u64 seen;\n"
    "    do seen = *box; while (!seen);\n"
    "    return (u32)seen;\n"
    "}\n"
    "template <class T> INLINE T least(T a, T b) { return a < b ? a : b; }\n"
    "template <class T> INLINE T most(T a, T b) { return a < b ? b : a; }\n"
    "template <class T> INLINE T peek(const T *p) { T v; memcpy(&v, p, sizeof v); return v; }\n"
    "template <class T> INLINE void poke(T *p, T v) { memcpy(p, &v, sizeof v); }\n"
    "template <class T> INLINE T add_by_retry(T *p, T v) {\n"
    "    T old;\n"
    "    do old = *(volatile T *)p; while (atomicCAS(p, old, old + v) != old);\n"
    "    return old;\n"
    "}\n"
    "extern __shared__ u64 dynamic_shared[];\n";

void
ls_write_source_prelude(FILE *out)
{
    fputs(prelude, out);
}

static void
write_signature(struct writer *w, const char *end)
{
    const struct kernel *kernel = w->kernel;
    if (w->function > 0) {
        ls_line(w, "static __device__ u32 k%" PRIu64 "_f%u(Lanes m, u32 p0, u64 p1%s)%s",
                kernel->seed, w->function, ls_passed_arrays(w, true), end);
        return;
    }
    fprintf(w->out, "extern \"C\" __global__ void __launch_bounds__(%u) k%" PRIu64 "(",
            ls_volume(kernel->block), kernel->seed);
    for (unsigned i = 0; i < ARGUMENT_COUNT; i++)
        fprintf(w->out, "%s%s s%u", i ? ", " : "", ls_type(ls_argument_bits[i]), i);
    for (unsigned slot = 0; slot < kernel->array_count; slot++)
        if (w->usage->arrays[slot] && ls_is_global(&kernel->arrays[slot]))
            fprintf(w->out, ", %s *a%u", ls_type(kernel->arrays[slot].bits), slot);
    fprintf(w->out, ")%s\n", end);
}

static void
declare_array(struct writer *w, unsigned slot)
{
    const struct array *array = &w->kernel->arrays[slot];
    const char *type = ls_type(array->bits);
    if (array->is_dynamic)
        ls_line(w, "%s *a%u = (%s *)dynamic_shared;", type, slot, type);
    else if (array->space == SHARED)
        ls_line(w, "__shared__ %s a%u[%u];", type, slot, array->length);
    else if (array->space == PRIVATE)
        ls_line(w, "%s a%u[%u] = {};", type, slot, array->length);
}

static void
write_function(struct writer *w)
{
    const struct function *function = &w->kernel->functions[w->function];
    write_signature(w, " {");
    w->depth++;
    for (unsigned slot = 0; slot < w->kernel->array_count; slot++)
        if (w->usage->arrays[slot] && w->kernel->arrays[slot].owner == w->function)
            declare_array(w, slot);
    for (unsigned slot = 0; slot < MAX_VARIABLES; slot++)
        if (w->usage->variables[w->function][slot])
            ls_line(w, "%s v%u = %s;", ls_type(function->variables[slot].bits), slot,
                    w->function > 0 && slot < PARAMETER_COUNT ? ls_keep(w, "p%u", slot) : "0");
    if (w->function == 0)
        ls_line(w, "Lanes m = %s;", w->keeps_masks ? "all_lanes()" : "0");
    else
        ls_line(w, "u32 result = 0;");
    if (w->keeps_masks)
        ls_line(w, "int jump = 0;");

    w->join = "end";
    ls_source_statements(w, function->body);
    ls_line(w, "end: return%s;", w->function > 0 ? " result" : "");
    w->depth--;
    ls_line(w, "}");
}

static bool
lanes_interact(const struct kernel *kernel, const struct usage *usage)
{
    for (unsigned slot = 0; slot < kernel->array_count; slot++)
        if (usage->arrays[slot] && kernel->arrays[slot].is_volatile)
            return true;
    for (unsigned i = 0; i < usage->node_count; i++) {
        enum node_kind kind = kernel->nodes[usage->nodes[i]].kind;
        if (kind == NODE_CROSS || kind == NODE_WARP_BARRIER)
            return true;
    }
    return false;
}

void
ls_write_source(FILE *out, const struct kernel *kernel)
{
    struct usage usage;
    ls_find_usage(kernel, &usage);
    struct writer w = {out, kernel, &usage, .keeps_masks = lanes_interact(kernel, &usage)};
    fputc('\n', out);
    for (w.function = 1; w.function < kernel->function_count; w.function++)
        if (usage.functions[w.function])
            write_signature(&w, ";");
    for (w.function = 0; w.function < kernel->function_count; w.function++)
        if (usage.functions[w.function])
            write_function(&w);
    for (struct kept_text *next; w.texts; w.texts = next) {
        next = w.texts->next;
        free(w.texts);
    }
}
