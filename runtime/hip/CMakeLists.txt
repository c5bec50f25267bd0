# libamdhip64. Its entry points are generated from api.tsv and the headers.

set(generate ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(outputs entry_points.c implementation.h hip_prof_str.h versions.map)
list(TRANSFORM outputs PREPEND ${generated}/)
file(GLOB api_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hip/api/*.h)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${outputs}
    COMMAND ${generate} sources ${generated}
    DEPENDS ../tables.py generate.py api_table.py api.tsv abi.h ${api_headers}
    COMMENT "Generating the entry points of HIP" VERBATIM)

set(trace_header ${PROJECT_BINARY_DIR}/include/hip/amd_detail/hip_prof_str.h)
add_custom_command(OUTPUT ${trace_header}
    COMMAND ${CMAKE_COMMAND} -E copy ${generated}/hip_prof_str.h ${trace_header}
    DEPENDS ${generated}/hip_prof_str.h VERBATIM)
install(FILES ${trace_header} DESTINATION include/hip/amd_detail)
add_custom_target(hip_generated DEPENDS ${outputs} ${trace_header})

file(GLOB sources CONFIGURE_DEPENDS *.c)
lockstep_add_library(amdhip64 ${generated}/versions.map ${sources} ${generated}/entry_points.c)
add_dependencies(amdhip64 hip_generated)
target_include_directories(amdhip64 PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(amdhip64 PRIVATE lockstep Threads::Threads)
set_target_properties(amdhip64 PROPERTIES SOVERSION 6 C_VISIBILITY_PRESET hidden)

lockstep_add_library(hiprtc ${CMAKE_CURRENT_SOURCE_DIR}/hiprtc.map hiprtc.c)
target_include_directories(hiprtc PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(hiprtc PRIVATE lockstep)
set_target_properties(hiprtc PROPERTIES SOVERSION 6)

lockstep_add_test(hip-status-page
    COMMAND ${generate} check-status ${PROJECT_SOURCE_DIR}/docs/hip-status.md)
