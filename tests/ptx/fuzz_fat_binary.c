/* fuzz_fat_binary.c: for libFuzzer. Any bytes give PTX within the limit, or a reason. */
#include "jit/load/load.h"
#include "jit/ptx/text.h"

#include <stdlib.h>

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct ls_writer text = {0};
    struct ls_jit_error error = {0};
    bool found = ls_append_ptx((struct ls_bytes){(const char *)bytes, size},
                               (struct ls_target){.architecture = "sm_80"}, &text, &error);
    if (found ? text.size > LS_PTX_MAX_BYTES : !error.code || !error.text[0])
        abort();
    free(text.bytes);
    return 0;
}
