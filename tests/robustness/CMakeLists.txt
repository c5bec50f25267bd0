# Lockstep as a guest in other programs, short of memory, and under load. docs/testing.md lists the
# long forms.

function(add_program name)
    add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${name} PRIVATE lockstep_sanitize Threads::Threads)
    set_target_properties(${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/programs)
endfunction()

foreach(name stress scale)
    add_program(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE amdhip64)
endforeach()
lockstep_add_test(stress COMMAND stress 0 LABELS runtime)
add_custom_target(stress-long COMMAND stress 600 USES_TERMINAL)

# The rest stand in for malloc, or start programs that cannot load a sanitized runtime.
if(LOCKSTEP_SANITIZE)
    return()
endif()

add_program(starve starve/main.c starve/requests.c starve/retry.c)
target_compile_definitions(starve PRIVATE LS_BUILD_PREFIX="${PROJECT_BINARY_DIR}")
target_link_libraries(starve PRIVATE conformance_host conformance_reports)
target_link_options(starve PRIVATE LINKER:--wrap=ls_subject_find)
set_source_files_properties(starve/retry.c PROPERTIES COMPILE_OPTIONS -O0)
add_dependencies(starve conformance-hip conformance-driver conformance-runtime)

# MUSA's functions are CUDA's. The short form leaves out the cases that start a compiler or OpenGL.
set(hip_devices gfx1100,gfx1100)
set(musa_devices mp_31,mp_31)
set(cuda_devices sm_80,sm_80)
set(hip_cases "!(portable|rtc|opengl)/*")
set(cuda_cases "@(driver|runtime)/!(*rtc|opengl)/*")
foreach(backend hip cuda)
    lockstep_add_test(starve-${backend} COMMAND starve ${backend} 2 ${${backend}_cases} TIMEOUT 600
        ENVIRONMENT LOCKSTEP_DEVICES=${${backend}_devices} LOCKSTEP_THREADS=2)
endforeach()
set(runs)
foreach(backend hip musa cuda)
    list(APPEND runs COMMAND ${CMAKE_COMMAND} -E env LOCKSTEP_DEVICES=${${backend}_devices}
        LOCKSTEP_THREADS=2 $<TARGET_FILE:starve> ${backend} 0 "!(portable)/*")
endforeach()
add_custom_target(starve-long ${runs} USES_TERMINAL VERBATIM)

lockstep_add_test(scale COMMAND scale TIMEOUT 300)
add_custom_target(scale-long COMMAND scale timed USES_TERMINAL)

add_program(landlord landlord.c)
add_library(bad_disk MODULE bad_disk.c)
set_target_properties(bad_disk PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/programs)
lockstep_add_hip_program(hip_guest SOURCES guest.cu OPTIONS -fPIC LINK_OPTIONS -shared)
lockstep_add_hip_program(cuda_guest COMPILER lockstep_cc SOURCES guest.cu OPTIONS -fPIC
    LINK_OPTIONS -shared)
add_custom_target(repeat-long USES_TERMINAL VERBATIM
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/repeat 5000 "count: 42" $<TARGET_FILE:landlord>
        ${hip_guest_PATH} count)
add_dependencies(repeat-long hip_guest)

lockstep_add_criterion_program(robustness guest_test.c images_test.c sharing_test.c texts_test.c)
target_include_directories(robustness PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(robustness PRIVATE tools_shell amdhip64)
add_dependencies(robustness landlord bad_disk hip_guest cuda_guest)
lockstep_add_test(robustness COMMAND robustness --jobs 1 TIMEOUT 400)
