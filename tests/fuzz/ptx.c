/* ptx.c: any text parses as PTX, or is refused with its line. */
#include "jit/ptx/syntax.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static const char sample[] =
    ".version 8.0\n.target sm_80\n.address_size 64\n.file 1 \"k.cu\"\n"
    ".global .align 4 .u32 table[2][2] = {{1, 0x2}, {(3 << 1) + 4, -5}};\n"
    ".extern .func (.param .b32 r) other(.param .b64 a);\n"
    ".visible .entry k(.param .u64 out) .maxntid 64, 1, 1 {\n"
    "  .reg .pred %p<2>; .reg .b64 %rd<3>; .reg .f32 %f<3>; .shared .b8 s[16];\n"
    "  .loc 1 4 2\n  ld.param.u64 %rd1, [out]; // the result\n"
    "again: @!%p1 ld.global.v2.f32 {%f1, %f2}, [%rd1+8];\n"
    "  { setp.lt.f32 %p0|%p1, %f1, 0f3F800000; }\n  @%p0 bra again;\n  ret;\n}\n";

static bool
read_ptx(const char *bytes, size_t size)
{
    struct ls_ptx_tree tree = {0};
    bool parsed = ls_ptx_parse(&tree, bytes, size);
    REQUIRE(parsed ? tree.units != NULL : strstr(tree.error, ", line ") != NULL);
    ls_ptx_free(&tree);
    return parsed;
}

const struct parser parsers[] = {{.name = "ptx", .read = read_ptx, .sample = sample}, {0}};
