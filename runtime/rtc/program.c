/* program.c: compiles a program's source with our compiler wrapper.
 *
 * Each name expression becomes a function that returns its address. That instantiates a template,
 * and the symbol can be read from the function's body. */
#include "base/util.h"
#include "runtime/core/device.h"
#include "runtime/rtc/rtc.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_FUNCTION "__lockstep_name_%zu"

/* A header's name and text, or an expression and its symbol. */
struct entry {
    struct ls_blob value;
    char key[];
};

struct program {
    struct ls_object object;
    pthread_mutex_t lock;
    struct ls_blob source;
    struct ls_list headers, names;
    struct ls_blob results[LS_RTC_RESULT_COUNT];
    bool compiled;
};

static void
clear_entries(struct ls_list *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->items[i];
        ls_blob_clear(&entry->value);
        free(entry);
    }
    ls_list_clear(entries);
}

static void
clear_results(struct program *program)
{
    for (size_t i = 0; i < LS_RTC_RESULT_COUNT; i++)
        ls_blob_clear(&program->results[i]);
}

static void
finish_program(void *object)
{
    struct program *program = object;
    ls_blob_clear(&program->source);
    clear_entries(&program->headers);
    clear_entries(&program->names);
    clear_results(program);
    pthread_mutex_destroy(&program->lock);
}

static const struct ls_class program_class = {"program", finish_program};

/* Declares `program`, and holds it and its lock until the end of the block. */
#define USE_PROGRAM(handle)                                                                        \
    LS_SCOPED struct program *program = NULL;                                                      \
    LS_TRY(ls_handle_acquire(handle, &program_class, &program));                                   \
    LS_LOCK(&program->lock)

static struct entry *
find_entry(const struct ls_list *entries, const char *key)
{
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->items[i];
        if (strcmp(entry->key, key) == 0)
            return entry;
    }
    return NULL;
}

static ls_status
add_entry(struct ls_list *entries, const char *key, struct entry **entry)
{
    size_t bytes = strlen(key) + 1;
    LS_TRY(ls_list_reserve(entries, 1));
    if (!(*entry = calloc(1, sizeof **entry + bytes)))
        return ls_fail_no_memory();
    memcpy((*entry)->key, key, bytes);
    return ls_list_append(entries, *entry);
}

/* The directive makes messages and faults name the text as the program does. */
static ls_status
append_text(struct ls_blob *file, struct ls_rtc_text text)
{
    LS_TRY(ls_blob_print(file, "#line 1 \""));
    for (const char *c = text.name; *c; c++)
        LS_TRY(ls_blob_print(file, strchr("\"\\\n", *c) ? "\\%03o" : "%c", *c));
    return ls_blob_print(file, "\"\n%s\n", text.contents);
}

static ls_status
add_header(struct program *program, struct ls_rtc_text header)
{
    if (!header.contents || !header.name || !*header.name)
        return ls_fail(LS_INVALID_VALUE, "a header needs a name and a text");
    struct entry *entry;
    LS_TRY(add_entry(&program->headers, header.name, &entry));
    return append_text(&entry->value, header);
}

ls_status
ls_rtc_create(struct ls_rtc_text source, struct ls_rtc_headers headers, ls_handle *handle)
{
    if (!handle)
        return ls_fail(LS_INVALID_HANDLE, "the result pointer is NULL");
    if (headers.count < 0 || (headers.count && (!headers.names || !headers.contents)))
        return ls_fail(LS_INVALID_VALUE, "the list of %d headers is not valid", headers.count);
    if (!source.contents || !*source.contents)
        return ls_fail(LS_INVALID_VALUE, "the source is empty");
    if (!source.name || !*source.name)
        source.name = "default_program";
    LS_SCOPED struct program *program = ls_object_create(&program_class, sizeof *program);
    if (!program)
        return ls_fail_no_memory();
    pthread_mutex_init(&program->lock, NULL);
    LS_TRY(append_text(&program->source, source));
    for (int i = 0; i < headers.count; i++)
        LS_TRY(add_header(program, (struct ls_rtc_text){headers.names[i], headers.contents[i]}));
    return ls_handle_publish(program, handle);
}

ls_status
ls_rtc_destroy(ls_handle handle)
{
    return ls_handle_retire(handle, &program_class);
}

