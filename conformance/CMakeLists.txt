# The conformance suite. docs/conformance.md describes it.

add_library(conformance_reports OBJECT report/html.c report/json.c report/junit.c report/markup.c
    report/report.c report/text.c)
add_library(conformance_host OBJECT backend.c case.c catalog.c)
target_link_libraries(conformance_reports PUBLIC lockstep_program_base lockstep_sanitize)
target_link_libraries(conformance_host PUBLIC lockstep_sanitize Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(conformance_host INTERFACE LINKER:--export-dynamic-symbol=ls_case_*)

file(GLOB runner_sources CONFIGURE_DEPENDS runner/*.c)
add_executable(lockstep-conform ${runner_sources})
target_link_options(lockstep-conform PRIVATE LINKER:--export-dynamic-symbol=__tsan_default_*)
lockstep_install(lockstep-conform bin OPTIONAL)
lockstep_add_criterion_program(conformance-tests criterion.c)
target_compile_definitions(conformance-tests PRIVATE LS_BUILD_PREFIX="${PROJECT_BINARY_DIR}")
foreach(runner lockstep-conform conformance-tests)
    target_link_libraries(${runner} PRIVATE conformance_host conformance_reports)
endforeach()

pkg_check_modules(JANSSON IMPORTED_TARGET jansson)
if(NOT JANSSON_FOUND)
    message(FATAL_ERROR "Jansson was not found. Install the package libjansson-dev, or configure "
        "with -DBUILD_TESTING=OFF.")
endif()
add_executable(lockstep-parity parity/expectations.c parity/main.c parity/read.c)
target_link_libraries(lockstep-parity PRIVATE conformance_reports PkgConfig::JANSSON)
lockstep_install(lockstep-parity bin OPTIONAL)

set(bundle ${PROJECT_BINARY_DIR}/share/lockstep/conformance-bundle)
add_custom_target(conformance-bundle ALL
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/bundle/pack.py
        ${PROJECT_BINARY_DIR} ${PROJECT_VERSION} ${CMAKE_C_COMPILER} ${bundle}
    COMMENT "Gathering the conformance bundle" VERBATIM)
add_dependencies(conformance-bundle lockstep_headers amdhip64 musa musart cuda cudart)
install(DIRECTORY ${bundle} DESTINATION share/lockstep USE_SOURCE_PERMISSIONS OPTIONAL)
# Only a bundle needs it. It is built here so that it is checked.
add_executable(compile-kernels bundle/compile_kernels.c)
target_link_libraries(compile-kernels PRIVATE lockstep_program_base ${CMAKE_DL_LIBS})
set_target_properties(compile-kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(generator)
add_subdirectory(fuzz)

# The target conformance-NAME builds one family of cases, with all that it needs to run.
function(add_family name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;KERNELS;VENDORS;NEEDS")
    file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
    file(GLOB kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_KERNELS})
    set(images)
    foreach(vendor ${arg_VENDORS})
        foreach(source ${kernels})
            cmake_path(REPLACE_EXTENSION source .image OUTPUT_VARIABLE image)
            set(image share/lockstep/conformance/${vendor}/${image})
            cmake_path(GET image PARENT_PATH folder)
            file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
            lockstep_compile(${${vendor}_compiler} ${PROJECT_BINARY_DIR}/${image} ${source}
                --genco ${${vendor}_options})
            list(APPEND images ${PROJECT_BINARY_DIR}/${image})
            install(FILES ${PROJECT_BINARY_DIR}/${image} DESTINATION ${folder} OPTIONAL)
        endforeach()
    endforeach()

    set(target conformance-${name})
    add_library(${target} MODULE ${sources} ${images})
    set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lockstep/conformance)
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/runtime/hip
        ${PROJECT_SOURCE_DIR}/include/cuda ${PROJECT_BINARY_DIR}/include/cuda)
    # Cases make wrong calls on purpose, and are short enough to need no optimizing.
    target_compile_options(${target} PRIVATE -O0)
    target_link_libraries(${target} PRIVATE lockstep_sanitize Threads::Threads m ${CMAKE_DL_LIBS})
    add_dependencies(${target} lockstep-conform ${arg_NEEDS})
    lockstep_install(${target} lib/lockstep/conformance OPTIONAL)
endfunction()

set(hip_compiler hipcc)
set(hip_options --offload-arch=gfx1100,gfx90a,gfx942 -x hip -include hip/hip_runtime.h)
set(musa_compiler mcc)
set(musa_options --offload-arch=mp_31,mp_22)
set(cuda_compiler lockstep_cc)

add_family(hip SOURCES arrays.c graphs.c outside.c support.c cases/*.c KERNELS kernels.hip VENDORS hip
    NEEDS amdhip64)
add_family(driver SOURCES outside.c driver/*.c KERNELS driver/*.cu VENDORS musa cuda
    NEEDS musa cuda mtrtc nvrtc mcc lockstep_cc)
add_family(runtime SOURCES outside.c runtime/*.c KERNELS runtime/*.cu VENDORS musa cuda NEEDS musart cudart)

# Sanitizers watch the runtime, not kernels.
set(portable_kernels portable/*.cu)
if(LOCKSTEP_SANITIZE)
    set(portable_kernels portable/basic.cu)
endif()
add_family(portable-hip SOURCES portable/*.c KERNELS ${portable_kernels} VENDORS hip NEEDS amdhip64)
target_compile_definitions(conformance-portable-hip PRIVATE LS_PORTABLE_HIP)
add_family(portable-driver SOURCES portable/*.c KERNELS ${portable_kernels} VENDORS musa cuda
    NEEDS musa cuda)

# The test conformance-BACKEND, which leaves the text report BACKEND.report.
function(add_run backend devices)
    lockstep_add_test(conformance-${backend}
        COMMAND lockstep-conform --backend ${backend} --jobs 1 --report ${backend}.report ${ARGN}
        ENVIRONMENT LOCKSTEP_DEVICES=${devices} TIMEOUT 600 LABELS conformance)
    set_tests_properties(conformance-${backend} PROPERTIES FIXTURES_SETUP ${backend}-report)
endfunction()

# add_coverage(NAME BACKENDS backend... [OPTIONS option of coverage.py...])
function(add_coverage name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "BACKENDS;OPTIONS")
    list(TRANSFORM arg_BACKENDS APPEND .report OUTPUT_VARIABLE reports)
    list(TRANSFORM arg_BACKENDS APPEND -report OUTPUT_VARIABLE fixtures)
    lockstep_add_test(${name} COMMAND ${Python3_EXECUTABLE} -B
        ${CMAKE_CURRENT_SOURCE_DIR}/coverage.py ${arg_OPTIONS} ${reports})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED "${fixtures}")
endfunction()

# A sanitizer makes every process slow to start, and MUSA and CUDA share their code. So each of the
# two gets one sanitizer, and what only repeats other runs gets none.
add_run(hip gfx90a,gfx90a)
if(LOCKSTEP_SANITIZE)
    add_run(hip-per-thread gfx1100,gfx942 --exclude portable)
    if(LOCKSTEP_SANITIZE STREQUAL thread)
        add_run(cuda sm_80,sm_80)
    else()
        add_run(musa mp_31,mp_31)
    endif()
    return()
endif()

lockstep_add_test(conformance COMMAND conformance-tests --jobs 1
    ENVIRONMENT LOCKSTEP_DEVICES=gfx1100,gfx1100 TIMEOUT 300 LABELS conformance)
add_run(hip-per-thread gfx1100,gfx942)
add_run(musa mp_31,mp_31)
add_run(musa-per-thread mp_22,mp_22)
add_run(cuda sm_80,sm_80)

add_coverage(conformance-coverage BACKENDS hip hip-per-thread)
add_coverage(conformance-driver-coverage BACKENDS musa cuda OPTIONS
    --table ${PROJECT_SOURCE_DIR}/runtime/driver/api)
add_coverage(conformance-runtime-coverage BACKENDS musa cuda OPTIONS
    --table ${PROJECT_SOURCE_DIR}/runtime/rt/api.tsv
    --cannot-refuse ${CMAKE_CURRENT_SOURCE_DIR}/runtime/cannot-refuse.txt)

set(h100 ${CMAKE_CURRENT_SOURCE_DIR}/hardware/h100)
lockstep_add_test(conformance-h100 LABELS conformance
    COMMAND lockstep-parity --common --least 99 --expect ${h100}-differences.txt ${h100}.json
        cuda.report)
set_tests_properties(conformance-h100 PROPERTIES FIXTURES_REQUIRED cuda-report)

add_subdirectory(faults)
