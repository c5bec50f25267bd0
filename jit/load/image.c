/* image.c: finds the LLVM module in a code object, without LLVM. */
#include "base/mapped.h"
#include "base/profile.h"
#include "jit/load/load.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

static const char BUNDLE[] = "__CLANG_OFFLOAD_BUNDLE__";
static const char COMPRESSED_BUNDLE[] = "CCOB";
static const char BITCODE[] = "BC\xc0\xde";

#define UNKNOWN_SIZE PTRDIFF_MAX

enum { MAX_BUNDLE_ENTRIES = 4096, MAX_ENTRY_NAME = 4096 };

static bool
starts_with(struct ls_bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && strncmp(bytes.start, magic, strlen(magic)) == 0;
}

static uint32_t
word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* A bundle is its magic, a count, and for each entry {offset, size, name length, name}. */
struct bundle {
    struct ls_bytes image;
    size_t position;
    uint64_t left;
    bool damaged;
};

struct entry {
    struct ls_bytes contents;
    char architecture[LS_ARCH_NAME_SIZE]; /* empty for the host's entry */
};

/* An image that came without a size ends, at the latest, where memory does. */
static bool
has_bytes(struct ls_bytes image, size_t offset, size_t count)
{
    return offset <= image.size && count <= image.size - offset &&
           (image.size != UNKNOWN_SIZE || ls_is_mapped(image.start + offset, count));
}

static uint64_t
next_number(struct bundle *bundle)
{
    uint64_t number = 0;
    if (!has_bytes(bundle->image, bundle->position, sizeof number)) {
        bundle->damaged = true;
        return 0;
    }
    memcpy(&number, bundle->image.start + bundle->position, sizeof number);
    bundle->position += sizeof number;
    return number;
}

static struct bundle
open_bundle(struct ls_bytes image)
{
    struct bundle bundle = {.image = image, .position = strlen(BUNDLE)};
    bundle.left = next_number(&bundle);
    bundle.damaged |= bundle.left > MAX_BUNDLE_ENTRIES;
    return bundle;
}

/* Names look like "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+" or "musa-mtgpu-mt-musa--mp_31". */
static void
copy_architecture(const char *name, size_t length, char *architecture)
{
    const char *start = memmem(name, length, "-gfx", 4);
    if (!start)
        start = memmem(name, length, "-mp_", 4);
    size_t size = 0;
    if (start)
        for (start++; start < name + length && *start != ':' && size < LS_ARCH_NAME_SIZE - 1;)
            architecture[size++] = *start++;
    architecture[size] = '\0';
}

static bool
next_entry(struct bundle *bundle, struct entry *entry)
{
    if (bundle->damaged || bundle->left == 0)
        return false;
    bundle->left--;
    uint64_t offset = next_number(bundle), size = next_number(bundle);
    uint64_t length = next_number(bundle), total = bundle->image.size;
    bundle->damaged |= offset > total || size > total - offset || length > MAX_ENTRY_NAME ||
                       !has_bytes(bundle->image, bundle->position, length);
    if (bundle->damaged)
        return false;
    entry->contents = (struct ls_bytes){bundle->image.start + offset, size};
    copy_architecture(bundle->image.start + bundle->position, length, entry->architecture);
    bundle->position += length;
    return true;
}

static size_t
bundle_size(struct ls_bytes image)
{
    struct bundle bundle = open_bundle(image);
    size_t size = 0;
    for (struct entry entry; next_entry(&bundle, &entry);) {
        size_t end = (size_t)(entry.contents.start - image.start) + entry.contents.size;
        size = end > size ? end : size;
    }
    return size > bundle.position && !bundle.damaged ? size : bundle.position;
}

/* Bitcode is a row of blocks, each with its length in words. The string table is the last. */
static size_t
bitcode_size(struct ls_bytes image)
{
    enum { ENTER_BLOCK = 1, STRING_TABLE = 23 };
    size_t size = strlen(BITCODE);
    while (has_bytes(image, size, 8)) {
        uint32_t head = word_at(image.start + size);
        if ((head & 3) != ENTER_BLOCK)
            return size;
        size += 8 + 4 * (size_t)word_at(image.start + size + 4);
        if ((head >> 2 & 0xff) == STRING_TABLE)
            break;
    }
    return size;
}

