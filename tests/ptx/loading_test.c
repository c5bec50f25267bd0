/* loading_test.c: what opens as PTX, and what is said of the rest. */
#include "jit/code.h"

#include <criterion/criterion.h>
#include <lz4.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

#define HEADER ".version 8.0\n.target sm_80\n.address_size 64\n"

/* The statement is on line 6. */
#define KERNEL(statement)                                                                          \
    HEADER ".visible .entry k(.param .u64 p) {\n"                                                  \
           ".reg .b32 %r<4>; .reg .u64 %rd<4>; .reg .f32 %f<4>; .reg .pred %p;\n" statement        \
           "\n}\n"

static const struct ls_target TARGET = {.architecture = "sm_80", .warp_size = 32};

static struct ls_program *
open_image(const void *image, size_t size)
{
    struct ls_program *program = NULL;
    struct ls_jit_error error;
    cr_assert(ls_program_open(image, size, TARGET, &program, &error), "%s", error.text);
    return program;
}

static void
expect_refusal(const void *image, size_t size, enum ls_jit_code code, const char *words)
{
    struct ls_program *program;
    struct ls_jit_error error;
    cr_assert_not(ls_program_open(image, size, TARGET, &program, &error), "opened: %s", words);
    cr_expect(error.code == code && strstr(error.text, words), "not \"%s\" but code %d, \"%s\"",
              words, error.code, error.text);
}

Test(ptx, names_the_line_and_the_instruction_that_it_refuses)
{
    static const char *const cases[][2] = {
        {KERNEL("frob.u32 %r0, %r1;"), "line 6: frob.u32: this instruction is unknown"},
        {KERNEL("wgmma.fence.sync.aligned;"), "line 6: wgmma.fence.sync.aligned:"},
        {KERNEL("add.rz.s32 %r0, %r1, 1;"), "line 6: add.rz.s32: .rz is not valid here"},
        {KERNEL("add.rn.rn.f32 %f0, %f1, %f2;"), ".rn is not valid here"},
        {KERNEL("add.b32 %r0, %r1, 1;"), "it needs one of these types"},
        {KERNEL("add.s32 %r0, %r1;"), "it takes 3 operands, not 2"},
        {KERNEL("add.s32 %r0, %r4, 1;"), "%r4 is not declared"},
        {KERNEL("add.s32 %r0, %rd1, 1;"), "%rd1 is of type .u64, where .s32 is needed"},
        {KERNEL("add.s32 %r0, %f1, 1;"), "%f1 is of type .f32"},
        {KERNEL("add.s32 %r0, %r1, 1.5;"), "is not of type .s32"},
        {KERNEL("add.s32 1, %r1, 1;"), "the destination must be a register"},
        {KERNEL("add.s32 %r0|%p, %r1, 1;"), "operand 1 cannot have a second part"},
        {KERNEL("add.s32 %r0, -%r1, 1;"), "an operator cannot be applied to %r1"},
        {KERNEL("fma.f32 %f0, %f1, %f2, %f3;"), "it needs a rounding modifier"},
        {KERNEL("cvt.s32.f32 %r0, %f1;"), "it needs an integer rounding"},
        {KERNEL("@%r0 ret;"), "where .pred is needed"},
        {KERNEL("bra nowhere;"), "line 6: bra: nowhere is not declared"},
        {KERNEL("{ inner: ret; } bra inner;"), "inner is not declared"},
        {KERNEL("again: again: ret;"), "again is declared twice"},
        {KERNEL("ld.shared.u32 %r0, [p];"), "p is not a variable of this state space"},
        {KERNEL("ld.v2.u32 {%r0}, [%rd0];"), "a vector of 2 elements is needed"},
        {KERNEL("mov.u32 %r0, %clusterid.x;"), "%clusterid is not declared, or not supported"},
        {KERNEL("mov.u32 %r0, k;"), "k is not of type .u32"},
        {KERNEL("call k;"), "k is not a function that can be called"},
        {KERNEL("mov.u32 %r0, 1 ret;"), "line 6: mov: expected ',' or ';', not 'ret'"},
        {KERNEL("mov.u32 %r0, 1 / 0;"), "a constant is divided by zero"},
        {KERNEL("mov.u64 %rd0, 0x10000000000000000;"), "a number of at most 64 bits"},
        {KERNEL("mov.f32 %f0, 0f3f80;"), "8 digits after 0f"},
        {KERNEL("/* ret;"), "line 6: a comment is not closed"},
        {KERNEL("ret; \xe2\x80\x94"), "line 6: the byte 0xe2"},
        {KERNEL(".local .b8 huge[600000];"), "at most 512 KiB"},
        {KERNEL("{"), "but the text ends"},
        {HEADER ".global .u32 x[2] = {1, 2, 3};", "line 4: the initial value of x"},
        {HEADER ".global .u32 x; .global .u32 x;", "x is defined twice"},
        {HEADER ".global .b8 x[1 << 20][1 << 20];", "larger than the limit"},
        {HEADER ".entry k() .reqnctapercluster 2 {}", ".reqnctapercluster is not supported"},
        {".version 8.0\n.target sm_80\n.address_size 32\n",
         "line 3: expected an address size of 64"},
        {".version 12.0\n.target sm_80\n", "line 1: versions of PTX after"},
        {".target sm_80\n", "expected .version"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], strlen(cases[i][0]), LS_JIT_INVALID_PTX, cases[i][1]);
}

