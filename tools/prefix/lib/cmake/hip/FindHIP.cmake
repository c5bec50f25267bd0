# The old way to use HIP from CMake: put this folder on CMAKE_MODULE_PATH and find_package(HIP).
#
#   hip_add_executable(NAME sources... [HIPCC_OPTIONS flags...] [CLANG_OPTIONS flags...])
#   hip_add_library(NAME [STATIC|SHARED|MODULE] sources... [the same options])
#
# hipcc compiles the sources named .cu or .hip and those with the property
# HIP_SOURCE_PROPERTY_FORMAT, with HIP_HIPCC_FLAGS and HIP_CLANG_FLAGS, and does the linking.

include("${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake")
set(HIP_ROOT_DIR "${LOCKSTEP_PREFIX}")
set(HIP_VERSION_STRING ${HIP_VERSION})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(HIP REQUIRED_VARS HIP_ROOT_DIR VERSION_VAR HIP_VERSION)

include("${LOCKSTEP_PREFIX}/lib/cmake/lockstep/DeviceSources.cmake")
# Not HIP, which is left to enable_language.
_lockstep_define_linker(HIPCC "${HIP_HIPCC_EXECUTABLE}")

# `kind` is executable or library.
function(_hip_add_target kind target)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" ""
        "HIPCC_OPTIONS;CLANG_OPTIONS;NVCC_OPTIONS;HCC_OPTIONS")
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    # Each may be a list, or one string of several flags.
    string(JOIN " " flags ${HIP_HIPCC_FLAGS} ${HIP_HIPCC_FLAGS_${config}} ${HIP_CLANG_FLAGS}
        ${HIP_CLANG_FLAGS_${config}} ${arg_HIPCC_OPTIONS} ${arg_CLANG_OPTIONS})
    separate_arguments(flags UNIX_COMMAND "${flags}")

    set(words)
    foreach(word IN LISTS arg_UNPARSED_ARGUMENTS)
        get_source_file_property(is_hip "${word}" HIP_SOURCE_PROPERTY_FORMAT)
        if(is_hip OR word MATCHES "\\.(cu|hip)$")
            _lockstep_compile(word ${target} "${word}" "${HIP_HIPCC_EXECUTABLE}" ${flags} -x hip)
        endif()
        list(APPEND words "${word}")
    endforeach()

    cmake_language(CALL add_${kind} ${target} ${words})
    set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE HIPCC)
    list(FILTER flags INCLUDE REGEX "^(-fgpu-rdc|--offload-arch=|--amdgpu-target=)")
    target_link_options(${target} PRIVATE ${flags})
    # Not target_link_libraries, which would bind the caller to one of its two signatures.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES hip::host)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endfunction()

function(hip_add_executable)
    _hip_add_target(executable ${ARGN})
endfunction()

function(hip_add_library)
    _hip_add_target(library ${ARGN})
endfunction()