ls_status
ls_rtc_result(ls_handle handle, enum ls_rtc_result which, struct ls_blob *result)
{
    USE_PROGRAM(handle);
    *result = program->results[which];
    return LS_OK;
}

/* Names. */

static const char *
without_ampersand(const char *expression)
{
    return expression + strspn(expression, "& \t");
}

ls_status
ls_rtc_add_name(ls_handle handle, const char *expression)
{
    if (!expression || !*without_ampersand(expression))
        return ls_fail(LS_INVALID_VALUE, "the expression is empty");
    USE_PROGRAM(handle);
    if (program->compiled)
        return ls_fail(LS_ILLEGAL_STATE, "the program has already been compiled");
    struct entry *entry = find_entry(&program->names, without_ampersand(expression));
    return entry ? LS_OK : add_entry(&program->names, without_ampersand(expression), &entry);
}

ls_status
ls_rtc_symbol(ls_handle handle, const char *expression, const char **symbol)
{
    LS_REQUIRE(expression);
    LS_REQUIRE(symbol);
    USE_PROGRAM(handle);
    const struct entry *entry = find_entry(&program->names, without_ampersand(expression));
    if (entry && !program->compiled)
        return ls_fail(LS_NOT_READY, "the program has not been compiled");
    if (!entry || !entry->value.size)
        return ls_fail(LS_NOT_FOUND, "%s was not added, or names no symbol", expression);
    *symbol = entry->value.bytes;
    return LS_OK;
}

/* An expression that ends in a parenthesis is a cast, which chooses among overloads. */
static ls_status
append_name_functions(struct ls_blob *source, const struct ls_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *expression = ((const struct entry *)names->items[i])->key;
        LS_TRY(ls_blob_print(source,
                             "#line 1 \"name expression\"\n"
                             "static __device__ __attribute__((used)) void *" NAME_FUNCTION
                             "() { return (void *)(%s%s); }\n",
                             i, expression[strlen(expression) - 1] == ')' ? "" : "&", expression));
    }
    return LS_OK;
}

static ls_status
read_symbol(const char *ir, size_t index, struct ls_blob *symbol)
{
    char head[64]; /* the end of its mangled name, where it is defined */
    snprintf(head, sizeof head, NAME_FUNCTION "v(", index);
    const char *function = strstr(ir, head);
    const char *body = function ? strchr(function, '\n') : NULL;
    const char *end = body ? strstr(body, "\n}") : NULL;
    const char *name = end ? memchr(body, '@', (size_t)(end - body)) : NULL;
    ls_blob_clear(symbol);
    return name ? ls_blob_append(symbol, name + 1, strcspn(name + 1, " ,)\n")) : LS_OK;
}

static ls_status
disassemble_result(struct program *program, struct ls_workspace *space, struct ls_blob *ir)
{
    const struct ls_blob *code = &program->results[LS_RTC_CODE];
    char architecture[LS_ARCH_NAME_SIZE];
    bool bundled = code->size && ls_image_architectures(code->bytes, code->size, &architecture, 1);
    if (bundled)
        LS_TRY(ls_workspace_unbundle(space, "result", false, architecture, "bitcode"));
    return ls_workspace_disassemble(space, bundled ? "bitcode" : "result", ir);
}

/* Compiling. */

/* Clang maps each name to a numbered file, so a name such as "../a.h" writes nothing outside. */
static ls_status
add_headers(struct ls_workspace *space, const struct ls_list *headers)
{
    ls_workspace_word(space, "-I%s", space->folder);
    for (size_t i = 0; i < headers->count; i++) {
        const struct entry *header = headers->items[i];
        bool absolute = header->key[0] == '/';
        char file[32];
        snprintf(file, sizeof file, "header-%zu", i);
        LS_TRY(ls_workspace_write(space, file, header->value));
        ls_workspace_word(space, "-Xclang=-remap-file");
        ls_workspace_word(space, "-Xclang=%s%s%s;%s/%s", absolute ? "" : space->folder,
                          absolute ? "" : "/", header->key, space->folder, file);
    }
    return LS_OK;
}

/* Clang's own id for a compilation depends on the file's path. Ours depends on the source and the
 * options, so that two parts of one link still differ. */
