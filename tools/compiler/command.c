/* command.c: builds clang's command line from a request, and runs it. */
#include "tools/compiler/compiler.h"

#include "tools/compiler/clang_versions.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* For clang's device pass. */
static const char *const device_flags[] = {
    /* The engine links the device library when it loads a kernel. */
    "-nogpulib",
    /* Emit bitcode; and a fault can be traced to its line even without -g. */
    "-foffload-lto",
    "-Xarch_device",
    "-gline-tables-only",
    /* Run no pass, whatever the -O level. Unlike -O0 this keeps alias information, and unlike -O1
     * it keeps the races and overruns that the user wants to hear of. */
    LS_FLAGS_FOR_NO_DEVICE_PASSES,
};

/* These follow the user's words, since nvcc's -O and -g are for the host alone. */
static const char ptx_flags[] = "--start-no-unused-arguments -Xarch_device -O3 "
                                "-Xarch_device -gline-directives-only --end-no-unused-arguments";

/* Clang would write bare bitcode. This makes a module that keeps its functions for cuLinkAddData.
 */
static const char linkable_module_flags[] =
    "--start-no-unused-arguments -fno-gpu-rdc -D__CLANG_RDC__ -Xoffload-linker --export-dynamic "
    "--end-no-unused-arguments";

/* For the lld that links device code. */
static const char *const device_link_flags[] = {
    "--lto-emit-llvm",
    /* With more partitions, all write to the one output file and corrupt it. */
    "--lto-partitions=1",
    "--lto-newpm-passes=globaldce",
    /* Keep each __shared__ variable apart. */
    "-plugin-opt=-amdgpu-enable-lower-module-lds=false",
};

static void
add_include_flags(struct ls_words *command, enum ls_vendor vendor)
{
    /* A plain -I would put our warnings in the user's way; clang's own -idirafter would let a
     * system ROCm shadow us. */
    ls_words_add(command, "-isystem");
    ls_words_add(command, ls_format("%s/%s", ls_prefix(), ls_dialects[vendor].header_folder));
    if (vendor == LS_AMD)
        ls_words_add(command, "-D__HIP_PLATFORM_AMD__=1");
}

static void
add_source_flags(struct ls_words *command, enum ls_vendor vendor)
{
    ls_words_add(command, "-nogpuinc");
    ls_words_add(command, "-include");
    ls_words_add(command, ls_dialects[vendor].prelude);
    /* As in the device pass, and on x86-64. AArch64's host pass would disagree. */
    ls_words_add(command, "-fsigned-char");
    /* AMD's clang accepts this, and rocPRIM relies on it. */
    ls_words_add(command, "-Wno-missing-template-arg-list-after-template-kw");
}

static void
add_device_flags(struct ls_words *command)
{
    for (size_t i = 0; i < LS_COUNT_OF(device_flags); i++)
        ls_words_add(command, device_flags[i]);
    for (size_t i = 0; i < LS_COUNT_OF(device_link_flags); i++) {
        ls_words_add(command, "-Xoffload-linker");
        ls_words_add(command, device_link_flags[i]);
    }
}

static const char *
stage_folder(void)
{
    return ls_format("%s/lib/lockstep/stages/bin", ls_prefix());
}

/* Clang looks for its programs beside the name that it was started under, and calls that name
 * itself for each pass. */
static void
add_stage_flags(struct ls_words *command)
{
    ls_words_add(command, "-no-canonical-prefixes");
    ls_words_add(command, "-fno-integrated-cc1");
    ls_words_add(command, ls_format("-resource-dir=%s", ls_toolchain_resources()));
    /* A table of significant addresses would keep the HIP names that the prelude replaces. */
    ls_words_add(command, "-fno-addrsig");
    ls_words_add(command, "-no-hip-rt");
}

static void
add_library_path_flags(struct ls_words *command, enum ls_vendor vendor)
{
    /* -Wl would split a path at its commas. */
    const char *folder = ls_format("%s/%s", ls_prefix(), ls_dialects[vendor].library_folder);
    ls_words_add(command, ls_format("-L%s", folder));
    ls_words_add(command, "-Xlinker");
    ls_words_add(command, ls_format("-rpath=%s", folder));
}

static void
add_setting(struct ls_words *words, const char *name)
{
    const char *value = ls_setting(name);
    if (value)
        ls_words_split(words, value);
}

static bool
links(const struct ls_request *request)
{
    return request->has_input && !request->stops_before_link && !request->device_only;
}

static bool
has_device_work(const struct ls_request *request)
{
    return request->has_device_source || (request->relocatable && links(request));
}

static bool
uses_stages(const struct ls_request *request)
{
    return request->vendor != LS_AMD && has_device_work(request);
}

static void
add_link_flags(struct ls_words *command, const struct ls_persona *persona,
               const struct ls_request *request)
{
    /* Without this clang links no device code, and CMake does not pass it. */
    bool links_hip = (persona->is_wrapper && request->vendor == LS_AMD) || request->relocatable;
    if (links_hip)
        ls_words_add(command, "--hip-link");
    if (persona->is_wrapper || has_device_work(request) || request->wants_runtime)
        add_library_path_flags(command, request->vendor);
    if (request->links_device_alone) {
        ls_words_add(command, "-nostdlib");
        ls_words_add(command, ls_format("--ld-path=%s/device-link", stage_folder()));
    }
    if (!persona->is_wrapper)
        return;

    ls_words_add(command, "-pthread");
    /* As AMD's does. Debian 12's libgcc cannot convert to bfloat16. */
    if (access(LOCKSTEP_CLANG_BUILTINS, R_OK) == 0) {
        ls_words_add(command, "--rtlib=compiler-rt");
        ls_words_add(command, "--unwindlib=libgcc");
    }
}

