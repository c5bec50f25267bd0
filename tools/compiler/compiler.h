/* compiler.h: the compiler driver. It reads a vendor's command line into a request, turns that
 * into one call of stock clang that leaves portable code in the fat binary, and becomes that clang.
 *
 * Clang compiles every vendor's language as HIP. What differs is a dialect, a header that is forced
 * in, and the stages of stage.c, which clang calls in place of some of its own programs. */
#ifndef LS_COMPILER_H
#define LS_COMPILER_H

#include "base/profile.h"
#include "tools/common/tool.h"

/* What CUDA is compiled for, as LLVM names it. */
#define LS_PTX_TRIPLE "nvptx64-nvidia-cuda"
#define LS_PTX_VERSION "+ptx80"

/* A vendor's language and libraries. Lists hold shell patterns, separated by bars. */
struct ls_dialect {
    const char *maker;     /* with its article */
    const char *compiler;  /* the command that builds it */
    const char *languages; /* the values of -x that mean it */
    const char *sources;   /* the files that are written in it, to any compiler */
    const char *ignored;   /* options that change nothing of what a program computes */
    const char *libraries; /* the words by which a link asks for it */
    const char *header_folder, *library_folder; /* within the prefix */
    const char *prelude; /* the header that is forced in, within its folder */
    const char *runtime; /* the library that its host code calls */
    const char *architecture_macro;
    const char *usage; /* of its wrapper */
};

extern const struct ls_dialect ls_dialects[LS_VENDOR_COUNT];

/* How the driver behaves under one of its names. */
struct ls_persona {
    /* A vendor's wrapper optimises by default, takes more files for device code, finds its headers
     * and libraries, and has options of its own. Otherwise we are clang, changed only for device
     * code, and the command line tells the vendor. */
    bool is_wrapper;
    enum ls_vendor vendor;
    const char *clang; /* "clang" or "clang++" */
};

enum ls_query {
    LS_QUERY_NONE,
    LS_QUERY_HELP,
    LS_QUERY_VERSION,
    LS_QUERY_SHORT_VERSION,
    LS_QUERY_CXXFLAGS,
    LS_QUERY_LDFLAGS,
};

struct ls_request {
    enum ls_vendor vendor;
    struct ls_words words;         /* for clang, in order, with each input's language made plain */
    struct ls_words architectures; /* as the user wrote them */
    struct ls_words link_inputs;   /* objects and libraries named by path */
    enum ls_query query;
    bool has_input, has_device_source, has_optimisation;
    bool stops_before_link;
    bool lists_dependencies; /* -M or -MM */
    bool host_only, device_only;
    bool relocatable;        /* -fgpu-rdc */
    bool links_device_alone; /* --device-link */
    bool wants_runtime;      /* --hip-link, or the library by name or path */
    bool uses_openmp;
    bool quiet;          /* -w */
    bool needs_64_lanes; /* -mwavefrontsize64 */
};

void ls_read_request(const struct ls_persona *persona, const struct ls_words *arguments,
                     struct ls_request *request);

/* The options of clang that do what those of nvcc do. */
struct ls_words ls_translate_nvcc(const struct ls_words *arguments);

/* Adds `word` to `words`, or the contents of the response file that it names. */
void ls_add_expanded(struct ls_words *words, const char *word);

/* The same words as a response file that lasts until the process ends: "@PATH". */
const char *ls_as_response_file(const char *const *words);

/* Adds the flags that name the devices to compile for and give each pass its warp size. */
void ls_add_target_flags(struct ls_words *command, const struct ls_request *request);

/* Whether an object or archive holds a vendor's device code that is still to be linked. */
bool ls_has_relocatable_code(const char *path, enum ls_vendor vendor);

/* The other vendor's profile whose carrier ends `text`, or NULL. */
const struct ls_profile *ls_carried_by(const char *text);

/* The path of one of the toolchain's programs. Exits, naming the package, if it is missing. */
const char *ls_toolchain_program(const char *name, const char *package);

/* The folder of clang's own headers and libraries. */
const char *ls_toolchain_resources(void);

/* Adds the flags with which clang finds an OpenMP runtime. If there is none, only a link fails. */
void ls_add_openmp_flags(struct ls_words *command, bool links);

/* Replaces this process by `program`, whose words begin with its name. */
_Noreturn void ls_become(const char *program, const char *const *words);

_Noreturn void ls_compiler_main(const struct ls_persona *persona, int argc, char **argv);

#endif
