# The conformance suite. docs/conformance.md describes it.

file(GLOB cases CONFIGURE_DEPENDS cases/*.c)
add_library(conformance_cases OBJECT arrays.c backend.c case.c graphs.c support.c ${cases})
target_include_directories(conformance_cases PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(conformance_cases PRIVATE ${PROJECT_BINARY_DIR}/runtime/hip)
# Cases make wrong calls on purpose, and are short enough to need no optimizing.
target_compile_options(conformance_cases PRIVATE -O0)
target_link_libraries(conformance_cases PUBLIC lockstep_sanitize Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(conformance_cases hip_generated)

set(kernels ${PROJECT_BINARY_DIR}/share/lockstep/conformance.hipfb)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lockstep)
lockstep_compile_hip(${kernels} kernels.hip --genco --offload-arch=gfx1100,gfx90a,gfx942)
add_custom_target(conformance_kernels DEPENDS ${kernels})

add_executable(lockstep-conform runner.c)
lockstep_add_criterion_program(conformance-tests criterion.c)
target_compile_definitions(conformance-tests PRIVATE LS_BUILD_PREFIX="${PROJECT_BINARY_DIR}")
foreach(runner lockstep-conform conformance-tests)
    target_link_libraries(${runner} PRIVATE conformance_cases)
    add_dependencies(${runner} amdhip64 conformance_kernels)
endforeach()
target_link_options(lockstep-conform PRIVATE
    LINKER:--export-dynamic-symbol=__tsan_default_*)
install(TARGETS lockstep-conform DESTINATION bin OPTIONAL)
install(FILES ${kernels} DESTINATION share/lockstep OPTIONAL)

# Criterion often fails to start under ThreadSanitizer.
if(NOT LOCKSTEP_SANITIZE STREQUAL thread)
    lockstep_add_test(conformance COMMAND conformance-tests --jobs 1
        ENVIRONMENT LOCKSTEP_DEVICES=gfx1100,gfx1100 TIMEOUT 300 LABELS conformance)
endif()

set(reports)
set(backends hip hip-per-thread)
set(device_lists gfx90a,gfx90a gfx1100,gfx942)
foreach(backend devices IN ZIP_LISTS backends device_lists)
    list(APPEND reports ${CMAKE_CURRENT_BINARY_DIR}/${backend}.report)
    lockstep_add_test(conformance-${backend}
        COMMAND lockstep-conform --backend ${backend} --report ${backend}.report
        ENVIRONMENT LOCKSTEP_DEVICES=${devices} TIMEOUT 300 LABELS conformance)
    set_tests_properties(conformance-${backend} PROPERTIES FIXTURES_SETUP conformance-reports)
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
lockstep_add_test(conformance-coverage
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/coverage.py ${reports})
set_tests_properties(conformance-coverage PROPERTIES FIXTURES_REQUIRED conformance-reports)

# The runner itself must be able to fail.
lockstep_add_test(conformance-wrong-library
    COMMAND lockstep-conform --library libm.so.6 init/gives_versions LABELS conformance)
set_tests_properties(conformance-wrong-library PROPERTIES
    PASS_REGULAR_EXPRESSION "is not a library of the back end hip.*0 passed, 1 failed")