Test(ptx, limits_nesting)
{
    static const char *const openings[] = {".entry k() ", ".global .u32 x = ", ".global .u32 x = "};
    for (int i = 0; i < 3; i++) {
        static char text[100000];
        size_t length = (size_t)snprintf(text, sizeof text, HEADER "%s", openings[i]);
        memset(text + length, "{(~"[i], sizeof text - length);
        expect_refusal(text, sizeof text, LS_JIT_INVALID_PTX, "deeper than the limit of 256");
    }
}

Test(ptx, reads_the_same_whatever_the_spacing)
{
    static const char *const texts[] = {
        HEADER ".global .u32 x[2] = {7, 9};\n.entry k(.param .u32 n) { .reg .u32 a; ld.param.u32 "
               "a, [n]; }",
        "\xef\xbb\xbf// a comment\r.version 8.0\r\n.target sm_80\r\n.global .u32 x[2] = {7, "
        "9};\r\n"
        ".entry k(.param .u32 n)\r\n{\r\n.reg .u32 a;\r\nld.param.u32 a, [n];\r\n}\r\n",
        "/**/.version/* \n */8.0 .target\tsm_80 .global.u32 x[]={(1<<3)-1,0x11 % "
        "010+0b1000};.entry k(.param\n"
        ".u32 n){.reg.u32 a;ld .param /* } */ .u32\na\n,[ n + 0 ]; // }\n}",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        struct ls_program *program = open_image(texts[i], strlen(texts[i]));
        const struct ls_program_info *info = ls_program_info(program);
        uint32_t data[2] = {0};
        cr_assert(info->kernel_count == 1 && info->data_bytes == sizeof data);
        ls_program_initialize(program, data);
        cr_expect(data[0] == 7 && data[1] == 9 && info->kernels[0].argument_bytes == 4, "text %zu",
                  i);
        ls_program_close(program);
    }
}