size_t
ls_image_size(const void *image)
{
    struct ls_bytes bytes = {image, UNKNOWN_SIZE};
    if (starts_with(bytes, BUNDLE))
        return bundle_size(bytes);
    if (starts_with(bytes, BITCODE))
        return bitcode_size(bytes);
    if (ls_fat_binary_size(image))
        return ls_fat_binary_size(image);
    /* Machine code and compressed bundles are refused by their first bytes. */
    return strlen(image);
}

size_t
ls_image_architectures(const void *image, size_t size, char (*names)[LS_ARCH_NAME_SIZE],
                       size_t capacity)
{
    struct ls_bytes bytes = {image, size};
    if (!starts_with(bytes, BUNDLE))
        return 0;
    struct bundle bundle = open_bundle(bytes);
    size_t count = 0;
    for (struct entry entry; count < capacity && next_entry(&bundle, &entry);)
        if (entry.architecture[0])
            memcpy(names[count++], entry.architecture, LS_ARCH_NAME_SIZE);
    return count;
}

static bool
refuse_machine_code(struct ls_target target, struct ls_jit_error *error)
{
    static const char *const compilers[] = {
        [LS_AMD] = "Lockstep's hipcc",
        [LS_MOORE_THREADS] = "Lockstep's mcc, as in `mcc --cuda-device-only k.mu -o k.elf`",
        [LS_NVIDIA] = "`nvcc -ptx` or `lockstep cc`",
    };
    const struct ls_profile *profile = ls_profile_nearest(target.architecture);
    return ls_jit_fail(error, LS_JIT_NO_BINARY,
                       "the code object holds only GPU machine code, which Lockstep cannot run; "
                       "rebuild it from source with %s",
                       compilers[profile ? profile->vendor : LS_AMD]);
}

/* The warp size is compiled into device code, and nothing else of the architecture is. */
static uint32_t
warp_size_of(const char *architecture)
{
    const struct ls_profile *profile = ls_profile_nearest(architecture);
    return profile ? profile->warp_size : 0;
}

static bool
choose_entry(struct ls_bytes image, struct ls_target target, struct ls_bytes *module,
             struct ls_jit_error *error)
{
    struct bundle bundle = open_bundle(image);
    if (bundle.left > MAX_BUNDLE_ENTRIES)
        return ls_jit_fail(
            error, LS_JIT_INVALID_IMAGE,
            "the offload bundle is damaged, or has more than the limit of %d entries",
            MAX_BUNDLE_ENTRIES);
    char other[LS_ARCH_NAME_SIZE] = "";
    bool machine_code = false;
    *module = (struct ls_bytes){0};
    for (struct entry entry; next_entry(&bundle, &entry);) {
        machine_code |= starts_with(entry.contents, ELFMAG);
        if (!entry.architecture[0] || !starts_with(entry.contents, BITCODE))
            continue;
        if (strcmp(entry.architecture, target.architecture) == 0 ||
            (!module->start && warp_size_of(entry.architecture) == target.warp_size))
            *module = entry.contents;
        memcpy(other, entry.architecture, sizeof other);
    }
    if (bundle.damaged)
        return ls_jit_fail(error, LS_JIT_INVALID_IMAGE,
                           "the offload bundle is cut short or damaged");
    if (module->start)
        return true;
    if (other[0])
        return ls_jit_fail(error, LS_JIT_NO_BINARY,
                           "the code was built for %s, whose warps differ from those of this %s; "
                           "rebuild it with --offload-arch=%s, or set LOCKSTEP_DEVICES=%s",
                           other, target.architecture, target.architecture, other);
    if (machine_code)
        return refuse_machine_code(target, error);
    return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "the offload bundle holds no device code");
}

bool
ls_image_module(struct ls_bytes image, struct ls_target target, struct ls_bytes *module,
                struct ls_jit_error *error)
{
    if (image.size == 0)
        return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "the code object is empty");
    if (starts_with(image, BUNDLE))
        return choose_entry(image, target, module, error);
    if (starts_with(image, ELFMAG))
        return refuse_machine_code(target, error);
    if (starts_with(image, COMPRESSED_BUNDLE))
        return ls_jit_fail(error, LS_JIT_NO_BINARY,
                           "compressed offload bundles are not supported; rebuild the code with "
                           "Lockstep's hipcc, without --offload-compress");
    if (starts_with(image, "\xff\xfe") || starts_with(image, "\xfe\xff"))
        return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "the text is UTF-16; save it as UTF-8");
    *module = image;
    return true;
}
