/* program.c: a trial as a program that stands alone, for a report to a vendor. */
#include "conformance/generator/source.h"
#include "conformance/generator/trial.h"

#include <inttypes.h>
#include <stdlib.h>

/* `first_value` follows ls_initial_contents. */
static const char support[] =
    "\n#include <cstdio>\n"
    "#include <map>\n"
    "#include <vector>\n"
    "static u64 first_value(u64 slot, u64 i) {\n"
    "    u64 v = slot << 32 | i;\n"
    "    v = (v ^ v >> 30) * 0xbf58476d1ce4e5b9ULL;\n"
    "    v = (v ^ v >> 27) * 0x94d049bb133111ebULL;\n"
    "    v ^= v >> 31;\n"
    "    return slot <= %d ? 0 : v >> 40 & 1 ? v : v %% 16;\n"
    "}\n"
    "template <class T> static T *make(int slot, size_t length) {\n"
    "    std::vector<T> host(length);\n"
    "    for (size_t i = 0; i < length; i++) host[i] = (T)first_value(slot, i);\n"
    "    T *device = nullptr;\n"
    "    (void)API(Malloc)((void **)&device, length * sizeof(T));\n"
    "    (void)API(Memcpy)(device, host.data(), length * sizeof(T), API(MemcpyHostToDevice));\n"
    "    return device;\n"
    "}\n"
    "template <class T>\n"
    "static int check(int slot, const T *device, size_t length, std::map<size_t, u64> changed) {\n"
    "    std::vector<T> host(length);\n"
    "    (void)API(Memcpy)(host.data(), device, length * sizeof(T), API(MemcpyDeviceToHost));\n"
    "    for (size_t i = 0; i < length; i++) {\n"
    "        u64 right = changed.count(i) ? changed[i] : (T)first_value(slot, i);\n"
    "        if (host[i] != right)\n"
    "            return printf(\"a%%d[%%zu] is %%llu and should be %%llu\\n\", slot, i,\n"
    "                          (u64)host[i], right);\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

static void
write_check(FILE *out, const struct buffer *buffer, unsigned warp_size)
{
    const struct array *array = &buffer->array;
    uint8_t *initial = ls_initial_contents(buffer->slot, array);
    fprintf(out, "    wrong += check(%u, a%u, %u, {", buffer->slot, buffer->slot, array->length);
    for (uint32_t i = 0, shown = 0; i < array->length; i++) {
        uint64_t value = ls_read_element(ls_expected(buffer, warp_size), i, array->bits);
        if (value != ls_read_element(initial, i, array->bits))
            fprintf(out, "%s{%u, %" PRIu64 "ULL},", shown++ % 4 ? " " : "\n        ", i, value);
    }
    fputs("});\n", out);
    free(initial);
}

static void
write_launch(FILE *out, const struct trial *trial)
{
    const uint32_t *grid = trial->grid, *block = trial->block;
    fprintf(out, "    k%" PRIu64 "<<<dim3(%u, %u, %u), dim3(%u, %u, %u), %u>>>(", trial->seed,
            grid[0], grid[1], grid[2], block[0], block[1], block[2], trial->dynamic_shared_bytes);
    for (int i = 0; i < ARGUMENT_COUNT; i++)
        fprintf(out, "%s%" PRIu64 "ULL", i ? ", " : "", trial->arguments[i]);
    for (unsigned i = 0; i < trial->buffer_count; i++)
        fprintf(out, ", a%u", trial->buffers[i].slot);
    fputs(");\n"
          "    int wrong = API(GetLastError)();\n"
          "    if (wrong || (wrong = API(DeviceSynchronize)())) printf(\"error %d\\n\", wrong);\n",
          out);
}

void
ls_write_program(FILE *out, const struct trial *trial, const char *vendor, unsigned warp_size)
{
    ls_write_source_prelude(out);
    fprintf(out, "%s\n#define API(name) %s##name", trial->code, vendor);
    fprintf(out, support, MAILBOX_ARRAY);
    fputs("int main() {\n    (void)API(DeviceSetLimit)(API(LimitStackSize), 4096);\n", out);
    for (const struct buffer *b = trial->buffers; b < trial->buffers + trial->buffer_count; b++)
        fprintf(out, "    auto *a%u = make<%s>(%u, %u);\n", b->slot, ls_type(b->array.bits),
                b->slot, b->array.length);
    write_launch(out, trial);
    for (unsigned i = 0; i < trial->buffer_count; i++)
        write_check(out, &trial->buffers[i], warp_size);
    fputs("    puts(wrong ? \"FAIL\" : \"PASS\");\n    return wrong != 0;\n}\n", out);
}