Test(ptx, describes_a_kernel_and_its_variables)
{
    static const char text[] =
        HEADER ".const .align 8 .b8 table[16] = {1, 2};\n"
               ".global .u64 pointers[2] = {generic(table)+3, 5};\n"
               ".visible .entry k(.param .u8 a, .param .align 16 .b8 b[20], .param .f64 c)\n"
               ".reqntid 8, 4 { .shared .u32 tile[5][3]; st.shared.u32 [tile+4], 1; }";
    struct ls_program *program = open_image(text, strlen(text));
    const struct ls_program_info *info = ls_program_info(program);
    const struct ls_kernel_info *kernel = info->kernels;
    cr_expect_eq(info->ptx_target, 80);
    cr_expect_arr_eq(kernel->arguments, ((struct ls_argument[]){{0, 1}, {16, 20}, {40, 8}}),
                     3 * sizeof *kernel->arguments);
    cr_expect(kernel->shared_bytes == 60 && kernel->max_threads == 32);
    cr_expect_arr_eq(kernel->required_block, ((uint32_t[]){8, 4, 1}),
                     sizeof kernel->required_block);

    uint64_t data[4] = {0};
    cr_assert(info->variable_count == 2 && info->data_bytes == sizeof data);
    ls_program_initialize(program, data);
    const struct ls_variable_info *table = &info->variables[!info->variables[0].constant_space];
    const uint64_t *bytes = &data[table->offset / 8], *pointers = &data[2 - table->offset / 8];
    cr_expect(*bytes == 0x201 && pointers[0] == (uintptr_t)bytes + 3 && pointers[1] == 5);
    ls_program_close(program);
}

static void
expect_site(const char *text, const char *file, uint32_t line)
{
    struct ls_program *program = open_image(text, strlen(text));
    const struct ls_code *code;
    struct ls_jit_error error;
    cr_assert(ls_program_code(program, 0, (uint32_t[]){32, 1, 1}, &code, &error), "%s", error.text);
    bool found = false;
    for (uint32_t i = 0; i < code->site_count; i++)
        found |= code->sites[i].line == line && strcmp(code->sites[i].file, file) == 0;
    cr_expect(found, "no site is %s:%u", file, line);
    ls_program_close(program);
}

Test(ptx, places_code_by_loc_or_else_by_its_own_line)
{
    expect_site(KERNEL("trap;"), "<ptx>", 6);
    expect_site(
        KERNEL(
            ".loc 1 40 2\n.loc 2 7 1, function_name f, inlined_at 1 40 2\ntrap;") ".file 1 "
                                                                                  "\"user.cu\"\n."
                                                                                  "file 2 "
                                                                                  "\"include/cuda/"
                                                                                  "header.h\"\n",
        "user.cu", 40);
}

static enum ls_schedule
schedule_of(const char *text)
{
    struct ls_program *program = open_image(text, strlen(text));
    const struct ls_code *code;
    struct ls_jit_error error;
    cr_assert(ls_program_code(program, 0, (uint32_t[]){64, 1, 1}, &code, &error), "%s", error.text);
    enum ls_schedule schedule = code->schedule;
    ls_program_close(program);
    return schedule;
}

#define AROUND_SHUFFLES(barrier)                                                                   \
    KERNEL("mov.u32 %r0, %tid.x; setp.lt.u32 %p, %r0, 7; " barrier                                 \
           "@%p shfl.sync.down.b32 %r0, %r0, 1, 31, -1; @!%p shfl.sync.up.b32 %r0, %r0, 1, 0, "    \
           "-1;" barrier "ld.param.u64 %rd0, [p]; st.u32 [%rd0], %r0;")

Test(ptx, needs_no_fibers_for_exchanges_that_meet_across_branches)
{
    cr_expect_eq(schedule_of(AROUND_SHUFFLES("bar.sync 1;")), LS_SCHEDULE_LOOPS);
    cr_expect_eq(schedule_of(AROUND_SHUFFLES("bar.sync 1, 64;")), LS_SCHEDULE_FIBERS);
}

/* Joining. */

static char *
join(const char *first, const char *second)
{
    struct ls_jit_error error;
    const struct ls_link_input inputs[] = {{"first.ptx", first, 0}, {"second.ptx", second, 0}};
    char *text = ls_image_join(inputs, 2, TARGET, &error);
    cr_assert(text, "%s", error.text);
    return text;
}

Test(ptx, joins_inputs_by_their_visible_names)
{
    static const char caller[] =
        HEADER ".extern .func f(); .global .u32 own; .weak .global .u32 common;\n"
               ".entry k() { call f; }";
    static const char callee[] =
        HEADER ".global .u32 own; .weak .global .u32 common; .visible .func f() { ret; }";
    expect_refusal(caller, strlen(caller), LS_JIT_UNRESOLVED, "line 4: undefined device symbol f");

    char *text = join(caller, callee);
    struct ls_program *program = open_image(text, strlen(text));
    cr_expect_eq(ls_program_info(program)->variable_count, 3);
    ls_program_close(program);
    free(text);

    text = join(callee, callee);
    expect_refusal(text, strlen(text), LS_JIT_INVALID_PTX,
                   "second.ptx, line 4: f is defined twice");
    free(text);
}

