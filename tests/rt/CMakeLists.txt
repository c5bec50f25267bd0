# The runtime API as programs reach it. The behaviour of its functions is tested in conformance/.

function(add_output_test name expected)
    lockstep_add_test(${name} ${ARGN} LABELS rt)
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}\n$")
endfunction()

set(renamed ${CMAKE_CURRENT_BINARY_DIR}/typed_calls.mu)
add_custom_command(OUTPUT ${renamed}
    COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/include/rename.py
        ${CMAKE_CURRENT_SOURCE_DIR}/typed_calls.cu ${renamed}
    DEPENDS typed_calls.cu ${PROJECT_SOURCE_DIR}/include/rename.py VERBATIM)
lockstep_add_hip_program(musa-typed-calls SOURCES ${renamed} COMPILER mcc
    OPTIONS -DMUSA_API_PER_THREAD_DEFAULT_STREAM)
lockstep_add_hip_program(cuda-typed-calls SOURCES typed_calls.cu COMPILER lockstep_cc)
add_output_test(rt-musa-typed-calls "0 failures" COMMAND ${musa-typed-calls_PATH})
add_output_test(rt-cuda-typed-calls "0 failures" COMMAND ${cuda-typed-calls_PATH})

# A program of nvcc's cannot load a sanitized runtime.
find_program(LOCKSTEP_NVCC nvcc)
if(LOCKSTEP_NVCC AND NOT LOCKSTEP_SANITIZE)
    set(program ${CMAKE_CURRENT_BINARY_DIR}/programs/nvcc-typed-calls)
    add_custom_command(OUTPUT ${program}
        COMMAND ${LOCKSTEP_NVCC} -arch=sm_80 -rdc=true -cudart shared
            ${CMAKE_CURRENT_SOURCE_DIR}/typed_calls.cu -o ${program}
        DEPENDS typed_calls.cu COMMENT "Building a program with nvcc" VERBATIM)
    add_custom_target(nvcc-typed-calls ALL DEPENDS ${program})
    add_output_test(rt-nvcc-typed-calls "0 failures" COMMAND ${program}
        ENVIRONMENT LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/lib/cuda)
endif()

set(hip_half ${CMAKE_CURRENT_BINARY_DIR}/together.hip.o)
lockstep_compile_hip(${hip_half} together.hip -c)
add_custom_target(together-hip-half DEPENDS ${hip_half})
lockstep_add_hip_program(together SOURCES together.mu COMPILER mcc
    LINK_OPTIONS ${hip_half} -L${PROJECT_BINARY_DIR}/lib -lamdhip64)
add_dependencies(together together-hip-half amdhip64)
add_output_test(rt-hip-with-musa "1 123 musaSuccess" COMMAND ${together_PATH})

# The calls that the runtime makes to the driver get no lines.
add_executable(musa-logged-calls logged_calls.c)
target_include_directories(musa-logged-calls PRIVATE
    ${PROJECT_BINARY_DIR}/include/musa ${PROJECT_BINARY_DIR}/include)
target_link_libraries(musa-logged-calls PRIVATE musart lockstep_sanitize)
add_dependencies(musa-logged-calls lockstep_headers)
set_target_properties(musa-logged-calls PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(line "lockstep: .[0-9]+. ")
string(CONCAT log "${line}musaMalloc.devPtr=0x[0-9a-f]+, size=16. = musaSuccess\n"
    "${line}musaMemset.devPtr=0x[0-9a-f]+, value=0, count=17. = musaErrorInvalidValue: "
    "17 bytes at offset 0 run past the end of a 16-byte allocation\ndone")
add_output_test(rt-log "${log}" COMMAND musa-logged-calls ENVIRONMENT LOCKSTEP_LOG=calls)

# The cases whose calls are the same in CUDA 12, and those of the thread's own null stream.
lockstep_add_test(rt-release-12 COMMAND lockstep-conform --backend cuda --jobs 1
    --runtime-library $<TARGET_FILE:cudart12> runtime/symbol runtime/texture runtime/function
    LABELS rt)
lockstep_add_test(rt-per-thread COMMAND lockstep-conform --backend musa-per-thread --jobs 1
    runtime/copy runtime/fill runtime/stream runtime/capture LABELS rt)