/* What goes before the user's words, which therefore override it. */
static void
add_leading_flags(struct ls_words *command, const struct ls_persona *persona,
                  const struct ls_request *request)
{
    ls_words_add(command, ls_format("--rocm-path=%s", ls_prefix()));
    bool optimises = request->vendor == LS_AMD || request->has_device_source;
    if (persona->is_wrapper && optimises && !request->has_optimisation)
        ls_words_add(command, "-O3");
    if (persona->is_wrapper || request->has_device_source)
        add_include_flags(command, request->vendor);
    if (request->has_device_source) {
        add_source_flags(command, request->vendor);
        /* So that the checker can say where memory was allocated and a kernel launched. */
        ls_words_add(command, "-gline-tables-only");
        /* Every pass would print the same rule. */
        if (request->lists_dependencies && !request->device_only)
            ls_words_add(command, "--cuda-host-only");
    }

    if (uses_stages(request))
        add_stage_flags(command);
    if (has_device_work(request)) {
        add_device_flags(command);
        ls_add_target_flags(command, request);
        if (!request->host_only) {
            ls_toolchain_program("lld", "lld");
            ls_toolchain_program("clang-offload-bundler", "clang-tools");
        }
    }

    if (request->uses_openmp)
        ls_add_openmp_flags(command, links(request));
    if (links(request))
        add_link_flags(command, persona, request);
}

/* Clang adds HIP's itself. A program that calls nothing of the library does not load it. */
static void
add_runtime(struct ls_words *command, enum ls_vendor vendor)
{
    const struct ls_dialect *dialect = &ls_dialects[vendor];
    ls_words_add(command, ls_format("-Wl,--push-state,--as-needed,-Bdynamic,-l%s,--pop-state",
                                    dialect->runtime));
}

static struct ls_words
clang_command(const struct ls_persona *persona, const struct ls_request *request)
{
    struct ls_words command = {0};
    ls_words_add(&command, uses_stages(request) ? ls_format("%s/%s", stage_folder(), persona->clang)
                                                : ls_toolchain_program(persona->clang, "clang"));
    ls_words_add(&command, "--start-no-unused-arguments");
    add_leading_flags(&command, persona, request);
    ls_words_add(&command, "--end-no-unused-arguments");
    ls_words_append(&command, &request->words);
    if (request->vendor == LS_NVIDIA && request->has_device_source)
        ls_words_split(&command, ptx_flags);
    if (request->vendor != LS_AMD && request->relocatable && request->device_only)
        ls_words_split(&command, linkable_module_flags);
    if (request->vendor != LS_AMD && links(request) &&
        (persona->is_wrapper || has_device_work(request)))
        add_runtime(&command, request->vendor);
    return command;
}

static void
print_words(const struct ls_words *words)
{
    for (size_t i = 0; i < words->count; i++)
        printf(i ? " %s" : "%s", words->items[i]);
    putchar('\n');
}

static void
print_version(enum ls_vendor vendor)
{
    if (vendor == LS_AMD)
        printf("HIP version: %s\n", LOCKSTEP_HIP_VERSION);
    else if (vendor == LS_MOORE_THREADS)
        printf("mcc version %s\n", LOCKSTEP_MUSA_VERSION);
    else
        printf("Lockstep's compiler for CUDA, release %s\n", LOCKSTEP_CUDA_VERSION);
}

/* Returns only if clang has more to say. */
static void
answer_query(struct ls_request *request)
{
    struct ls_words flags = {0};
    switch (request->query) {
    case LS_QUERY_NONE:
        return;
    case LS_QUERY_VERSION:
        print_version(request->vendor);
        ls_words_add(&request->words, "--version");
        return;
    case LS_QUERY_HELP:
        fputs(ls_dialects[request->vendor].usage, stdout);
        break;
    case LS_QUERY_SHORT_VERSION:
        puts(LOCKSTEP_HIP_VERSION);
        break;
    case LS_QUERY_CXXFLAGS:
        add_include_flags(&flags, request->vendor);
        print_words(&flags);
        break;
    case LS_QUERY_LDFLAGS:
        add_library_path_flags(&flags, request->vendor);
        ls_words_add(&flags, ls_format("-l%s", ls_dialects[request->vendor].runtime));
        print_words(&flags);
        break;
    }
    exit(ls_finish_output());
}

void
ls_compiler_main(const struct ls_persona *persona, int argc, char **argv)
{
    struct ls_words arguments = {0};
    for (int i = 1; i < argc; i++)
        ls_add_expanded(&arguments, argv[i]);
    /* MUSA's run-time compiler takes nvcc's options too. */
    if (persona->vendor == LS_NVIDIA ||
        (persona->vendor == LS_MOORE_THREADS && ls_words_contain(&arguments, "--rtc")))
        arguments = ls_translate_nvcc(&arguments);

    struct ls_request request;
    ls_read_request(persona, &arguments, &request);
    bool is_hipcc = persona->is_wrapper && persona->vendor == LS_AMD;
    if (is_hipcc) {
        /* What these add depends on the first reading, and may change the second. */
        if (request.has_device_source)
            add_setting(&arguments, "HIPCC_COMPILE_FLAGS_APPEND");
        if (links(&request))
            add_setting(&arguments, "HIPCC_LINK_FLAGS_APPEND");
        ls_read_request(persona, &arguments, &request);
    }
    answer_query(&request);

    struct ls_words command = clang_command(persona, &request);
    const char *verbose = ls_setting("HIPCC_VERBOSE");
    if (is_hipcc && verbose && (strtol(verbose, NULL, 0) & 1)) {
        fputs("hipcc-cmd: ", stdout);
        print_words(&command);
    }
    ls_become(ls_toolchain_program(persona->clang, "clang"), command.items);
}
