/* request.c: reads the command line. Only what changes our own flags is understood here; all the
 * rest goes to clang as it came, and clang judges it. */
#include "tools/compiler/compiler.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* Each list holds shell patterns, separated by bars. */

/* Options whose value is the next word, which must not be taken for an input or an option. */
static const char with_value[] =
    "-[oIDULBTuez]|-M[FTQJ]|-include|-include-pch|-imacros|-isystem|-idirafter|-iquote|-iprefix|"
    "-iwithprefix|-iwithprefixbefore|-isysroot|-cxx-isystem|--sysroot|--output|--include|--param|"
    "-target|-rpath|-mllvm|-Xclang|-Xlinker|-Xassembler|-Xpreprocessor|-Xanalyzer|-Xarch_*|"
    "-Xoffload-*|-Xopenmp-target*|-Xcuda-*|-dumpdir|--config|-serialize-diagnostics|"
    "--serialize-diagnostics|-working-directory";

/* These choose ROCm's files, or a packaging of AMD machine code, or exist only in AMD's clang.
 * None changes what a program computes. */
static const char ignored[] =
    "--rocm-path=*|--hip-path=*|--rocm-device-lib-path=*|--hip-device-lib-path=*|"
    "--hip-device-lib=*|--offload-compress|--offload-compression-level=*|--offload-new-driver|"
    "-fno-offload-lto|-foffload-lto*|-mcode-object-version=*|-mprintf-kind=*|-parallel-jobs=*|"
    "-use-staticlib|-use-sharedlib";

static const char stops_before_link[] = "-[cSEM]|-MM|-fsyntax-only|--precompile|--analyze";
static const char device_only[] = "--cuda-device-only|--offload-device-only";
static const char host_only[] = "--cuda-host-only|--offload-host-only";
static const char architecture_options[] = "--offload-arch=*|--amdgpu-target=*|--cuda-gpu-arch=*";
static const char linker_files[] = "*.[oa]|*.so|*.so.[0-9]*";

static bool
matches(const char *word, const char *patterns)
{
    char *any = ls_format("@(%s)", patterns);
    bool found = fnmatch(any, word, FNM_EXTMATCH) == 0;
    free(any);
    return found;
}

struct reader {
    const struct ls_persona *persona;
    struct ls_request *request;
    const char *chosen_language; /* by the user's last -x */
    const char *clang_language;  /* by the last -x that we passed on */
};

/* The -x under which clang should read a file; "none" leaves it to the extension. */
static const char *
language_of(const struct reader *reader, const char *path)
{
    if (matches(path, linker_files))
        return "none";
    if (strcmp(reader->chosen_language, "none") != 0)
        return reader->chosen_language;
    if (matches(path, "*.hip"))
        return "hip";
    if (!reader->persona->is_wrapper)
        return "none";
    if (matches(path, "*.c"))
        return "c";

    const char *cxx_as_hip = ls_setting("HIP_COMPILE_CXX_AS_HIP");
    bool cxx_is_hip = !cxx_as_hip || strcmp(cxx_as_hip, "0") != 0;
    bool is_hip = matches(path, "*.cu|*.cuh") || (cxx_is_hip && matches(path, "*.cpp|*.cc|*.cxx"));
    return is_hip ? "hip" : "none";
}

static void
read_input(struct reader *reader, const char *path)
{
    struct ls_request *request = reader->request;
    const char *language = language_of(reader, path);
    if (strcmp(language, reader->clang_language) != 0) {
        ls_words_add(&request->words, "-x");
        ls_words_add(&request->words, language);
        reader->clang_language = language;
    }
    ls_words_add(&request->words, path);

    request->has_input = true;
    request->has_hip_source |= matches(language, "hip|hip-cpp-output");
    request->wants_runtime |= matches(path, "*libamdhip64.so*");
    if (matches(path, linker_files))
        ls_words_add(&request->link_inputs, path);
}

static enum ls_query
query_of(const char *option)
{
    static const char *const names[] = {
        [LS_QUERY_HELP] = "--help|-h",
        [LS_QUERY_VERSION] = "--version",
        [LS_QUERY_SHORT_VERSION] = "--short-version",
        [LS_QUERY_CXXFLAGS] = "--cxxflags",
        [LS_QUERY_LDFLAGS] = "--ldflags",
    };
    for (size_t query = LS_QUERY_NONE + 1; query < LS_LENGTH(names); query++)
        if (matches(option, names[query]))
            return (enum ls_query)query;
    return LS_QUERY_NONE;
}

/* Notes what an option that clang will see means for us. */
static void
observe_option(struct ls_request *request, const char *option)
{
    request->has_optimisation |= matches(option, "-O*");
    request->stops_before_link |= matches(option, stops_before_link);
    request->lists_dependencies |= matches(option, "-M|-MM");
    request->host_only |= matches(option, host_only);
    request->device_only |= matches(option, device_only);
    request->wants_runtime |= matches(option, "--hip-link|-lamdhip64");
    request->uses_openmp |= matches(option, "-fopenmp|-fopenmp=libomp");
    request->quiet |= matches(option, "-w");
    if (matches(option, "-fgpu-rdc|-fno-gpu-rdc"))
        request->relocatable = !ls_after(option, "-fno-");
    if (matches(option, "-mwavefrontsize64|-mno-wavefrontsize64"))
        request->needs_64_lanes = !ls_after(option, "-mno-");
}

static void
read_option(struct reader *reader, const char *option)
{
    struct ls_request *request = reader->request;
    if (reader->persona->is_wrapper) {
        if (query_of(option) != LS_QUERY_NONE) {
            request->query = query_of(option);
            return;
        }
        if (matches(option, "--genco"))
            option = "--cuda-device-only";
    }

    if (matches(option, "-x?*")) {
        reader->chosen_language = matches(option, "-xcu") ? "hip" : option + 2;
    } else if (matches(option, architecture_options)) {
        ls_words_add(&request->architectures, strchr(option, '=') + 1);
    } else if (!matches(option, ignored)) {
        observe_option(request, option);
        ls_words_add(&request->words, option);
    }
}

void
ls_read_request(const struct ls_persona *persona, const struct ls_words *arguments,
                struct ls_request *request)
{
    *request = (struct ls_request){0};
    struct reader reader = {persona, request, "none", "none"};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (word[0] != '-' || word[1] == '\0') {
            read_input(&reader, word);
            continue;
        }

        bool joins_value = matches(word, "-x|-l|--offload-arch");
        if (!joins_value && !matches(word, with_value)) {
            read_option(&reader, word);
            continue;
        }

        const char *value = arguments->items[++i];
        if (!value)
            ls_die("%s needs a value", word);
        if (joins_value) {
            read_option(&reader, ls_format(word[1] == '-' ? "%s=%s" : "%s%s", word, value));
        } else {
            ls_words_add(&request->words, word);
            ls_words_add(&request->words, value);
        }
    }
}
