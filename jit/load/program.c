/* program.c: a module, its description, and the variants of each kernel compiled so far.
 *
 * Code is specialised on the block's shape. After MAX_SHAPES of those, further shapes share
 * general code, so that a sweep over block sizes does not compile for ever. */
#include "base/tuning.h"
#include "jit/load/load.h"
#include "jit/ptx/text.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHAPES = 8 };

/* For a debugger. Template libraries bring thousands; the rest are compiled when launched. */
enum { MAX_EARLY_KERNELS = 64 };

struct variant {
    struct ls_code code; /* first, so that code leads back to its variant */
    struct ls_options options;
    struct ls_writer result;
    void *unit;
    struct variant *next;
};

/* Variants are only ever added, at the head, so launches read the list without the lock. */
struct kernel {
    _Atomic(struct variant *) variants;
    pthread_mutex_t compiling;
    atomic_bool is_measured;
};

struct ls_program {
    struct ls_bytes module;
    struct ls_hash hash;
    struct ls_options options;
    struct ls_writer described;
    struct ls_description description;
    struct kernel *kernels;
};

static enum ls_probing wanted_probing;
static bool wants_warp_fibers;

void
ls_jit_set_probing(enum ls_probing probing)
{
    wanted_probing = probing;
}

void
ls_jit_set_warp_fibers(void)
{
    wants_warp_fibers = true;
}

static bool
out_of_memory(struct ls_jit_error *error)
{
    return ls_jit_fail(error, LS_JIT_NO_MEMORY, "out of memory while loading device code");
}

static bool
compile(const struct ls_program *program, const struct ls_options *options, const char *kernel,
        struct ls_writer *result, struct ls_jit_error *error)
{
    int connection;
    if (!ls_request_send(options, kernel, program->module, &connection, error))
        return false;
    if (!options->describe)
        ls_linker(error); /* loads LLVM here while the compiler works there */
    return ls_request_finish(connection, options, result, error);
}

/* LLVM's code generator crashes on about one random kernel in 10,000, and plainer code avoids that.
 * Whoever has chosen the optimisations wants to see the failure. */
static bool
compile_plainly(const struct ls_program *program, struct ls_options options, const char *kernel,
                struct ls_writer *result, struct ls_jit_error *error)
{
    if (error->code != LS_JIT_INTERNAL || options.describe || options.reference || options.tuning)
        return false;
    fprintf(stderr, "lockstep: %s; compiling %s again, with fewer optimisations\n", error->text,
            kernel);
    options.tuning = LS_NEVER(LS_OPTIMIZATION_COUNT) - 1;
    if (options.instruction_set == LS_ISA_AVX512)
        options.instruction_set = LS_ISA_AVX2;
    result->size = 0;
    return compile(program, &options, kernel, result, error);
}

/* From the cache, or else from the compiler. */
static bool
obtain(const struct ls_program *program, const struct ls_options *options, const char *kernel,
       struct ls_writer *result, struct ls_jit_error *error)
{
    struct ls_hash key = ls_cache_key(program->hash, options, kernel);
    if (ls_cache_load(key, result))
        return true;
    if (result->failed)
        return out_of_memory(error);
    if (!compile(program, options, kernel, result, error) &&
        !compile_plainly(program, *options, kernel, result, error))
        return false;
    ls_cache_store(key, result);
    return true;
}

static bool
describe(struct ls_program *program, struct ls_jit_error *error)
{
    struct ls_options options = {.describe = true};
    if (!obtain(program, &options, "", &program->described, error))
        return false;
    if (!ls_description_decode(ls_reader_of(&program->described), &program->description))
        return out_of_memory(error);
    if (program->description.bitcode.size)
        program->module = program->description.bitcode;
    uint32_t count = program->description.info.kernel_count;
    program->kernels = calloc(count + 1, sizeof *program->kernels);
    if (!program->kernels)
        return out_of_memory(error);
    for (uint32_t i = 0; i < count; i++)
        pthread_mutex_init(&program->kernels[i].compiling, NULL);
    return true;
}

/* A kernel that cannot be compiled says so when it is launched. */
static void
compile_early(struct ls_program *program)
{
    const struct ls_code *code;
    struct ls_jit_error error;
    for (uint32_t i = 0; i < program->description.info.kernel_count && i < MAX_EARLY_KERNELS; i++)
        ls_program_code(program, i, (uint32_t[]){0, 0, 0}, &code, &error);
}

