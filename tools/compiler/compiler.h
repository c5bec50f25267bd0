/* compiler.h: the compiler driver. It reads a vendor's command line into a request, turns that
 * into one call of stock clang that leaves bitcode in the fat binary, and becomes that clang. */
#ifndef LS_COMPILER_H
#define LS_COMPILER_H

#include "tools/common/tool.h"

/* How the driver behaves under one of its names. */
struct ls_persona {
    /* A vendor's wrapper optimises by default, takes C++ files for device code, always links the
     * runtime, and has options of its own. Otherwise we are clang, changed only for HIP input. */
    bool is_wrapper;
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
    struct ls_words words;         /* for clang, in order, with each input's language made plain */
    struct ls_words architectures; /* as the user wrote them */
    struct ls_words link_inputs;   /* objects and libraries named by path */
    enum ls_query query;
    bool has_input, has_hip_source, has_optimisation;
    bool stops_before_link;
    bool lists_dependencies; /* -M or -MM */
    bool host_only, device_only;
    bool relocatable;   /* -fgpu-rdc */
    bool wants_runtime; /* --hip-link, or the library by name or path */
    bool uses_openmp;
    bool quiet;          /* -w */
    bool needs_64_lanes; /* -mwavefrontsize64 */
};

void ls_read_request(const struct ls_persona *persona, const struct ls_words *arguments,
                     struct ls_request *request);

/* Adds `word` to `words`, or the contents of the response file that it names. */
void ls_add_expanded(struct ls_words *words, const char *word);

/* The same words as a response file that lasts until the process ends: "@PATH". */
const char *ls_as_response_file(const char *const *words);

/* Adds the flags that name the devices to compile for and give each pass its warp size. */
void ls_add_target_flags(struct ls_words *command, const struct ls_request *request);

/* The path of one of the toolchain's programs. Exits, naming the package, if it is missing. */
const char *ls_toolchain_program(const char *name, const char *package);

/* Adds the flags with which clang finds an OpenMP runtime. If there is none, only a link fails. */
void ls_add_openmp_flags(struct ls_words *command, bool links);

_Noreturn void ls_compiler_main(const struct ls_persona *persona, int argc, char **argv);

#endif
