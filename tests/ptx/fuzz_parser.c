/* fuzz_parser.c: for libFuzzer. Any text parses, or is refused with its line. */
#include "jit/ptx/syntax.h"

#include <stdlib.h>
#include <string.h>

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct ls_ptx_tree tree = {0};
    bool parsed = ls_ptx_parse(&tree, (const char *)bytes, size);
    if (parsed ? !tree.units : !strstr(tree.error, ", line "))
        abort();
    ls_ptx_free(&tree);
    return 0;
}
