/* logged_calls.c: one call that succeeds and one that fails, for the tests of LOCKSTEP_LOG. */
#include <musa_runtime_api.h>
#include <stdio.h>

int
main(void)
{
    void *memory = NULL;
    musaMalloc(&memory, 16);
    musaMemset(memory, 0, 17);
    fputs("done\n", stderr);
}
