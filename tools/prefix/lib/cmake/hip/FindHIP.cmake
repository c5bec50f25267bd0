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

# A language for linking alone, which leaves the name HIP to enable_language.
set(_hip_link "\"${HIP_HIPCC_EXECUTABLE}\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_HIPCC_LINK_EXECUTABLE "${_hip_link}")
set(CMAKE_HIPCC_CREATE_SHARED_MODULE "${_hip_link} -shared")
set(CMAKE_HIPCC_CREATE_SHARED_LIBRARY "${_hip_link} -shared <SONAME_FLAG><TARGET_SONAME>")
set(CMAKE_HIPCC_CREATE_STATIC_LIBRARY "<CMAKE_AR> rcs <TARGET> <OBJECTS>")
set(CMAKE_SHARED_LIBRARY_SONAME_HIPCC_FLAG "-Wl,-soname,")
foreach(_hip_kind EXECUTABLE SHARED_LIBRARY)
    set(CMAKE_${_hip_kind}_RUNTIME_HIPCC_FLAG "-Wl,-rpath,")
    set(CMAKE_${_hip_kind}_RUNTIME_HIPCC_FLAG_SEP ":")
endforeach()

function(_hip_compile target source object flags)
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    get_filename_component(folder "${object}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${object}"
        COMMAND "${HIP_HIPCC_EXECUTABLE}" -fPIC ${flags}
            "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
            "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
            -MD -MF "${object}.d" -c -x hip "${source}" -o "${object}"
        DEPENDS "${source}" DEPFILE "${object}.d" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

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
            get_filename_component(source "${word}" ABSOLUTE)
            string(MAKE_C_IDENTIFIER "${word}" name)
            set(word "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${name}.o")
            _hip_compile(${target} "${source}" "${word}" "${flags}")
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
