/* stage.c: what clang calls in place of its own programs when it compiles MUSA or CUDA. This is one
 * program under several names. It tells the profile from the carrier that the arguments name.
 *
 *     clang, clang++          for CUDA, runs each pass with NVPTX as the device's target
 *     lld                     for CUDA, makes PTX of the device's bitcode (see ptx_linker.c)
 *     clang-offload-bundler   writes the image that is embedded or loaded
 *     device-link             stands for the host's linker in -dlink, and keeps only device code
 *
 * All other work goes on to the real program. */
#include "tools/compiler/compiler.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *
value_of(const struct ls_words *words, const char *option)
{
    for (size_t i = 0; i < words->count; i++)
        if (ls_after(words->items[i], option))
            return ls_after(words->items[i], option);
    return NULL;
}

/* The host's pass names no architecture, so the prelude tells. */
static void
retarget(struct ls_words *words)
{
    if (!ls_words_contain(words, ls_dialects[LS_NVIDIA].prelude))
        return;
    for (size_t i = 1; i < words->count; i++) {
        const char *option = words->items[i - 1], **value = &words->items[i];
        if (ls_matches(option, "-triple|-aux-triple") && ls_after(*value, "amdgcn"))
            *value = LS_PTX_TRIPLE;
        else if (strcmp(option, "-target-cpu") == 0 && ls_carried_by(*value))
            *value = ls_carried_by(*value)->architecture;
    }
    if (ls_words_contain(words, "-fcuda-is-device")) {
        ls_words_add(words, "-target-feature");
        ls_words_add(words, LS_PTX_VERSION);
    }
}

struct entry {
    const char *name;
    char *bytes;
    size_t size;
};

static void
read_entry(const char *path, struct entry *entry)
{
    if (!(entry->bytes = ls_read_file(path, &entry->size)))
        ls_die("cannot read %s: %s", path, strerror(errno));
}

static FILE *
open_output(const char *path)
{
    return strcmp(path, "-") == 0 ? stdout : ls_open_output(path, "wb");
}

static void
write_number(FILE *out, uint64_t number)
{
    fwrite(&number, sizeof number, 1, out);
}

/* Bitcode is read in words. */
static size_t
padded(size_t size)
{
    return ls_round_up(size, 8);
}

/* Its magic, a count, for each entry {offset, size, name length, name}, and the contents. */
static void
write_bundle(FILE *out, const struct entry *entries, size_t count)
{
    static const char magic[] = "__CLANG_OFFLOAD_BUNDLE__", zeros[8];
    size_t position = strlen(magic) + sizeof(uint64_t);
    for (size_t i = 0; i < count; i++)
        position += 3 * sizeof(uint64_t) + strlen(entries[i].name);

    fputs(magic, out);
    write_number(out, count);
    for (size_t i = 0, end = position; i < count; i++) {
        write_number(out, padded(end));
        write_number(out, entries[i].size);
        write_number(out, strlen(entries[i].name));
        fputs(entries[i].name, out);
        end = padded(end) + entries[i].size;
    }
    for (size_t i = 0; i < count; i++) {
        fwrite(zeros, 1, padded(position) - position, out);
        fwrite(entries[i].bytes, 1, entries[i].size, out);
        position = padded(position) + entries[i].size;
    }
}

/* MUSA's image is a bundle whose entries have the vendor's names. CUDA's is PTX as a C string. */
static int
write_image(const struct ls_words *words)
{
    struct entry *entries = ls_zeros(words->count, sizeof *entries);
    size_t count = 0;
    char *targets = ls_format("%s", value_of(words, "-targets="));
    const struct ls_profile *profile = NULL;
    for (size_t i = 0; i < words->count && targets; i++) {
        const char *input = ls_after(words->items[i], "-input=");
        if (!input)
            continue;
        const char *target = strsep(&targets, ",");
        profile = ls_carried_by(target);
        entries[count].name =
            profile ? ls_format("musa-mtgpu-mt-musa--%s", profile->architecture) : target;
        read_entry(input, &entries[count++]);
    }

    const char *path = value_of(words, "-output=");
    FILE *out = open_output(path);
    if (profile && profile->vendor == LS_NVIDIA)
        fwrite(entries[count - 1].bytes, 1, entries[count - 1].size + 1, out);
    else
        write_bundle(out, entries, count);
    free(entries);
    ls_close_output(out, path);
    return 0;
}

/* The bundler also packs and unpacks objects of -fgpu-rdc, which have a part for the host. */
static bool
asks_for_image(const struct ls_words *words)
{
    const char *first = value_of(words, "-input=");
    return first && strcmp(first, "/dev/null") == 0 && value_of(words, "-targets=") &&
           value_of(words, "-output=");
}

/* Clang has put the linked device code in an object of its own, which it names last. */
static int
keep_device_object(const struct ls_words *words)
{
    const char *object = NULL, *output = NULL;
    for (size_t i = 1; i < words->count; i++) {
        if (strcmp(words->items[i - 1], "-o") == 0)
            output = words->items[i];
        else if (ls_matches(words->items[i], "*.o"))
            object = words->items[i];
    }
    if (!object || !output)
        ls_die("there is no device code to link");
    struct entry entry;
    read_entry(object, &entry);
    FILE *out = open_output(output);
    fwrite(entry.bytes, 1, entry.size, out);
    ls_close_output(out, output);
    return 0;
}

static bool
links_cuda(const struct ls_words *words)
{
    const char *carrier = value_of(words, "-plugin-opt=mcpu=");
    const struct ls_profile *profile = carrier ? ls_carried_by(carrier) : NULL;
    return profile && profile->vendor == LS_NVIDIA;
}

int
main(int argc, char **argv)
{
    const char *name = program_invocation_short_name, *program;
    struct ls_words words = {0};
    for (int i = 0; i < argc; i++)
        ls_add_expanded(&words, argv[i]);

    if (strcmp(name, "device-link") == 0)
        return keep_device_object(&words);
    if (strcmp(name, "clang-offload-bundler") == 0) {
        if (asks_for_image(&words))
            return write_image(&words);
        program = ls_toolchain_program(name, "clang-tools");
    } else if (strcmp(name, "lld") == 0) {
        program = links_cuda(&words)
                      ? ls_format("%s/lib/lockstep/stages/bin/ptx-linker", ls_prefix())
                      : ls_toolchain_program(name, "lld");
    } else {
        retarget(&words);
        program = ls_toolchain_program(name, "clang");
    }
    words.items[0] = program;
    ls_become(program, words.items);
}
