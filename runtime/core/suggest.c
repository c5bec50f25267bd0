/* suggest.c: counts the images for each profile. */
#include "runtime/core/suggest.h"

#include "base/util.h"
#include "jit/jit.h"

#include <elf.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_PROFILES = 32 };

static const char code_section[] = ".hip_fatbin";

static atomic_uint votes[MAX_PROFILES];
static atomic_bool has_seen_image;

void
ls_suggest_image(const void *image, size_t size)
{
    char names[MAX_PROFILES][LS_ARCH_NAME_SIZE];
    size_t profile_count, count = ls_image_architectures(image, size, names, LS_COUNT_OF(names));
    const struct ls_profile *profiles = ls_profiles(&profile_count);
    for (size_t i = 0; i < count; i++) {
        const struct ls_profile *profile = ls_profile_find(names[i]);
        if (profile)
            atomic_fetch_add(&votes[profile - profiles], 1);
    }
    atomic_store(&has_seen_image, true);
}

static bool
fits(uint64_t offset, uint64_t bytes, size_t size)
{
    return offset <= size && bytes <= size - offset;
}

static void
suggest_from_elf(const char *file, size_t size)
{
    const Elf64_Ehdr *header = (const void *)file;
    if (size < sizeof *header || header->e_shstrndx >= header->e_shnum ||
        !fits(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), size))
        return;
    const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        uint64_t name = sections[header->e_shstrndx].sh_offset + section->sh_name;
        if (fits(name, sizeof code_section, size) &&
            fits(section->sh_offset, section->sh_size, size) &&
            memcmp(file + name, code_section, sizeof code_section) == 0)
            ls_suggest_image(file + section->sh_offset, section->sh_size);
    }
}

/* The constructor of a global object may need the device before any code has been registered. */
static void
suggest_from_executable(void)
{
    int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat about;
    size_t size = fstat(file, &about) == 0 ? (size_t)about.st_size : 0;
    void *contents = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (contents != MAP_FAILED) {
        suggest_from_elf(contents, size);
        munmap(contents, size);
    }
}

const struct ls_profile *
ls_suggested_profile(enum ls_vendor vendor)
{
    if (!atomic_exchange(&has_seen_image, true))
        suggest_from_executable();
    size_t count;
    const struct ls_profile *profiles = ls_profiles(&count);
    size_t best = (size_t)(ls_profile_default(vendor) - profiles);
    for (size_t i = 0; i < count; i++)
        if (profiles[i].vendor == vendor && atomic_load(&votes[i]) > atomic_load(&votes[best]))
            best = i;
    return &profiles[best];
}
