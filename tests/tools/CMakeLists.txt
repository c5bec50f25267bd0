# These build programs as a user does, and such programs cannot load a sanitized runtime.
if(LOCKSTEP_SANITIZE)
    return()
endif()

add_library(tools_shell OBJECT shell.c)
target_link_libraries(tools_shell PRIVATE PkgConfig::CRITERION)
target_compile_definitions(tools_shell PUBLIC
    BUILD_FOLDER="${PROJECT_BINARY_DIR}" SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    C_COMPILER="${CMAKE_C_COMPILER}" CMAKE_PROGRAM="${CMAKE_COMMAND}"
    LLVM_FOLDER="${LOCKSTEP_LLVM_BINDIR}")

foreach(name cc compiler conform debug fuzz musa options profile queries install random_kernels)
    lockstep_add_criterion_program(tools_${name} ${name}_test.c)
    target_link_libraries(tools_${name} PRIVATE tools_shell)
    lockstep_add_test(tools_${name} COMMAND tools_${name} --jobs 1 TIMEOUT 400)
endforeach()

if(TARGET halo)
    lockstep_add_criterion_program(tools_mpi mpi_test.c)
    target_link_libraries(tools_mpi PRIVATE tools_shell)
    lockstep_add_test(tools_mpi COMMAND tools_mpi --jobs 1 TIMEOUT 400
        ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()

lockstep_add_test(course TIMEOUT 400
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/course.py ${PROJECT_BINARY_DIR})

lockstep_add_hip_program(host_program SOURCES programs/host.hip OPTIONS -O1 -pthread)
lockstep_add_criterion_program(tools_host host_test.c)
target_link_libraries(tools_host PRIVATE tools_shell)
add_dependencies(tools_host host_program)
lockstep_add_test(tools_host COMMAND tools_host --jobs 1 TIMEOUT 400)

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
set(ways tarball)
if(DPKG_SHLIBDEPS)
    list(APPEND ways deb)
endif()
lockstep_add_test(packages TIMEOUT 600 ENVIRONMENT LOCKSTEP_BUILD=${PROJECT_BINARY_DIR}
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/try-packages ${ways})
