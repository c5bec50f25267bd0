# liblockstep is the one home of devices, streams and memory, so that all APIs in a process see the
# same ones. The vendors' libraries are thin layers over it.

# lockstep_add_library(NAME VERSION_SCRIPT source... [FOLDER lib/below])
#
# A shared library that exports only what its script lists. It is never unloaded, since threads and
# handlers of the runtime outlive a dlclose.
function(lockstep_add_library name script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" FOLDER "")
    set(folder lib)
    set(search_path "$ORIGIN")
    if(arg_FOLDER AND NOT arg_FOLDER STREQUAL lib)
        set(folder ${arg_FOLDER})
        list(APPEND search_path "$ORIGIN/..")
    endif()
    add_library(${name} SHARED ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE lockstep_sanitize)
    target_link_options(${name} PRIVATE
        LINKER:--version-script=${script} LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
    target_compile_options(${name} PRIVATE -fno-semantic-interposition)
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${script} INSTALL_RPATH "${search_path}"
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    lockstep_install(${name} ${folder})
endfunction()

add_subdirectory(check)
add_subdirectory(exec)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.c profiler/*.c rtc/*.c)
lockstep_add_library(lockstep ${CMAKE_CURRENT_SOURCE_DIR}/core/exports.map ${core_sources})
target_link_libraries(lockstep PRIVATE
    lockstep_base lockstep_check lockstep_exec lockstep_jit Threads::Threads m)
set_source_files_properties(rtc/workspace.c PROPERTIES
    COMPILE_DEFINITIONS LOCKSTEP_LLVM_BINDIR="${LOCKSTEP_LLVM_BINDIR}")

add_subdirectory(hip)
add_subdirectory(driver)
add_subdirectory(rt)
add_subdirectory(rtc/api)
add_subdirectory(roctx)
add_subdirectory(hsa)
add_subdirectory(blas)
