# What only Lockstep's runtime has. Its behaviour as a HIP runtime is tested in conformance/.

# Criterion often fails to start under ThreadSanitizer.
if(NOT LOCKSTEP_SANITIZE STREQUAL thread)
    lockstep_add_criterion_program(runtime-tests
        advice.c box.c costs.c environment.c heap.c modules.c resources.c roctx.c)
    target_include_directories(runtime-tests PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(runtime-tests PRIVATE amdhip64 lockstep roctx64)
    lockstep_add_test(runtime COMMAND runtime-tests --jobs 1 LABELS runtime)
endif()

add_executable(logged-calls logged_calls.c)
target_include_directories(logged-calls PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(logged-calls PRIVATE amdhip64 roctx64 lockstep_sanitize)
set_target_properties(logged-calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(line "lockstep: .[0-9]+. ")
set(mark "${line}roctxMarkA.start.\n")
set(success "${line}hipMalloc.pointer=0x[0-9a-f]+, size=16. = hipSuccess\n")
string(CONCAT failure "${line}hipMemset.dst=0x[0-9a-f]+, value=-1, bytes=17. = "
    "hipErrorInvalidValue: 17 bytes at offset 0 run past the end of a 16-byte allocation\n")
set(levels off errors calls)
set(logs "" "${failure}" "${mark}${success}${failure}")
foreach(level log IN ZIP_LISTS levels logs)
    lockstep_add_test(runtime-log-${level} COMMAND logged-calls
        ENVIRONMENT LOCKSTEP_LOG=${level} LABELS runtime)
    set_tests_properties(runtime-log-${level} PROPERTIES PASS_REGULAR_EXPRESSION "^${log}done\n$")
endforeach()

lockstep_add_hip_program(typed-calls SOURCES typed_calls.hip
    OPTIONS -O1 --offload-arch=gfx90a -fgpu-default-stream=per-thread)
lockstep_add_test(runtime-typed-calls COMMAND ${typed-calls_PATH} LABELS runtime)
set_tests_properties(runtime-typed-calls PROPERTIES PASS_REGULAR_EXPRESSION "^0 failures\n$")
