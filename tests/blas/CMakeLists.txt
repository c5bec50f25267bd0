# The BLAS libraries, where they are built. Criterion often fails to start under ThreadSanitizer.
if(NOT TARGET hipblas OR LOCKSTEP_SANITIZE STREQUAL thread)
    return()
endif()

lockstep_add_criterion_program(blas-tests calls.c musa.c precisions.c routines.c support.c)
target_link_libraries(blas-tests PRIVATE hipblas mublas rocblas m)
lockstep_add_test(blas COMMAND blas-tests --jobs 1)

if(NOT LOCKSTEP_SANITIZE)
    lockstep_add_hip_program(blas-checked SOURCES checked.hip OPTIONS -O0 LINK_OPTIONS -lhipblas)
    add_dependencies(blas-checked hipblas)
    lockstep_add_test(blas-checked COMMAND lockstep_program check ${blas-checked_PATH})
    lockstep_add_test(blas-checked-race COMMAND lockstep_program check ${blas-checked_PATH} race)
    set_tests_properties(blas-checked-race PROPERTIES
        PASS_REGULAR_EXPRESSION "stream-race.*the write is by hipblasSgemm")
endif()
