# libmusart, and libcudart in two releases. The structures that programs pass differ between the
# releases, so each library compiles the sources anew.

set(generate ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate_runtime.py)
set(generator generate_runtime.py runtime_table.py api.tsv ../tables.py
    ${PROJECT_SOURCE_DIR}/include/rename.py)

set(headers)
foreach(vendor cuda musa)
    set(header ${PROJECT_BINARY_DIR}/include/${vendor}/${vendor}_runtime_functions.h)
    list(APPEND headers ${header})
    install(FILES ${header} DESTINATION include/${vendor})
endforeach()
add_custom_command(OUTPUT ${headers}
    COMMAND ${generate} headers ${PROJECT_BINARY_DIR}/include
    DEPENDS ${generator} COMMENT "Generating the declarations of the runtime API" VERBATIM)
add_custom_target(runtime_headers DEPENDS ${headers})
add_dependencies(lockstep_headers runtime_headers)

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB driver_table CONFIGURE_DEPENDS ../driver/api/*.tsv)

# KEY is what api.tsv calls the library, and RELEASE is the CUDA whose layouts it has.
function(add_runtime name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "KEY;RELEASE;VERSION;VENDOR;DRIVER;FOLDER" "")
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/${name}/generated)
    add_custom_command(
        OUTPUT ${generated}/entry_points.c ${generated}/implementation.h ${generated}/exports.map
        COMMAND ${generate} ${arg_KEY} ${generated}
        DEPENDS ${generator} ../driver/driver_table.py ${driver_table}
            ${PROJECT_SOURCE_DIR}/include/cuda/runtime_api/error.h
        COMMENT "Generating the entry points of ${name}" VERBATIM)
    # The entry points only pass arguments on, and there are hundreds.
    set_source_files_properties(${generated}/entry_points.c PROPERTIES COMPILE_OPTIONS "-O1;-g1")

    lockstep_add_library(${name} ${generated}/exports.map ${sources} ${generated}/entry_points.c
        FOLDER ${arg_FOLDER})
    target_include_directories(${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/${name})
    target_compile_definitions(${name} PRIVATE LS_WITH_MUSA __LS_RUNTIME_RELEASE=${arg_RELEASE}
        LS_RT_VERSION=${arg_VERSION} LS_RT_VENDOR=${arg_VENDOR})
    target_link_libraries(${name} PRIVATE ${arg_DRIVER} lockstep Threads::Threads)
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden)
endfunction()

add_runtime(musart KEY musa RELEASE 12 VERSION 50100 VENDOR LS_MOORE_THREADS DRIVER musa FOLDER lib)
add_runtime(cudart KEY 13 RELEASE 13 VERSION 13000 VENDOR LS_NVIDIA DRIVER cuda FOLDER lib/cuda)
add_runtime(cudart12 KEY 12 RELEASE 12 VERSION 12090 VENDOR LS_NVIDIA DRIVER cuda FOLDER lib/cuda)
set_target_properties(musart PROPERTIES SOVERSION 5)
set_target_properties(cudart PROPERTIES SOVERSION 13)
set_target_properties(cudart12 PROPERTIES OUTPUT_NAME cudart SUFFIX .so.12)

lockstep_add_test(runtime-status-page
    COMMAND ${generate} check-status ${PROJECT_SOURCE_DIR}/docs/runtime-status.md)
