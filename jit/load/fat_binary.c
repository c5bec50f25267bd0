/* fat_binary.c: finds the PTX in what CUDA's tools make.
 *
 * A fat binary is a header and a row of entries. Each has a header of its own, and then PTX or
 * machine code for one architecture, which may be compressed. */
#include "jit/load/load.h"
#include "jit/ptx/text.h"

#include <elf.h>
#include <lz4.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* Bytes, so that strncmp stops at the end of a shorter text. */
static const char MAGIC[] = "\x50\xed\x55\xba";
static const char WRAPPER_MAGIC[] = "\xb1\x43\x62\x46";

enum { KIND_PTX = 1, FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000 };

struct header {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t entry_bytes;
};

struct entry {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t payload_bytes;
    uint32_t compressed_bytes, options;
    uint16_t minor, major;
    uint32_t architecture, name, name_bytes;
    uint64_t flags, reserved, plain_bytes;
};

struct wrapper {
    uint32_t magic, version;
    const void *fat_binary;
};

const void *
ls_image_unwrap(const void *image)
{
    struct wrapper wrapper;
    if (!image || strncmp(image, WRAPPER_MAGIC, strlen(WRAPPER_MAGIC)) != 0)
        return image;
    memcpy(&wrapper, image, sizeof wrapper);
    return wrapper.fat_binary ? wrapper.fat_binary : image;
}

size_t
ls_fat_binary_size(const void *image)
{
    struct header header;
    if (strncmp(image, MAGIC, strlen(MAGIC)) != 0)
        return 0;
    memcpy(&header, image, sizeof header);
    return header.entry_bytes < PTRDIFF_MAX / 2 ? sizeof header + header.entry_bytes
                                                : sizeof header;
}

static bool
has_magic(struct ls_bytes image, const char *magic)
{
    return image.size >= strlen(magic) && memcmp(image.start, magic, strlen(magic)) == 0;
}

static bool
refuse_damage(struct ls_jit_error *error)
{
    return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "the fat binary is cut short or damaged");
}

static bool
refuse_machine_code(struct ls_jit_error *error)
{
    return ls_jit_fail(error, LS_JIT_NO_BINARY,
                       "the module holds no PTX, and Lockstep cannot run NVIDIA's machine code; "
                       "rebuild it with nvcc -arch=compute_80 (or -ptx), or with lockstep cc");
}

static bool
refuse_size(struct ls_jit_error *error)
{
    return ls_jit_fail(error, LS_JIT_INVALID_PTX, "the PTX is longer than the limit of %d MiB",
                       LS_PTX_MAX_BYTES >> 20);
}

/* The newest that the device could run; failing that the oldest, which needs the least. */
static bool
is_better(uint32_t candidate, uint32_t best, uint32_t device)
{
    return best > device ? candidate < best : candidate > best && candidate <= device;
}

static bool
choose_entry(struct ls_bytes image, uint32_t device, struct entry *best, const char **payload,
             struct ls_jit_error *error)
{
    struct header header;
    if (image.size < sizeof header)
        return refuse_damage(error);
    memcpy(&header, image.start, sizeof header);
    if (header.header_bytes != sizeof header || header.entry_bytes > image.size - sizeof header)
        return refuse_damage(error);

    *payload = NULL;
    const char *at = image.start + sizeof header;
    for (uint64_t left = header.entry_bytes; left > 0;) {
        struct entry entry;
        if (left < sizeof entry)
            return refuse_damage(error);
        memcpy(&entry, at, sizeof entry);
        if (entry.header_bytes < sizeof entry || entry.header_bytes > left ||
            entry.payload_bytes > left - entry.header_bytes)
            return refuse_damage(error);
        if (entry.kind == KIND_PTX &&
            (!*payload || is_better(entry.architecture, best->architecture, device))) {
            *best = entry;
            *payload = at + entry.header_bytes;
        }
        at += entry.header_bytes + entry.payload_bytes;
        left -= entry.header_bytes + entry.payload_bytes;
    }
    return true;
}

/* The text ends at its first NUL. */
static bool
append_text(struct ls_bytes plain, struct ls_writer *text, struct ls_jit_error *error)
{
    size_t size = strnlen(plain.start, plain.size);
    if (size > LS_PTX_MAX_BYTES || text->size > LS_PTX_MAX_BYTES - size)
        return refuse_size(error);
    ls_write_raw(text, plain.start, size);
    return !text->failed || ls_jit_fail(error, LS_JIT_NO_MEMORY, "no memory for the PTX");
}

static bool
decompress(const struct entry *entry, const char *payload, char *plain)
{
    if (entry->flags & FLAG_ZSTD)
        return ZSTD_decompress(plain, entry->plain_bytes, payload, entry->compressed_bytes) ==
               entry->plain_bytes;
    return LZ4_decompress_safe(payload, plain, (int)entry->compressed_bytes,
                               (int)entry->plain_bytes) == (int)entry->plain_bytes;
}

static bool
append_entry(const struct entry *entry, const char *payload, struct ls_writer *text,
             struct ls_jit_error *error)
{
    if (!(entry->flags & (FLAG_LZ4 | FLAG_ZSTD)))
        return append_text((struct ls_bytes){payload, entry->payload_bytes}, text, error);
    if (entry->plain_bytes > LS_PTX_MAX_BYTES || entry->compressed_bytes > LS_PTX_MAX_BYTES)
        return refuse_size(error);
    if (entry->compressed_bytes > entry->payload_bytes)
        return refuse_damage(error);
    char *plain = malloc(entry->plain_bytes + 1);
    if (!plain)
        return ls_jit_fail(error, LS_JIT_NO_MEMORY, "no memory to decompress the PTX");
    bool done = decompress(entry, payload, plain)
                    ? append_text((struct ls_bytes){plain, entry->plain_bytes}, text, error)
                    : refuse_damage(error);
    free(plain);
    return done;
}

bool
ls_is_cuda_image(struct ls_bytes image)
{
    return has_magic(image, MAGIC) || has_magic(image, ELFMAG) ||
           ls_is_ptx(image.start, image.size);
}

bool
ls_append_ptx(struct ls_bytes image, struct ls_target target, struct ls_writer *text,
              struct ls_jit_error *error)
{
    if (has_magic(image, ELFMAG))
        return refuse_machine_code(error);
    if (!has_magic(image, MAGIC))
        return append_text(image, text, error);
    struct entry entry = {0};
    const char *payload = NULL, *digits = strpbrk(target.architecture, "0123456789");
    uint32_t device = digits ? (uint32_t)strtoul(digits, NULL, 10) : 0;
    if (!choose_entry(image, device, &entry, &payload, error))
        return false;
    return payload ? append_entry(&entry, payload, text, error) : refuse_machine_code(error);
}
