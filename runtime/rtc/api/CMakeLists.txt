# libnvrtc, and libmtrtc from the same source renamed.

set(rename ${PROJECT_SOURCE_DIR}/include/rename.py)
add_custom_command(OUTPUT mtrtc.c
    COMMAND ${Python3_EXECUTABLE} -B ${rename} ${CMAKE_CURRENT_SOURCE_DIR}/nvrtc.c mtrtc.c
    DEPENDS ${rename} nvrtc.c COMMENT "Making mtrtc.c" VERBATIM)

function(add_rtc_library name vendor folder version)
    lockstep_add_library(${name} ${CMAKE_CURRENT_SOURCE_DIR}/exports.map ${name}.c FOLDER ${folder})
    target_include_directories(${name} PRIVATE ${PROJECT_BINARY_DIR}/include/${vendor})
    target_link_libraries(${name} PRIVATE lockstep)
    set_target_properties(${name} PROPERTIES SOVERSION ${version})
    add_dependencies(${name} lockstep_headers)
endfunction()

add_rtc_library(mtrtc musa lib 5)
add_rtc_library(nvrtc cuda lib/cuda 13)

# Clients of CUDA 12 open it by this name.
set(older ${PROJECT_BINARY_DIR}/lib/cuda/libnvrtc.so.12)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cuda)
file(CREATE_LINK libnvrtc.so.13 ${older} SYMBOLIC)
install(FILES ${older} DESTINATION lib/cuda)
