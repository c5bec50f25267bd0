# Each example is also a test, which passes if the output matches.
function(add_example name expected)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mu)
        lockstep_add_hip_program(${name} SOURCES ${name}.mu COMPILER mcc)
    else()
        lockstep_add_hip_program(${name} SOURCES ${name}.hip)
    endif()
    lockstep_add_test(example_${name} COMMAND ${${name}_PATH})
    if(BUILD_TESTING)
        set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
    endif()
endfunction()

add_example(raytrace "wrote raytrace.bmp")
add_example(divergence "step  1  \\./\\*/\\*/.* 31 at work.*step 24  [.]+[*/][.]+[*/]\\.   2 at work")
add_example(primes "There are 148933 primes")
add_example(overrun "overrun.hip:12:.*fill.*thread.*returned hipErrorIllegalAddress")

# tests/tools runs this one.
find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
    list(TRANSFORM MPI_C_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE mpi_flags)
    lockstep_add_hip_program(halo SOURCES halo.hip OPTIONS ${mpi_flags}
        LINK_OPTIONS ${MPI_C_LIBRARIES})
endif()
add_example(histogram "mp_31, with warps of 32 lanes.a 1000.e 3000.i 1000.o 4000.u 2000")
