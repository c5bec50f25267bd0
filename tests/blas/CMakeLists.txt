# The BLAS libraries, where they are built. Criterion often fails to start under ThreadSanitizer.
if(NOT TARGET hipblas OR LOCKSTEP_SANITIZE STREQUAL thread)
    return()
endif()

lockstep_add_criterion_program(blas-tests calls.c musa.c precisions.c routines.c support.c)
target_link_libraries(blas-tests PRIVATE hipblas mublas rocblas m)
lockstep_add_test(blas COMMAND blas-tests --jobs 1 LABELS runtime)
