/* load.h: the parts of the JIT that live in the program's own process. */
#ifndef LS_LOAD_H
#define LS_LOAD_H

#include "jit/load/protocol.h"
#include "jit/load/wire.h"

/* Fills in the error and returns false. */
__attribute__((format(printf, 3, 4))) bool
ls_jit_fail(struct ls_jit_error *error, enum ls_jit_code code, const char *format, ...);

struct ls_bytes {
    const char *start;
    size_t size;
};

/* image.c: the LLVM module in an image that suits the target. */
bool ls_image_module(struct ls_bytes image, struct ls_target target, struct ls_bytes *module,
                     struct ls_jit_error *error);

/* fat_binary.c */

/* 0 for any other image. */
size_t ls_fat_binary_size(const void *image);
/* PTX, a fat binary or machine code. */
bool ls_is_cuda_image(struct ls_bytes image);
/* Appends such an image's PTX, choosing what suits the target best. */
bool ls_append_ptx(struct ls_bytes image, struct ls_target target, struct ls_writer *text,
                   struct ls_jit_error *error);

/* host.c: this machine and this installation, read once. */
enum ls_engine { LS_ENGINE_VECTOR, LS_ENGINE_REFERENCE, LS_ENGINE_DEBUG };

struct ls_host {
    enum ls_instruction_set instruction_set;
    enum ls_engine engine;
    uint32_t tuning;
    bool dumping;
    uint64_t cache_limit;      /* in bytes */
    char library_folder[4096]; /* the compiler, the linker and the device library */
    char cache_folder[4096];   /* empty when the cache is off */
};

const struct ls_host *ls_host(void);

/* cache.c */
struct ls_hash {
    uint64_t low, high;
};

struct ls_hash ls_hash(const void *bytes, size_t size);
struct ls_hash ls_cache_key(struct ls_hash module, const struct ls_options *options,
                            const char *kernel);
/* On a miss, `result` stays empty. It has failed if memory ran out. */
bool ls_cache_load(struct ls_hash key, struct ls_writer *result);
void ls_cache_store(struct ls_hash key, const struct ls_writer *result);

/* cache_folder.c */
enum { LS_CACHE_NAME_LENGTH = 32 }; /* in hexadecimal digits; a draft's name goes on after them */
/* Keeps the folder within its limit, now that it has gained an entry of so many bytes. */
void ls_cache_trim(struct ls_hash key, uint64_t bytes);
void ls_cache_measure(uint64_t *files, uint64_t *bytes);

/* request.c: asks the compiler process. The caller may do other work between the two calls. */
bool ls_request_send(const struct ls_options *options, const char *kernel, struct ls_bytes module,
                     int *connection, struct ls_jit_error *error);
bool ls_request_finish(int connection, const struct ls_options *options, struct ls_writer *result,
                       struct ls_jit_error *error);

/* linker.c: loads orc.c, and with it LLVM, at first use. */
struct ls_linker {
    /* Returns the entry point, and in `unit` what `release` takes. */
    ls_entry *(*link)(const void *object, size_t size, void **unit, char *error, size_t capacity);
    void (*release)(void *unit);
    bool (*start)(bool tells_debugger, char *error, size_t capacity);
};

const struct ls_linker *ls_linker(struct ls_jit_error *error);

/* decode.c: results become structures that point into them. */
struct ls_description {
    struct ls_program_info info;
    struct ls_bytes bitcode; /* what PTX was translated to; otherwise empty */
    const struct ls_data_pointer *pointers;
    size_t pointer_count;
    struct ls_reader pieces;
};

bool ls_description_decode(struct ls_reader reader, struct ls_description *description);
void ls_description_free(struct ls_description *description);
bool ls_code_decode(struct ls_reader reader, struct ls_code *code, struct ls_bytes *object);

#endif
