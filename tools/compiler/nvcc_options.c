/* nvcc_options.c: turns nvcc's options into clang's. Those that nvcc lacks pass unchanged, as do
 * those that both spell alike. */
#include "tools/compiler/compiler.h"

#include <stdlib.h>
#include <string.h>

enum value { NONE, ONE, LIST /* separated by commas */ };

static const struct option {
    const char *names;
    enum value value;
    const char *words; /* for clang, once for each value, which takes the place of % */
} options[] = {
    {"--compile|-dw|--device-w", NONE, "-c"},
    {"-dc|--device-c", NONE, "-c -fgpu-rdc"},
    {"-ptx|--ptx", NONE, "--cuda-device-only --no-gpu-bundle-output"},
    {"-cubin|--cubin|-fatbin|--fatbin", NONE, "--cuda-device-only"},
    {"-lib|--lib", NONE, "--emit-static-lib"},
    {"--preprocess", NONE, "-E"},
    {"--generate-dependencies", NONE, "-M"},
    {"--generate-dependencies-with-compile", NONE, "-MD"},
    {"--generate-nonsystem-dependencies", NONE, "-MM"},
    {"--generate-nonsystem-dependencies-with-compile", NONE, "-MMD"},
    {"--shared", NONE, "-shared"},
    {"--debug", NONE, "-g"},
    {"--profile", NONE, "-Xarch_host -pg"},
    {"--disable-warnings", NONE, "-w"},
    {"--verbose", NONE, "-v"},
    {"-dryrun|--dryrun", NONE, "-###"},
    {"-V", NONE, "--version"},
    {"-use_fast_math|--use_fast_math", NONE,
     "-fgpu-approx-transcendentals -fgpu-flush-denormals-to-zero"},
    {"-default-device|--device-as-default-execution-space", NONE, "-D__LS_DEFAULT_DEVICE"},
    {"--output-file", ONE, "-o %"},
    {"--dependency-output", ONE, "-MF %"},
    {"--dependency-target-name", ONE, "-MT %"},
    {"--optimize", ONE, "-O%"},
    {"-std|--std", ONE, "-std=%"},
    {"-x|--x", ONE, "-x %"},
    {"-I|--include-path", LIST, "-I%"},
    {"-isystem|--system-include", LIST, "-isystem %"},
    {"-include|--pre-include", LIST, "-include %"},
    {"--define-macro", LIST, "-D%"},
    {"--undefine-macro", LIST, "-U%"},
    {"-L|--library-path", LIST, "-L%"},
    {"-l|--library", LIST, "-l%"},
    {"-Xlinker|--linker-options", ONE, "-Wl,%"},

    /* These tune NVIDIA's tools, or allow what clang always allows. */
    {"-G|--device-debug|-lineinfo|--generate-line-info|?(-)-expt-relaxed-constexpr|"
     "?(-)-?(expt-)extended-lambda|-Wno-deprecated-gpu-targets|--Wno-deprecated-gpu-targets|"
     "?(-)-forward-unknown-*|?(-)-allow-unsupported-compiler|?(-)-keep|-res-usage|--resource-usage|"
     "-src-in-ptx|--source-in-ptx|?(-)-restrict|?(-)-extra-device-vectorization|-link|--link|"
     "?(-)-dlto|?(-)-no-compress|-err-no|--display-error-number|--m64|"
     "--rtc|?(-)-device-int128|?(-)-minimal|?(-)-no-source-include|?(-)-pch|?(-)-builtin-*",
     NONE, ""},
    {"-Xptxas|--ptxas-options|-Xnvlink|--nvlink-options|-Xfatbin|-Xcudafe|-Xcicc|"
     "?(-)-maxrregcount|-ccbin|--compiler-bindir|?(-)-cudart|?(-)-cudadevrt|-t|--threads|"
     "?(-)-diag-@(suppress|warn|error)|-code|--gpu-code|--machine|?(-)-keep-dir|--Werror|"
     "?(-)-split-compile|?(-)-compress-mode|?(-)-dopt|?(-)-prec-@(div|sqrt)|"
     "?(-)-static-global-template-stub",
     ONE, ""},
};

static void
add_words(struct ls_words *out, const char *pattern, const char *value)
{
    struct ls_words words = {0};
    ls_words_split(&words, pattern);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *mark = strchr(word, '%');
        ls_words_add(out, mark ? ls_format("%.*s%s", (int)(mark - word), word, value) : word);
    }
    free(words.items);
}

static struct ls_words
split_list(const char *list)
{
    struct ls_words items = {0};
    char *state;
    for (char *item = strtok_r(ls_format("%s", list), ",", &state); item;
         item = strtok_r(NULL, ",", &state))
        ls_words_add(&items, item);
    return items;
}

struct cursor {
    const char *const *next;
    const char *value;
};

/* Moves past the next word if it is one of these options, and past its value, which follows an
 * equals sign or is a word of its own. */
static bool
take(struct cursor *cursor, const char *names, enum value value)
{
    const char *word = *cursor->next;
    size_t length = value == NONE ? strlen(word) : strcspn(word, "=");
    char *name = ls_format("%.*s", (int)length, word);
    bool found = ls_matches(name, names);
    free(name);
    if (!found)
        return false;

    cursor->next++;
    cursor->value = value == NONE ? "" : word[length] ? word + length + 1 : *cursor->next++;
    if (!cursor->value)
        ls_die("%s needs a value", word);
    return true;
}