static uint64_t
unit_id(const char *source, const struct ls_rtc_request *request)
{
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (size_t i = 0; i <= request->option_count; i++)
        for (const char *c = i ? request->options[i - 1] : source; *c; c++)
            hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
    return hash;
}

static void
add_options(struct ls_workspace *space, const char *source, const struct ls_rtc_request *request)
{
    struct ls_device *device;
    if (request->architecture)
        ls_workspace_word(space, "--offload-arch=%s", request->architecture);
    else if (ls_device_current(&device) == LS_OK)
        ls_workspace_word(space, "--offload-arch=%s",
                          device->profiles[request->vendor]->architecture);
    ls_workspace_word(space, "--cuda-device-only");
    if (request->relocatable) {
        ls_workspace_word(space, "-c");
        ls_workspace_word(space, "--no-gpu-bundle-output");
    }

    /* The same source must give the same bytes each time, or the kernel cache would never hit. */
    ls_workspace_word(space, "-ffile-prefix-map=%s=.", space->folder);
    ls_workspace_word(space, "-cuid=%" PRIx64, unit_id(source, request));
    for (size_t i = 0; i < request->option_count; i++)
        ls_workspace_word(space, "%s", request->options[i]);
}

/* The command that compiles the source into `output`. More options may follow. */
static ls_status
add_command(struct ls_workspace *space, const struct program *program,
            const struct ls_rtc_request *request, const char *output)
{
    static const char *const compilers[] = {
        [LS_AMD] = "bin/hipcc", [LS_MOORE_THREADS] = "bin/mcc", [LS_NVIDIA] = "bin/lockstep-cc"};
    ls_workspace_installed(space, compilers[request->vendor]);
    ls_workspace_file(space, "", "source.cu");
    ls_workspace_file(space, "-o", output);
    LS_TRY(add_headers(space, &program->headers));
    add_options(space, program->source.bytes, request);
    return LS_OK;
}

/* LLVM's tools can take only HIP's images apart, so the others are compiled again, to IR. */
static ls_status
read_symbols(struct program *program, struct ls_workspace *space,
             const struct ls_rtc_request *request)
{
    LS_SCOPED_BLOB struct ls_blob ir = {0};
    if (request->vendor == LS_AMD) {
        LS_TRY(disassemble_result(program, space, &ir));
    } else {
        LS_TRY(add_command(space, program, request, "ir"));
        static const char *const options[] = {"-S", "-emit-llvm", "--no-gpu-bundle-output", "-w"};
        for (size_t i = 0; i < LS_COUNT_OF(options); i++)
            ls_workspace_word(space, "%s", options[i]);
        LS_TRY(ls_workspace_run(space, NULL));
        LS_TRY(ls_workspace_read(space, "ir", &ir));
    }
    for (size_t i = 0; i < program->names.count; i++)
        LS_TRY(read_symbol(ir.bytes, i, &((struct entry *)program->names.items[i])->value));
    return LS_OK;
}

static ls_status
compile(struct program *program, const struct ls_rtc_request *request)
{
    LS_SCOPED_WORKSPACE struct ls_workspace space = {0};
    LS_SCOPED_BLOB struct ls_blob source = {0};
    LS_TRY(ls_workspace_open(&space, &program->results[LS_RTC_LOG]));
    LS_TRY(ls_blob_append(&source, program->source.bytes, program->source.size));
    LS_TRY(append_name_functions(&source, &program->names));
    LS_TRY(ls_workspace_write(&space, "source.cu", source));

    LS_TRY(add_command(&space, program, request, "result"));
    LS_TRY(ls_workspace_run(&space, NULL));
    LS_TRY(ls_workspace_read(
        &space, "result", &program->results[request->relocatable ? LS_RTC_BITCODE : LS_RTC_CODE]));
    return program->names.count ? read_symbols(program, &space, request) : LS_OK;
}

ls_status
ls_rtc_compile(ls_handle handle, const struct ls_rtc_request *request)
{
    USE_PROGRAM(handle);
    clear_results(program);
    ls_status status = compile(program, request);
    program->compiled = status == LS_OK;
    if (status == LS_OK || status == LS_NO_MEMORY)
        return status;
    if (status != LS_COMPILATION_FAILED || !program->results[LS_RTC_LOG].size)
        ls_blob_print(&program->results[LS_RTC_LOG], "error: %s\n", ls_reason());
    return LS_COMPILATION_FAILED;
}