static bool
open_module(struct ls_bytes module, struct ls_target target, struct ls_program **result,
            struct ls_jit_error *error)
{
    struct ls_program *program = calloc(1, sizeof *program + module.size);
    if (!program)
        return out_of_memory(error);
    program->module =
        (struct ls_bytes){memcpy(program + 1, module.start, module.size), module.size};
    program->hash = ls_hash(module.start, module.size);
    program->options = (struct ls_options){
        .warp_size = target.warp_size,
        .instruction_set = ls_host()->instruction_set,
        .reference = ls_host()->engine != LS_ENGINE_VECTOR && !wanted_probing,
        .debuggable = ls_jit_is_debuggable() && !wanted_probing,
        .probing = wanted_probing,
        .warp_fibers = wants_warp_fibers,
        .tuning = ls_host()->tuning,
    };
    if (strncmp(target.architecture, "gfx", 3) == 0)
        program->options.architecture = (uint32_t)strtoul(target.architecture + 3, NULL, 16);
    if (!describe(program, error)) {
        ls_program_close(program);
        return false;
    }
    if (program->options.debuggable)
        compile_early(program);
    *result = program;
    return true;
}

bool
ls_program_open(const void *image, size_t size, struct ls_target target, struct ls_program **result,
                struct ls_jit_error *error)
{
    struct ls_bytes module, bytes = {image, size};
    bool is_cuda = strncmp(target.architecture, "sm_", 3) == 0;
    if (!is_cuda && ls_is_ptx(image, size))
        return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "PTX runs only through the CUDA API");
    if (!is_cuda || !ls_is_cuda_image(bytes))
        return ls_image_module(bytes, target, &module, error) &&
               open_module(module, target, result, error);
    struct ls_writer text = {0};
    bool opened = ls_append_ptx(bytes, target, &text, error);
    if (opened && !ls_is_ptx(text.bytes, text.size))
        opened = ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "the fat binary's PTX is not PTX");
    opened = opened && open_module((struct ls_bytes){text.bytes, text.size}, target, result, error);
    free(text.bytes);
    return opened;
}

static void
free_variant(struct variant *variant)
{
    struct ls_jit_error unused;
    if (variant->unit)
        ls_linker(&unused)->release(variant->unit);
    free((void *)variant->code.sites);
    free(variant->result.bytes);
    free(variant);
}

void
ls_program_close(struct ls_program *program)
{
    for (uint32_t i = 0; program->kernels && i < program->description.info.kernel_count; i++) {
        for (struct variant *next, *variant = program->kernels[i].variants; variant;
             variant = next) {
            next = variant->next;
            free_variant(variant);
        }
        pthread_mutex_destroy(&program->kernels[i].compiling);
    }
    free(program->kernels);
    ls_description_free(&program->description);
    free(program->described.bytes);
    free(program);
}

const struct ls_program_info *
ls_program_info(const struct ls_program *program)
{
    return &program->description.info;
}

static bool
measure(struct ls_program *program, struct ls_kernel_info *info, struct ls_jit_error *error)
{
    struct ls_writer result = {0};
    bool obtained =
        obtain(program, &(struct ls_options){.describe = true}, info->name, &result, error);
    struct ls_reader reader = ls_reader_of(&result);
    if (obtained)
        info->shared_bytes = (uint32_t)ls_read_number(&reader);
    free(result.bytes);
    return obtained;
}

const struct ls_kernel_info *
ls_program_kernel(struct ls_program *program, uint32_t index, struct ls_jit_error *error)
{
    struct ls_kernel_info *info =
        (struct ls_kernel_info *)&program->description.info.kernels[index];
    struct kernel *kernel = &program->kernels[index];
    if (!kernel->is_measured) {
        pthread_mutex_lock(&kernel->compiling);
        kernel->is_measured = info->shared_bytes != LS_UNMEASURED || measure(program, info, error);
        pthread_mutex_unlock(&kernel->compiling);
    }
    return kernel->is_measured ? info : NULL;
}

void
ls_program_initialize(const struct ls_program *program, void *data)
{
    const struct ls_description *description = &program->description;
    struct ls_reader pieces = description->pieces;
    for (uint32_t left = ls_read_count(&pieces); left > 0; left--) {
        size_t size, offset = ls_read_number(&pieces);
        const void *bytes = ls_read_bytes(&pieces, &size);
        memcpy((char *)data + offset, bytes, size);
    }
    for (size_t i = 0; i < description->pointer_count; i++) {
        uintptr_t address = (uintptr_t)data + description->pointers[i].target;
        memcpy((char *)data + description->pointers[i].offset, &address, sizeof address);
    }
}

