set(version_header ${PROJECT_SOURCE_DIR}/include/hip/hip_version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(READ ${version_header} text)
foreach(part MAJOR MINOR PATCH GITHASH)
    string(REGEX MATCH "#define HIP_VERSION_${part} \"?([a-z0-9]+)" line "${text}")
    set(HIP_VERSION_${part} ${CMAKE_MATCH_1})
endforeach()
set(HIP_VERSION ${HIP_VERSION_MAJOR}.${HIP_VERSION_MINOR}.${HIP_VERSION_PATCH})

add_library(lockstep_tool STATIC common/tool.c common/devices.c ../runtime/core/profile.c)
target_compile_definitions(lockstep_tool PUBLIC
    LOCKSTEP_HIP_VERSION="${HIP_VERSION}-${HIP_VERSION_GITHASH}"
    LOCKSTEP_LLVM_BINDIR="${LOCKSTEP_LLVM_BINDIR}" LOCKSTEP_LLVM_MAJOR=${LOCKSTEP_LLVM_MAJOR})

add_library(lockstep_driver STATIC compiler/command.c compiler/request.c compiler/response_file.c
    compiler/targets.c compiler/toolchain.c)
target_link_libraries(lockstep_driver PUBLIC lockstep_tool)

add_executable(hipcc compiler/hipcc.c)
target_link_libraries(hipcc PRIVATE lockstep_driver)
install(TARGETS hipcc DESTINATION bin)

add_executable(hip_clang compiler/clang.c)
target_link_libraries(hip_clang PRIVATE lockstep_driver)
set_target_properties(hip_clang PROPERTIES
    OUTPUT_NAME clang++ RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/llvm/bin)
install(TARGETS hip_clang DESTINATION llvm/bin)

# prefix/ holds the text files of an installation, at the paths that they have there.
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/prefix prefix/*)
foreach(template ${templates})
    string(REGEX REPLACE "\\.in$" "" file ${template})
    configure_file(prefix/${template} ${PROJECT_BINARY_DIR}/${file} @ONLY)
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${folder})
endforeach()