static bool
is_true(const char *option, const char *value)
{
    if (!ls_matches(value, "true|false"))
        ls_die("%s is true or false, not %s", option, value);
    return *value == 't';
}

/* The value of -gencode is like "arch=compute_80,code=sm_80". */
static void
add_architecture(struct ls_words *out, const char *value)
{
    const char *name = strstr(value, "arch=") ? strstr(value, "arch=") + strlen("arch=") : value;
    if (!ls_matches(name, "all|all-major"))
        ls_words_add(out, ls_format("--offload-arch=%.*s", (int)strcspn(name, ","), name));
}

/* A list for the host's compiler may be separated by spaces too, and -Wl keeps its commas. */
static void
add_host_options(struct ls_words *out, const char *list)
{
    struct ls_words words = {0};
    ls_words_split(&words, list);
    for (size_t i = 0; i < words.count; i++) {
        if (ls_after(words.items[i], "-Wl,")) {
            ls_words_add(out, words.items[i]);
            continue;
        }
        struct ls_words items = split_list(words.items[i]);
        ls_words_append(out, &items);
        free(items.items);
    }
    free(words.items);
}

static bool
translate_by_table(struct cursor *cursor, struct ls_words *out)
{
    for (const struct option *option = options; option < options + LS_COUNT_OF(options); option++) {
        if (!take(cursor, option->names, option->value))
            continue;
        if (option->value != LIST) {
            add_words(out, option->words, cursor->value);
            return true;
        }
        struct ls_words values = split_list(cursor->value);
        for (size_t i = 0; i < values.count; i++)
            add_words(out, option->words, values.items[i]);
        free(values.items);
        return true;
    }
    return false;
}

/* With a word after it, -Werror is nvcc's, and names kinds of NVIDIA's warnings. */
static bool
names_warnings(const char *const *words)
{
    static const char kinds[] = "@(all-warnings|cross-execution-space-call|reorder|default-stream-"
                                "launch|ext-lambda-captures-this|deprecated-declarations)?(,*)";
    const char *joined = ls_after(words[0], "-Werror=");
    return joined ? ls_matches(joined, kinds) : words[1] && ls_matches(words[1], kinds);
}

static void translate(const char *const *words, struct ls_words *out);

static void
translate_one(struct cursor *cursor, struct ls_words *out)
{
    if (translate_by_table(cursor, out) ||
        (names_warnings(cursor->next) && take(cursor, "-Werror", ONE)))
        return;

    if (take(cursor, "-arch|--gpu-architecture|-gencode|--generate-code", ONE)) {
        add_architecture(out, cursor->value);
    } else if (take(cursor, "-Xcompiler|--compiler-options", ONE)) {
        add_host_options(out, cursor->value);
    } else if (take(cursor, "-rdc|--relocatable-device-code", ONE)) {
        ls_words_add(out, is_true("-rdc", cursor->value) ? "-fgpu-rdc" : "-fno-gpu-rdc");
    } else if (take(cursor, "?(-)-ftz", ONE)) {
        add_words(out, is_true("-ftz", cursor->value) ? "-fgpu-%" : "-fno-gpu-%",
                  "flush-denormals-to-zero");
    } else if (take(cursor, "?(-)-fmad", ONE)) {
        add_words(out, "-Xarch_device -ffp-contract=%",
                  is_true("-fmad", cursor->value) ? "fast-honor-pragmas" : "off");
    } else if (take(cursor, "?(-)-default-stream", ONE)) {
        if (!ls_matches(cursor->value, "legacy|null|per-thread"))
            ls_die("--default-stream is legacy or per-thread, not %s", cursor->value);
        if (strcmp(cursor->value, "per-thread") == 0)
            ls_words_add(out, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    } else if (take(cursor, "-optf|--options-file", ONE)) {
        struct ls_words words = {0};
        ls_add_expanded(&words, ls_format("@%s", cursor->value));
        if (words.count > 0)
            translate(words.items, out);
        free(words.items);
    } else {
        ls_words_add(out, *cursor->next++);
    }
}

static void
translate(const char *const *words, struct ls_words *out)
{
    for (struct cursor cursor = {.next = words}; *cursor.next;)
        translate_one(&cursor, out);
}

/* Clang would name a module after the carrier. */
static void
name_module(const struct ls_words *arguments, struct ls_words *out)
{
    const char *kind = NULL, *source = NULL;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (ls_matches(word, "?(-)-@(ptx|cubin|fatbin)"))
            kind = word + strspn(word, "-");
        else if (ls_matches(word, "[!-]*.cu"))
            source = basename(word);
    }
    if (kind && source && !ls_words_contain(out, "-o"))
        add_words(out, "-o %", ls_format("%.*s%s", (int)strlen(source) - 2, source, kind));
}

struct ls_words
ls_translate_nvcc(const struct ls_words *arguments)
{
    struct ls_words out = {0};
    if (arguments->count > 0)
        translate(arguments->items, &out);
    name_module(arguments, &out);
    return out;
}
