/* logged_calls.c: a mark, a call that succeeds and one that fails, for the tests of LOCKSTEP_LOG.
 */
#include <hip/hip_runtime_api.h>
#include <roctracer/roctx.h>

#include <stdio.h>

int
main(void)
{
    void *memory = NULL;
    roctxMark("start");
    if (hipMalloc(&memory, 16) == hipSuccess && hipMemset(memory, -1, 17) == hipErrorInvalidValue)
        puts("done");
    return 0;
}