/* Fat binaries. */

enum {
    PTX = 1,
    MACHINE_CODE = 2,
    LZ4 = 0x2000,
    ZSTD = 0x8000,
    HEADER_BYTES = 16,
    ENTRY_BYTES = 64
};

struct fat_binary {
    uint32_t words[256];
    size_t size;
};

static void
add_entry(struct fat_binary *fat, uint32_t kind, uint32_t architecture, uint32_t compression)
{
    char text[100];
    int length = snprintf(text, sizeof text, ".version 8.0\n.target sm_%u\n", architecture) + 1;
    fat->size = fat->size ? fat->size : HEADER_BYTES;
    uint32_t *entry = &fat->words[fat->size / 4];
    char *payload = (char *)entry + ENTRY_BYTES;
    uint32_t size = compression == LZ4 ? (uint32_t)LZ4_compress_default(text, payload, length, 100)
                    : compression == ZSTD
                        ? (uint32_t)ZSTD_compress(payload, 100, text, (size_t)length, 1)
                        : (uint32_t)snprintf(payload, 100, "%s", text);
    uint32_t padded = (size + 8) / 8 * 8;
    const uint32_t header[] = {kind,
                               ENTRY_BYTES,
                               padded,
                               0,
                               size,
                               [7] = architecture,
                               [10] = compression,
                               [14] = (uint32_t)length};
    memcpy(entry, header, sizeof header);
    fat->size += ENTRY_BYTES + padded;
    memcpy(fat->words,
           (uint32_t[]){0xba55ed50, HEADER_BYTES << 16 | 1, (uint32_t)fat->size - HEADER_BYTES},
           12);
}

static uint32_t
chosen_target(const struct fat_binary *fat)
{
    cr_expect_eq(ls_image_size(fat->words), fat->size);
    struct ls_program *program = open_image(fat->words, fat->size);
    uint32_t target = ls_program_info(program)->ptx_target;
    ls_program_close(program);
    return target;
}

Test(fat_binary, gives_the_ptx_that_suits_best)
{
    struct fat_binary fat = {0};
    add_entry(&fat, MACHINE_CODE, 80, 0);
    expect_refusal(fat.words, fat.size, LS_JIT_NO_BINARY, "rebuild it with nvcc -arch=compute_80");
    add_entry(&fat, PTX, 100, 0);
    add_entry(&fat, PTX, 86, ZSTD);
    cr_expect_eq(chosen_target(&fat), 86);
    add_entry(&fat, PTX, 52, 0);
    cr_expect_eq(chosen_target(&fat), 52);
    add_entry(&fat, PTX, 75, LZ4);
    add_entry(&fat, PTX, 60, 0);
    cr_expect_eq(chosen_target(&fat), 75);

    const struct {
        uint32_t magic, version;
        const void *image, *unused;
    } wrapper = {0x466243b1, 1, fat.words, NULL};
    cr_expect_eq(ls_image_unwrap(&wrapper), fat.words);
}

Test(fat_binary, is_refused_when_cut_short_or_damaged)
{
    struct fat_binary fat = {0};
    add_entry(&fat, PTX, 80, ZSTD);
    for (size_t size = 4; size < fat.size; size++)
        expect_refusal(fat.words, size, LS_JIT_INVALID_IMAGE, "cut short or damaged");
    fat.words[(HEADER_BYTES + ENTRY_BYTES) / 4] ^= 1;
    expect_refusal(fat.words, fat.size, LS_JIT_INVALID_IMAGE, "cut short or damaged");
    expect_refusal("\177ELF", 4, LS_JIT_NO_BINARY, "cannot run NVIDIA's machine code");
}
