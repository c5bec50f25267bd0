/* request.c: reads the command line. Only what changes our own flags is understood here; all the
 * rest goes to clang as it came, and clang judges it. */
#include "tools/compiler/compiler.h"

#include <string.h>

/* Each list holds shell patterns, separated by bars. */

/* Options whose value is the next word, which must not be taken for an input or an option. */
static const char with_value[] =
    "-[oIDULBTuez]|-M[FTQJ]|-include|-include-pch|-imacros|-isystem|-idirafter|-iquote|-iprefix|"
    "-iwithprefix|-iwithprefixbefore|-isysroot|-cxx-isystem|--sysroot|--output|--include|--param|"
    "-target|-rpath|-mllvm|-Xclang|-Xlinker|-Xassembler|-Xpreprocessor|-Xanalyzer|-Xarch_*|"
    "-Xoffload-*|-Xopenmp-target*|-Xcuda-*|-dumpdir|--config|-serialize-diagnostics|"
    "--serialize-diagnostics|-working-directory";

/* These choose a packaging of machine code. */
static const char ignored[] =
    "--offload-compress|--offload-compression-level=*|--offload-new-driver|-fno-offload-lto|"
    "-foffload-lto*|-mcode-object-version=*|-mprintf-kind=*";

static const char stops_before_link[] = "-[cSEM]|-MM|-fsyntax-only|--precompile|--analyze";
static const char device_only[] = "--cuda-device-only|--offload-device-only";
static const char host_only[] = "--cuda-host-only|--offload-host-only";
static const char architecture_options[] = "--offload-arch=*|--amdgpu-target=*|--cuda-gpu-arch=*";
static const char linker_files[] = "*.[oa]|*.so|*.so.[0-9]*";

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
    if (ls_matches(path, linker_files))
        return "none";
    if (strcmp(reader->chosen_language, "none") != 0)
        return reader->chosen_language;
    if (ls_matches(path, ls_dialects[reader->request->vendor].sources))
        return "hip";
    if (!reader->persona->is_wrapper)
        return "none";
    if (ls_matches(path, "*.c"))
        return "c";

    const char *cxx_as_hip = ls_setting("HIP_COMPILE_CXX_AS_HIP");
    bool cxx_is_hip =
        reader->request->vendor == LS_AMD && (!cxx_as_hip || strcmp(cxx_as_hip, "0") != 0);
    bool is_hip =
        ls_matches(path, "*.cu|*.cuh|*.CU") || (cxx_is_hip && ls_matches(path, "*.cpp|*.cc|*.cxx"));
    for (size_t vendor = 0; !is_hip && vendor < LS_VENDOR_COUNT; vendor++)
        if (ls_matches(path, ls_dialects[vendor].sources))
            ls_die("by its name, %s is for %s. To build it here, put -x cu before it", path,
                   ls_dialects[vendor].compiler);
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
    request->has_device_source |= ls_matches(language, "hip|hip-cpp-output");
    request->wants_runtime |= ls_matches(path, ls_dialects[request->vendor].libraries);
    if (ls_matches(path, linker_files))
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
    for (size_t query = LS_QUERY_NONE + 1; query < LS_COUNT_OF(names); query++)
        if (ls_matches(option, names[query]))
            return (enum ls_query)query;
    return LS_QUERY_NONE;
}

/* Notes what an option that clang will see means for us. */
static void
observe_option(struct ls_request *request, const char *option)
{
    request->has_optimisation |= ls_matches(option, "-O*");
    request->stops_before_link |= ls_matches(option, stops_before_link);
    request->lists_dependencies |= ls_matches(option, "-M|-MM");
    request->host_only |= ls_matches(option, host_only);
    request->device_only |= ls_matches(option, device_only);
    request->wants_runtime |= ls_matches(option, ls_dialects[request->vendor].libraries);
    request->uses_openmp |= ls_matches(option, "-fopenmp|-fopenmp=libomp");
    request->quiet |= ls_matches(option, "-w");
    if (ls_matches(option, "-fgpu-rdc|-fno-gpu-rdc"))
        request->relocatable = !ls_after(option, "-fno-");
    if (ls_matches(option, "-mwavefrontsize64|-mno-wavefrontsize64"))
        request->needs_64_lanes = !ls_after(option, "-mno-");
}

