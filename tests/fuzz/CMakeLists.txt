# Every parser of ours, in four fuzz targets. With LOCKSTEP_FUZZ they are linked with libFuzzer, for
# scripts/fuzz. Without it each is a short test.

if(LOCKSTEP_FUZZ AND NOT CMAKE_C_COMPILER_ID STREQUAL Clang)
    message(FATAL_ERROR "LOCKSTEP_FUZZ needs clang. Add -DCMAKE_C_COMPILER=${LOCKSTEP_CLANG}.")
endif()

# Sources are named from the project's root, and may be patterns.
function(add_fuzz_target name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    set(target fuzz-${name})
    add_executable(${target} ${name}.c harness.c)
    foreach(source ${arg_SOURCES})
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        file(GLOB files CONFIGURE_DEPENDS ${source})
        target_sources(${target} PRIVATE ${files})
    endforeach()
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    target_link_options(${target} PRIVATE LINKER:--wrap=exit)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    if(LOCKSTEP_FUZZ)
        set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
        target_sources(${target} PRIVATE libfuzzer.c)
        target_compile_options(${target} PRIVATE -O1 ${sanitizers})
        target_link_options(${target} PRIVATE ${sanitizers})
    else()
        target_sources(${target} PRIVATE mutate.c)
        target_compile_options(${target} PRIVATE -O0)
        lockstep_add_test(${target} COMMAND ${target})
    endif()
endfunction()

get_property(ptx_parser GLOBAL PROPERTY LOCKSTEP_PTX_PARSER)
add_fuzz_target(ptx SOURCES ${ptx_parser})

add_fuzz_target(loader LIBRARIES PkgConfig::DECOMPRESSORS
    SOURCES base/*.c jit/load/cache*.c jit/load/decode.c jit/load/error.c jit/load/fat_binary.c
        jit/load/image.c jit/load/join.c jit/load/wire.c jit/ptx/text.c)
target_compile_definitions(fuzz-loader PRIVATE LS_LLVM_VERSION="")

add_fuzz_target(tools LIBRARIES m
    SOURCES base/*.c tools/check/*.c tools/common/tool.c tools/compiler/response_file.c
        tools/profile/*.c)
# It has no symbolizer, which would take most of the time.
target_compile_definitions(fuzz-tools PRIVATE SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    LOCKSTEP_HIP_VERSION="" LOCKSTEP_LLVM_BINDIR="/dev/null" LOCKSTEP_LLVM_MAJOR=0)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
add_fuzz_target(reports LIBRARIES PkgConfig::JANSSON
    SOURCES base/*.c conformance/parity/expectations.c conformance/parity/read.c
        conformance/report/json.c conformance/report/report.c conformance/report/text.c)
