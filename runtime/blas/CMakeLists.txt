# libhipblas, librocblas and libmublas: generated entry points over one library, which calls
# OpenBLAS. Without that, there are none of them, and none of their headers or packages.

option(LOCKSTEP_BLAS "Build the BLAS libraries if OpenBLAS is found" ON)
if(LOCKSTEP_BLAS)
    find_package(PkgConfig QUIET)
    if(PkgConfig_FOUND)
        pkg_check_modules(OPENBLAS QUIET IMPORTED_TARGET openblas)
    endif()
endif()
if(NOT LOCKSTEP_BLAS OR NOT OPENBLAS_FOUND)
    message(STATUS "The BLAS libraries are left out. They need LOCKSTEP_BLAS and libopenblas-dev.")
    return()
endif()

lockstep_add_library(lockstep-blas ${PROJECT_SOURCE_DIR}/runtime/core/exports.map
    elements.c handle.c level1.c level2.c level3.c submit.c)
target_include_directories(lockstep-blas PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(lockstep-blas PRIVATE lockstep PkgConfig::OPENBLAS m)
set_source_files_properties(elements.c PROPERTIES COMPILE_OPTIONS -O3)

set(include ${PROJECT_BINARY_DIR}/include)

function(add_blas_header header)
    configure_file(headers/${header} ${include}/${header} COPYONLY)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES headers/${header} DESTINATION include/${folder})
endfunction()

# Its headers go in include/FOLDER, and it sits on the runtime library RUNTIME.
function(add_blas_library library major folder runtime)
    add_blas_header(${folder}/${library}.h)
    set(declarations ${include}/${folder}/${library}_functions.h)
    set(entry_points ${CMAKE_CURRENT_BINARY_DIR}/${library}_entry_points.c)
    add_custom_command(OUTPUT ${declarations} ${entry_points}
        COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate_blas.py ${library}
            ${declarations} ${entry_points}
        DEPENDS generate_blas.py libraries.py routines.tsv
        COMMENT "Generating the entry points of ${library}" VERBATIM)
    install(FILES ${declarations} DESTINATION include/${folder})
    # A thousand functions that only fill in a structure. Some ignore hints.
    set_source_files_properties(${entry_points} PROPERTIES
        COMPILE_OPTIONS "-O0;-g0;-Wno-unused-parameter")

    lockstep_add_library(${library} ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
        ${library}.c ${entry_points})
    add_dependencies(${library} lockstep_headers)
    target_include_directories(${library} PUBLIC ${include} ${include}/${folder})
    target_link_libraries(${library} PRIVATE lockstep-blas PUBLIC ${runtime})
    set_target_properties(${library} PROPERTIES SOVERSION ${major})
endfunction()

include(CMakePackageConfigHelpers)
function(add_rocm_library library major)
    add_blas_library(${library} ${major} ${library} amdhip64)
    set(config ${PROJECT_BINARY_DIR}/lib/cmake/${library}/${library}-config)
    configure_file(config.cmake.in ${config}.cmake @ONLY)
    write_basic_package_version_file(${config}-version.cmake
        VERSION ${major}.3.0 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
    install(FILES ${config}.cmake ${config}-version.cmake DESTINATION lib/cmake/${library})
endfunction()

add_blas_header(lockstep/blas_complex.h)
add_rocm_library(hipblas 2)
add_rocm_library(rocblas 4)
add_blas_library(mublas 1 musa musart)