/* MUSA's clang has second names for some of CUDA's options. */
static const char *
in_stock_spelling(const char *option)
{
    if (ls_matches(option, "--musa-@(device-only|host-only|gpu-arch=*)"))
        return ls_format("--cuda-%s", ls_after(option, "--musa-"));
    if (ls_matches(option, "-fmusa-@(flush-denormals-to-zero|approx-transcendentals|rdc)"))
        return ls_format("-fgpu-%s", ls_after(option, "-fmusa-"));
    return option;
}

static void
read_option(struct reader *reader, const char *option)
{
    struct ls_request *request = reader->request;
    if (reader->persona->is_wrapper) {
        enum ls_query query = query_of(option);
        if (query != LS_QUERY_NONE &&
            (query != LS_QUERY_SHORT_VERSION || request->vendor == LS_AMD)) {
            request->query = query;
            return;
        }
        if (ls_matches(option, "--genco"))
            option = "--cuda-device-only";
    }

    const struct ls_dialect *dialect = &ls_dialects[request->vendor];
    if (request->vendor == LS_MOORE_THREADS)
        option = in_stock_spelling(option);

    if (ls_matches(option, "-x?*")) {
        reader->chosen_language = ls_matches(option + 2, dialect->languages) ? "hip" : option + 2;
    } else if (request->vendor != LS_AMD && ls_matches(option, "-dlink|--device-link")) {
        request->links_device_alone = true;
    } else if (ls_matches(option, architecture_options)) {
        ls_words_add(&request->architectures, strchr(option, '=') + 1);
    } else if (!ls_matches(option, ignored) && !ls_matches(option, dialect->ignored)) {
        observe_option(request, option);
        ls_words_add(&request->words, option);
    }
}

/* As clang we serve HIP, unless a word is MUSA's. */
static enum ls_vendor
vendor_of(const struct ls_persona *persona, const struct ls_words *arguments)
{
    if (persona->is_wrapper)
        return persona->vendor;

    const struct ls_dialect *musa = &ls_dialects[LS_MOORE_THREADS];
    bool links_musa = false;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (i > 0 && strcmp(arguments->items[i - 1], "-x") == 0)
            word = ls_format("-x%s", word);
        if (ls_matches(word, "*.hip|-xhip|--hip-link|--*-arch=gfx*"))
            return LS_AMD;
        if (ls_matches(word, musa->sources) || ls_matches(word, "-xmusa|-mtgpu|--*-arch=mp_*"))
            return LS_MOORE_THREADS;
        links_musa |= ls_matches(word, musa->libraries);
    }
    return links_musa ? LS_MOORE_THREADS : LS_AMD;
}

/* nvcc links relocatable objects unasked, and the builds that were ported from it expect that. */
static bool
must_link_device_code(const struct ls_request *request)
{
    for (size_t i = 0; request->vendor != LS_AMD && i < request->link_inputs.count; i++)
        if (ls_has_relocatable_code(request->link_inputs.items[i], request->vendor))
            return true;
    return request->links_device_alone;
}

void
ls_read_request(const struct ls_persona *persona, const struct ls_words *arguments,
                struct ls_request *request)
{
    *request = (struct ls_request){.vendor = vendor_of(persona, arguments)};
    struct reader reader = {persona, request, "none", "none"};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (word[0] != '-' || word[1] == '\0') {
            read_input(&reader, word);
            continue;
        }

        bool joins_value = ls_matches(word, "-x|-l|--offload-arch");
        if (!joins_value && !ls_matches(word, with_value)) {
            read_option(&reader, word);
            continue;
        }

        const char *value = arguments->items[++i];
        if (!value)
            ls_die("%s needs a value", word);
        if (joins_value) {
            read_option(&reader, ls_format(word[1] == '-' ? "%s=%s" : "%s%s", word, value));
        } else if (!ls_matches(word, ls_dialects[request->vendor].ignored)) {
            ls_words_add(&request->words, word);
            ls_words_add(&request->words, value);
        }
    }

    if (!request->relocatable && must_link_device_code(request))
        read_option(&reader, "-fgpu-rdc");
}
