/* compile_kernels.c: makes a module image with a vendor's run-time compiler, for a machine that has
 * no offline one. The three compilers differ only in names.
 *
 * Usage: compile-kernels VENDOR ARCH SOURCE IMAGE [INCLUDE-FOLDER]...; ARCH may be empty. */
#include "base/program.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VENDOR = 1, ARCH, SOURCE, IMAGE, FOLDERS };

static const struct compiler {
    const char *vendor, *libraries[3], *prefix, *product;
    const char *include_option, *arch_option, *usual_arch;
} compilers[] = {
    {"hip", {"libhiprtc.so.6", "libamdhip64.so.6"}, "hiprtc", "Code", "-I", "--offload-arch=", ""},
    {"musa", {"libmtrtc.so"}, "mtrtc", "FatBin", "--include-path=", "--gpu-architecture=", "mp_31"},
    {"cuda",
     {"libnvrtc.so.13", "libnvrtc.so.12"},
     "nvrtc",
     "PTX",
     "--include-path=",
     "--gpu-architecture=",
     "compute_80"},
};

static const struct compiler *compiler;
static void *library;

static void
open_compiler(const char *vendor)
{
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++)
        if (strcmp(compilers[i].vendor, vendor) == 0)
            compiler = &compilers[i];
    if (!compiler)
        ls_die("%s: there is no such vendor", vendor);
    for (const char *const *name = compiler->libraries; *name && !library; name++)
        library = dlopen(*name, RTLD_NOW);
    if (!library)
        ls_die("%s", dlerror());
}

static void *
find(const char *verb, const char *noun, const char *suffix)
{
    char name[64];
    snprintf(name, sizeof name, "%s%s%s%s", compiler->prefix, verb, noun, suffix);
    void *function = dlsym(library, name);
    if (!function)
        ls_die("%s", dlerror());
    return function;
}

/* Returns whether it was all written. */
static bool
write_product(void *program, const char *noun, FILE *out)
{
    int (*get_size)(void *program, size_t *size) = find("Get", noun, "Size");
    int (*get)(void *program, char *bytes) = find("Get", noun, "");
    size_t size = 0;
    if (get_size(program, &size) != 0)
        return false;
    char *bytes = ls_zeros(size + 1, 1);
    bool is_written = get(program, bytes) == 0 && fwrite(bytes, 1, size, out) == size;
    free(bytes);
    return is_written;
}

int
main(int argc, char **argv)
{
    if (argc < FOLDERS)
        ls_die("usage: VENDOR ARCH SOURCE IMAGE [INCLUDE-FOLDER]...");
    open_compiler(argv[VENDOR]);
    size_t size;
    char *source = ls_read_file(argv[SOURCE], &size);
    if (!source)
        ls_die("%s: %s", argv[SOURCE], strerror(errno));

    static char **options;
    int count = 0;
    options = ls_zeros((size_t)argc, sizeof *options);
    for (int i = FOLDERS; i < argc; i++)
        options[count++] = ls_format("%s%s", compiler->include_option, argv[i]);
    const char *arch = *argv[ARCH] ? argv[ARCH] : compiler->usual_arch;
    if (*arch)
        options[count++] = ls_format("%s%s", compiler->arch_option, arch);

    int (*create)(void **program, const char *source, const char *name, int header_count,
                  const char **headers, const char **names) = find("Create", "Program", "");
    int (*compile)(void *program, int count, char **options) = find("Compile", "Program", "");
    void *program = NULL;
    if (create(&program, source, "kernels.cu", 0, NULL, NULL) != 0)
        ls_die("the compiler refuses %s", argv[SOURCE]);
    free(source);
    if (compile(program, count, options) != 0) {
        write_product(program, "ProgramLog", stderr);
        return EXIT_FAILURE;
    }
    FILE *image = fopen(argv[IMAGE], "we");
    if (!image || !write_product(program, compiler->product, image) || fclose(image) != 0)
        ls_die("cannot write %s", argv[IMAGE]);
    return EXIT_SUCCESS;
}