static bool
build_variant(struct variant *variant, struct ls_jit_error *error)
{
    struct ls_code *code = &variant->code;
    if (!obtain(code->program, &variant->options, code->kernel->name, &variant->result, error))
        return false;
    struct ls_bytes object;
    if (!ls_code_decode(ls_reader_of(&variant->result), code, &object))
        return out_of_memory(error);
    const struct ls_linker *linker = ls_linker(error);
    if (!linker)
        return false;
    error->code = LS_JIT_INTERNAL;
    code->entry =
        linker->link(object.start, object.size, &variant->unit, error->text, sizeof error->text);
    return code->entry != NULL;
}

static struct variant *
add_variant(struct ls_program *program, uint32_t index, const struct ls_options *options,
            struct ls_jit_error *error)
{
    static _Atomic uint64_t made;
    struct variant *variant = calloc(1, sizeof *variant);
    if (!variant) {
        out_of_memory(error);
        return NULL;
    }
    variant->options = *options;
    variant->code = (struct ls_code){
        .serial = atomic_fetch_add(&made, 1),
        .program = program,
        .kernel = &program->description.info.kernels[index],
        .warp_size = options->warp_size,
        .debuggable = options->debuggable,
        .small_grid = options->block[0] != 0,
    };
    if (!build_variant(variant, error)) {
        free_variant(variant);
        return NULL;
    }
    variant->next = program->kernels[index].variants;
    program->kernels[index].variants = variant;
    return variant;
}

static struct variant *
find_variant(struct kernel *kernel, const struct ls_options *options, uint32_t *shapes)
{
    *shapes = 0;
    for (struct variant *variant = kernel->variants; variant; variant = variant->next) {
        if (memcmp(&variant->options, options, sizeof *options) == 0)
            return variant;
        *shapes += variant->code.small_grid && !variant->options.probed;
    }
    return NULL;
}

static bool
get_code(struct ls_program *program, uint32_t index, const struct ls_options *options,
         const struct ls_code **code, struct ls_jit_error *error)
{
    struct kernel *kernel = &program->kernels[index];
    uint32_t shapes;
    struct variant *variant = find_variant(kernel, options, &shapes);
    if (!variant) {
        pthread_mutex_lock(&kernel->compiling);
        variant = find_variant(kernel, options, &shapes);
        if (!variant)
            variant = add_variant(program, index, options, error);
        pthread_mutex_unlock(&kernel->compiling);
    }
    *code = variant ? &variant->code : NULL;
    return variant != NULL;
}

/* Blocks of one row keep that fact, which saves a division for each thread. A debugger is given
 * one copy of each kernel. */
static void
generalize(struct ls_options *options)
{
    bool one_row = options->block[1] == 1 && options->block[2] == 1 && !options->debuggable;
    options->block[0] = 0;
    options->block[1] = options->block[2] = one_row;
}

bool
ls_program_code(struct ls_program *program, uint32_t kernel, const uint32_t block[3],
                const struct ls_code **code, struct ls_jit_error *error)
{
    struct ls_options options = program->options;
    memcpy(options.block, block, sizeof options.block);
    uint32_t shapes;
    struct variant *known = find_variant(&program->kernels[kernel], &options, &shapes);
    if (known) {
        *code = &known->code;
        return true;
    }
    if (shapes >= MAX_SHAPES || options.reference)
        generalize(&options);
    return get_code(program, kernel, &options, code, error);
}

bool
ls_code_sibling(const struct ls_code *code, enum ls_code_kind kind, const struct ls_code **sibling,
                struct ls_jit_error *error)
{
    struct ls_options options = ((const struct variant *)code)->options;
    options.debuggable = false;
    if (kind == LS_CODE_PROBED)
        options.probed = true;
    else
        generalize(&options);
    uint32_t index = (uint32_t)(code->kernel - code->program->description.info.kernels);
    return get_code(code->program, index, &options, sibling, error);
}

/* Rows are in order, and the last one ends the code. */
bool
ls_code_holds(const struct ls_code *code, uintptr_t address)
{
    intptr_t offset = (intptr_t)(address - (uintptr_t)code->entry);
    return code->row_count && offset >= code->rows[0].offset &&
           offset < code->rows[code->row_count - 1].offset;
}

uint32_t
ls_code_site(const struct ls_code *code, uintptr_t address)
{
    intptr_t offset = (intptr_t)(address - (uintptr_t)code->entry);
    uint32_t site = 0;
    for (uint32_t i = 0; i < code->row_count && code->rows[i].offset <= offset; i++)
        site = code->rows[i].site;
    return site;
}
