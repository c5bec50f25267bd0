/* jit.h: what the runtime sees of the compiler. Bytes go in; a description and machine code come
 * out. Nothing here needs an LLVM header, and every function may be called from any thread. */
#ifndef LS_JIT_H
#define LS_JIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum ls_jit_code {
    LS_JIT_OK,
    LS_JIT_NO_MEMORY,
    LS_JIT_INVALID_IMAGE, /* not a code object, or a damaged one */
    LS_JIT_INVALID_PTX,   /* malformed, or with an instruction that we lack */
    LS_JIT_NO_BINARY,     /* only machine code, or nothing that suits the target */
    LS_JIT_UNRESOLVED,    /* device code uses a symbol that nothing defines */
    LS_JIT_UNSUPPORTED,   /* a builtin, an assembly statement or a construct that we lack */
    LS_JIT_NO_COMPILER,   /* LLVM or a part of our installation is missing */
    LS_JIT_INTERNAL,      /* the compiler failed on valid input */
};

/* `text` is written for the user: the cause and, where there is one, the remedy. */
struct ls_jit_error {
    enum ls_jit_code code;
    char text[1024];
};

/* Images: an offload bundle, LLVM bitcode, LLVM IR as text, PTX, or CUDA's fat binary. */

enum { LS_ARCH_NAME_SIZE = 32 };

/* The length of an image that came without one. Text ends at its NUL. */
size_t ls_image_size(const void *image);

/* The fat binary that nvcc's wrapper points to. Any other image is its own. */
const void *ls_image_unwrap(const void *image);

/* Lists the architectures that a bundle was built for, without features ("gfx90a"). Returns how
 * many it stored. It loads no LLVM, so it is cheap enough for start-up. */
size_t ls_image_architectures(const void *image, size_t size, char (*names)[LS_ARCH_NAME_SIZE],
                              size_t capacity);

/* Programs: an image opened for one kind of device. */

struct ls_target {
    const char *architecture;
    uint32_t warp_size;
};

struct ls_link_input {
    const char *name; /* for messages; may be NULL */
    const void *image;
    size_t size; /* with 0, the image tells its own */
};

/* The PTX of all the inputs as one image, which is text and comes from malloc; or NULL. Symbols
 * are resolved when it is opened. */
char *ls_image_join(const struct ls_link_input *inputs, size_t count, struct ls_target target,
                    struct ls_jit_error *error);

struct ls_argument {
    uint32_t offset, size; /* in the packed argument buffer */
};

struct ls_kernel_info {
    const char *name;         /* the symbol */
    const char *display_name; /* demangled */
    const struct ls_argument *arguments;
    uint32_t argument_count;
    uint32_t argument_bytes;
    uint32_t argument_alignment; /* that the packed buffer must have */
    uint32_t shared_bytes;       /* static shared memory; see ls_program_kernel */
    uint32_t max_threads;        /* from __launch_bounds__ */
    uint32_t required_block[3];  /* the only shape that it accepts, or zeros */
};

struct ls_variable_info {
    const char *name;
    uint64_t offset, size; /* in the data segment */
    bool constant_space;
};

/* Every variable of a program lies in one data segment. The caller owns it, one for each device,
 * so machine code is the same for all devices of a kind. */
struct ls_program_info {
    const struct ls_kernel_info *kernels;
    const struct ls_variable_info *variables;
    uint32_t kernel_count, variable_count;
    uint64_t data_bytes; /* may be 0 */
    uint64_t data_alignment;
    uint32_t ptx_target; /* 80 for sm_80; 0 if the image is not PTX */
};

struct ls_program;
struct ls_code;

/* Reads the image's description, from the disk cache if it is there. Compiles no kernel. The
 * program keeps its own copy of what it needs of the image. */
bool ls_program_open(const void *image, size_t size, struct ls_target target,
                     struct ls_program **program, struct ls_jit_error *error);

/* Frees the program and its code. None of its kernels may be queued or running. */
void ls_program_close(struct ls_program *program);

const struct ls_program_info *ls_program_info(const struct ls_program *program);

/* An entry of the program's list of kernels, with `shared_bytes` filled in; NULL on failure. */
const struct ls_kernel_info *ls_program_kernel(struct ls_program *program, uint32_t index,
                                               struct ls_jit_error *error);

/* Writes the variables' first values into a data segment that is all zero. */
void ls_program_initialize(const struct ls_program *program, void *data);

/* Machine code for one kernel and block shape: from memory (a few nanoseconds), from the disk
 * cache, or compiled now. It lives as long as the program. */
bool ls_program_code(struct ls_program *program, uint32_t kernel, const uint32_t block[3],
                     const struct ls_code **code, struct ls_jit_error *error);

/* Whether code is made for a debugger. Opening a program then compiles its kernels too, so that
 * breakpoints find their lines. */
bool ls_jit_is_debuggable(void);

/* What `lockstep info` shows. */

struct ls_jit_status {
    const char *instruction_set; /* "avx512", "avx2" or "baseline" */
    uint32_t vector_bits;
    const char *llvm_version;
    const char *cache_folder; /* NULL when the cache is off */
    uint64_t cache_files, cache_bytes;
};

void ls_jit_status(struct ls_jit_status *status);

#endif
