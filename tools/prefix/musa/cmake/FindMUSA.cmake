# For projects with MUSA sources: put this folder on CMAKE_MODULE_PATH and find_package(MUSA).
#
#   musa_add_executable(NAME sources... [OPTIONS flags...])
#   musa_add_library(NAME [STATIC|SHARED|MODULE] sources... [OPTIONS flags...])
#   musa_include_directories(folders...)
#
# mcc compiles the sources named .mu or .cu and those with the property MUSA_SOURCE_PROPERTY_FORMAT,
# with MUSA_MCC_FLAGS. The targets link the runtime.

include("${CMAKE_CURRENT_LIST_DIR}/FindMUSAToolkit.cmake")
set(MUSA_TOOLKIT_ROOT_DIR "${MUSAToolkit_TARGET_DIR}")
set(MUSA_MCC_EXECUTABLE "${MUSAToolkit_MCC_EXECUTABLE}")
set(MUSA_INCLUDE_DIRS "${MUSAToolkit_INCLUDE_DIRS}")
set(MUSA_LIBRARIES "${MUSA_musart_LIBRARY}")
set(MUSA_MUSART_LIBRARY "${MUSA_musart_LIBRARY}")
set(MUSA_MUSA_LIBRARY "${MUSA_musa_driver_LIBRARY}")
set(MUSA_VERSION_MAJOR ${MUSAToolkit_VERSION_MAJOR})
set(MUSA_VERSION_MINOR ${MUSAToolkit_VERSION_MINOR})
set(MUSA_VERSION ${MUSA_VERSION_MAJOR}.${MUSA_VERSION_MINOR})
set(MUSA_VERSION_STRING ${MUSA_VERSION})
find_package_handle_standard_args(MUSA REQUIRED_VARS MUSA_TOOLKIT_ROOT_DIR
    VERSION_VAR MUSAToolkit_VERSION)

include("${LOCKSTEP_PREFIX}/lib/cmake/lockstep/DeviceSources.cmake")
_lockstep_define_linker(MCC "${MUSA_MCC_EXECUTABLE}")

macro(musa_include_directories)
    foreach(_musa_folder ${ARGN})
        get_filename_component(_musa_folder "${_musa_folder}" ABSOLUTE)
        list(APPEND _musa_include_flags "-I${_musa_folder}")
    endforeach()
endmacro()

# `kind` is executable or library.
function(_musa_add_target kind target)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" OPTIONS)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    # Each may be a list, or one string of several flags.
    string(JOIN " " flags ${MUSA_MCC_FLAGS} ${MUSA_MCC_FLAGS_${config}} ${arg_OPTIONS})
    separate_arguments(flags UNIX_COMMAND "${flags}")
    if(CMAKE_CXX_STANDARD)
        list(INSERT flags 0 -std=gnu++${CMAKE_CXX_STANDARD})
    endif()
    if(MUSA_VERBOSE_BUILD)
        message(STATUS "mcc's flags for ${target}: ${flags}")
    endif()

    set(words)
    foreach(word IN LISTS arg_UNPARSED_ARGUMENTS)
        get_source_file_property(is_musa "${word}" MUSA_SOURCE_PROPERTY_FORMAT)
        if(is_musa OR word MATCHES "\\.(mu|cu)$")
            _lockstep_compile(word ${target} "${word}" "${MUSA_MCC_EXECUTABLE}" ${flags}
                ${_musa_include_flags} -x musa)
        endif()
        list(APPEND words "${word}")
    endforeach()

    cmake_language(CALL add_${kind} ${target} ${words})
    # Only mcc can link device code, and only the project's compiler knows the project's flags.
    if(flags MATCHES "-f(gpu|musa)-rdc" OR NOT CMAKE_CXX_COMPILER_LOADED)
        set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE MCC)
    else()
        set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
    endif()
    # Not target_link_libraries, which would bind the caller to one of its two signatures.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES MUSA::musart)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES MUSA::musart)
endfunction()

function(musa_add_executable)
    _musa_add_target(executable ${ARGN})
endfunction()

function(musa_add_library)
    _musa_add_target(library ${ARGN})
endfunction()
