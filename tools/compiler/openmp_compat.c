/* openmp_compat.c: what clang calls and an OpenMP runtime older than LLVM 19 lacks. It is linked
 * into programs that use such a runtime. */

/* Ends a loop with a dynamic schedule. Only a GPU's runtime has anything to do then. */
__attribute__((weak, visibility("hidden"))) void
__kmpc_dispatch_deinit(void *location, int thread)
{
    (void)location;
    (void)thread;
}
