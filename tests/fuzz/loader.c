/* loader.c: what the library reads in the program's own process: offload bundles, fat binaries,
 * entries of the cache, the list of devices, and settings. */
#include "base/profile.h"
#include "base/settings.h"
#include "jit/load/load.h"
#include "jit/ptx/text.h"
#include "tests/fuzz/fuzz.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

static void
write_numbers(FILE *out, const uint64_t *numbers, size_t count)
{
    fwrite(numbers, sizeof *numbers, count, out);
}

#define WRITE(out, ...)                                                                            \
    write_numbers(out, (uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / 8)

static void
write_bundle(FILE *out)
{
    static const char names[][33] = {"host-x86_64-unknown-linux-gnu---",
                                     "hip-amdgcn-amd-amdhsa--gfx1030:a",
                                     "musa-mtgpu-mt-musa--mp_22:xnack+"};
    enum { CONTENTS = 32 + 3 * (24 + 32) };
    fputs("__CLANG_OFFLOAD_BUNDLE__", out);
    WRITE(out, 3);
    for (uint64_t i = 0; i < 3; i++) {
        WRITE(out, CONTENTS + 4 * i, 4, 32);
        fputs(names[i], out);
    }
    fputs("\177ELFBC\xc0\xde"
          "BC\xc0\xde",
          out);
}

static bool
read_bundle(const char *bytes, size_t size)
{
    char names[2][LS_ARCH_NAME_SIZE];
    for (size_t i = ls_image_architectures(bytes, size, names, 2); i-- > 0;)
        REQUIRE(strnlen(names[i], sizeof *names) < sizeof *names);
    struct ls_bytes module;
    struct ls_jit_error error = {0};
    bool found = ls_image_module((struct ls_bytes){bytes, size}, (struct ls_target){"gfx1100", 32},
                                 &module, &error);
    REQUIRE(found ? module.start >= bytes && module.size <= (size_t)(bytes + size - module.start)
                  : error.code && error.text[0]);
    return found;
}

/* The same text three times: plain, by LZ4 and by zstd. */
static void
write_fat_binary(FILE *out)
{
    static const char text[] = ".version 8.0\n.target sm_80\n.address_size 64\n";
    enum { ENTRY = 64, PAYLOAD = 72 };
    char payloads[3][PAYLOAD] = {""};
    memcpy(payloads[0], text, sizeof text);
    uint64_t flags[] = {0, 0x2000, 0x8000};
    uint64_t sizes[] = {0, LZ4_compress_default(text, payloads[1], sizeof text, PAYLOAD),
                        ZSTD_compress(payloads[2], PAYLOAD, text, sizeof text, 1)};
    WRITE(out, 0x00100001ba55ed50, 3 * (ENTRY + PAYLOAD));
    for (uint64_t i = 0; i < 3; i++) {
        WRITE(out, (uint64_t)ENTRY << 32 | 1, PAYLOAD, sizes[i], (78 + i) << 32, 0, flags[i], 0,
              sizeof text);
        fwrite(payloads[i], 1, PAYLOAD, out);
    }
}

static bool
read_fat_binary(const char *bytes, size_t size)
{
    if (size == 0) /* which asks an image for its own size */
        return false;
    struct ls_jit_error error = {0};
    struct ls_link_input inputs[] = {{"first", bytes, size}, {NULL, bytes, size}};
    char *text = ls_image_join(inputs, 2, (struct ls_target){"sm_80", 32}, &error);
    bool joined = text != NULL;
    REQUIRE(joined ? strlen(text) <= LS_PTX_MAX_BYTES + 1 : error.code && error.text[0]);
    free(text);
    return joined;
}

static void
write_description(FILE *out)
{
    WRITE(out, 0, 80);
    WRITE(out, 1, 2, 'k', 2, 'k', 8, 8ULL << 32, 8, 8, 0, 1024, 0, 0, 0); /* kernels */
    WRITE(out, 1, 2, 'v', 0, 16, 0);                                      /* variables */
    WRITE(out, 16, 8, 16, 8, 0, 1, 0, 4, 5);                              /* data */
}

static bool
read_description(const char *bytes, size_t size)
{
    struct ls_description description = {0};
    bool read = ls_description_decode((struct ls_reader){bytes, bytes + size, false}, &description);
    for (uint32_t i = 0; read && i < description.info.kernel_count; i++)
        REQUIRE(strlen(description.info.kernels[i].name) < size);
    ls_description_free(&description);
    return read;
}

static void
write_code(FILE *out)
{
    struct ls_writer code = {0};
    ls_write_bytes(&code, &(struct ls_code_facts){.width = 16}, sizeof(struct ls_code_facts));
    ls_write_string(&code, "\177ELF");
    fwrite(code.bytes, 1, code.size, out);
    free(code.bytes);
    WRITE(out, 1, 2, 'f', 2, '/', 7, 1, 8, 0, 0, 0);
}

static bool
read_code(const char *bytes, size_t size)
{
    struct ls_code code = {0};
    struct ls_bytes object;
    bool read = ls_code_decode((struct ls_reader){bytes, bytes + size, false}, &code, &object);
    for (uint32_t i = 0; read && i < code.site_count; i++)
        REQUIRE(strlen(code.sites[i].file) + strlen(code.sites[i].folder) < size);
    free((void *)code.sites);
    return read;
}

/* In place of host.c, for the cache. */
const struct ls_host *
ls_host(void)
{
    static struct ls_host host = {.cache_limit = 1 << 20};
    snprintf(host.cache_folder, sizeof host.cache_folder, "%s", scratch_folder());
    return &host;
}

/* However an entry's file is damaged or cut, it gives what was stored or nothing. */
static bool
read_cache_entry(const char *input, size_t size)
{
    static char stored[] = "what the compiler made";
    char path[sizeof ls_host()->cache_folder + 64];
    snprintf(path, sizeof path, "%s/%032x", scratch_folder(), 1);
    struct ls_hash key = {.low = 1};
    struct ls_writer file = {0}, loaded = {0};
    ls_cache_store(key, &(struct ls_writer){.bytes = stored, .size = sizeof stored});
    REQUIRE(ls_write_from_file(&file, path));
    scribble(file.bytes, file.size, input, size);
    write_file(path, file.bytes, size % 2 ? (uint8_t)*input % file.size : file.size);
    bool hit = ls_cache_load(key, &loaded);
    REQUIRE(hit ? loaded.size == sizeof stored && !memcmp(loaded.bytes, stored, sizeof stored)
                : !loaded.bytes);
    free(file.bytes);
    free(loaded.bytes);
    return hit;
}

static bool
read_devices(const char *bytes, size_t size)
{
    const struct ls_profile *devices[LS_MAX_DEVICES];
    char *list = strndup(bytes, size), error[128] = "";
    REQUIRE(list);
    size_t count = ls_profile_parse(list, devices, error, sizeof error);
    REQUIRE(count ? count <= LS_MAX_DEVICES && devices[count - 1] : error[0] != '\0');
    free(list);
    return count > 0;
}

/* The text as the value of each in turn. */
static bool
read_settings(const char *bytes, size_t size)
{
    char variable[256], **environment = environ;
    bool suits_any = false;
    for (enum ls_setting setting = 0; setting < LS_SETTING_COUNT; setting++) {
        char problem[256] = "";
        uint64_t value;
        snprintf(variable, sizeof variable, "%s=%.*s", ls_setting_name(setting), (int)size, bytes);
        environ = (char *[]){variable, NULL};
        bool is_read = ls_read_setting(setting, &value);
        bool is_right = ls_check_settings(problem, sizeof problem);
        REQUIRE(is_right || (!is_read && strstr(problem, ls_setting_name(setting))));
        suits_any |= is_read;
        environ = environment;
    }
    return suits_any;
}

const struct parser parsers[] = {
    {.name = "bundle", .read = read_bundle, .write_sample = write_bundle},
    {.name = "fat-binary", .read = read_fat_binary, .write_sample = write_fat_binary},
    {.name = "description", .read = read_description, .write_sample = write_description},
    {.name = "code", .read = read_code, .write_sample = write_code},
    {.name = "cache-entry", .read = read_cache_entry},
    {.name = "devices", .read = read_devices, .sample = "gfx90a:xnack+, MP_31,sm_80\r"},
    {.name = "settings", .read = read_settings, .sample = " 512M"},
    {0},
};
