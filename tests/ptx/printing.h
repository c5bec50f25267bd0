// printing.h: vprintf, whose arguments lie packed in memory.
#pragma once

#include "tests/ptx/support.h"

#include <criterion/redirect.h>

extern "C" __device__ int packed_printf(const char *format,
                                        const void *arguments) __asm__("vprintf");

__global__ void
print_packed(int *out)
{
    const struct {
        int width;
        double real;
        int letter;
        const char *text, *none;
        int small;
        long long large;
    } arguments = {6, 2.5, 'x', "text", nullptr, -3, 1ll << 40};
    *out = packed_printf("%*.2f %c %s %s %hd %lld%%\n", &arguments);
}

Test(printing, takes_each_argument_at_its_alignment, .init = cr_redirect_stdout)
{
    cr_expect_eq(run(print_packed, 1, 1, 1)[0], 7);
    cr_assert_stdout_eq_str("  2.50 x text (null) -3 1099511627776%\n");
}
