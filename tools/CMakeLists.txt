# The command-line programs, and the files by which other builds find this prefix.

set(version_header ${PROJECT_SOURCE_DIR}/include/hip/hip_version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(READ ${version_header} text)
foreach(part MAJOR MINOR PATCH GITHASH)
    string(REGEX MATCH "#define HIP_VERSION_${part} \"?([a-z0-9]+)" line "${text}")
    set(HIP_VERSION_${part} ${CMAKE_MATCH_1})
endforeach()
set(HIP_VERSION ${HIP_VERSION_MAJOR}.${HIP_VERSION_MINOR}.${HIP_VERSION_PATCH})

set(MUSA_VERSION 5.1.0)

execute_process(COMMAND ${LOCKSTEP_CLANG} --rtlib=compiler-rt -print-libgcc-file-name
    OUTPUT_VARIABLE clang_builtins OUTPUT_STRIP_TRAILING_WHITESPACE)

add_library(lockstep_tool STATIC common/tool.c common/devices.c)
target_link_libraries(lockstep_tool PUBLIC lockstep_program_base)
target_compile_definitions(lockstep_tool PUBLIC
    LOCKSTEP_HIP_VERSION="${HIP_VERSION}-${HIP_VERSION_GITHASH}"
    LOCKSTEP_MUSA_VERSION="${MUSA_VERSION}" LOCKSTEP_CUDA_VERSION="13.0")

add_library(lockstep_driver STATIC compiler/command.c compiler/dialects.c compiler/nvcc_options.c
    compiler/request.c compiler/response_file.c compiler/targets.c compiler/toolchain.c)
target_link_libraries(lockstep_driver PUBLIC lockstep_tool)
target_compile_definitions(lockstep_driver PRIVATE LOCKSTEP_CLANG_BUILTINS="${clang_builtins}"
    LOCKSTEP_LLVM_BINDIR="${LOCKSTEP_LLVM_BINDIR}" LOCKSTEP_LLVM_MAJOR=${LOCKSTEP_LLVM_MAJOR})

add_library(openmp_compat STATIC compiler/openmp_compat.c)
set_target_properties(openmp_compat PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lockstep)
lockstep_install(openmp_compat lib/lockstep)

# `path` is within the prefix.
function(add_tool target path)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES")
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    lockstep_install(${target} ${folder})
endfunction()

function(install_from_build path)
    cmake_path(GET path PARENT_PATH folder)
    install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
endfunction()

function(add_link path destination)
    cmake_path(GET path PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    file(CREATE_LINK ${destination} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
    # install(FILES) refuses a link to a folder.
    install(CODE "file(INSTALL \"${PROJECT_BINARY_DIR}/${path}\"
        DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${folder}\")")
endfunction()

add_tool(hipcc bin/hipcc SOURCES compiler/hipcc.c LIBRARIES lockstep_driver)
add_tool(hip_clang llvm/bin/clang++ SOURCES compiler/clang.c LIBRARIES lockstep_driver)
add_link(llvm/bin/clang clang++)
# ROCm's linker and device bitcode, for compilers that look for them.
cmake_path(GET LOCKSTEP_OCML PARENT_PATH device_bitcode)
add_link(amdgcn/bitcode ${device_bitcode})
add_link(llvm/bin/ld.lld ${LOCKSTEP_LLVM_BINDIR}/ld.lld)
add_link(bin/ld.lld ../llvm/bin/ld.lld)
add_link(bin/amdclang ../llvm/bin/clang++)
add_link(bin/amdclang++ ../llvm/bin/clang++)
add_tool(mcc bin/mcc SOURCES compiler/mcc.c LIBRARIES lockstep_driver)
add_tool(lockstep_cc bin/lockstep-cc SOURCES compiler/cc.c LIBRARIES lockstep_driver)
add_tool(compiler_stage lib/lockstep/stages/bin/clang++ SOURCES compiler/stage.c
    LIBRARIES lockstep_driver)
foreach(stage clang lld clang-offload-bundler device-link)
    add_link(lib/lockstep/stages/bin/${stage} clang++)
endforeach()
# Clang takes the stages' folder for its own, and looks there for the rest of LLVM.
foreach(program llvm-ar ld.lld)
    add_link(lib/lockstep/stages/bin/${program} ${LOCKSTEP_LLVM_BINDIR}/${program})
endforeach()
add_link(lib/lockstep/stages/lib ${LOCKSTEP_LLVM_BINDIR}/../lib)
add_tool(ptx_linker lib/lockstep/stages/bin/ptx-linker SOURCES compiler/ptx_linker.c
    compiler/ptx_rewrites.c ../jit/compiler/static_variables.c
    LIBRARIES lockstep_driver lockstep_llvm)
set_target_properties(ptx_linker PROPERTIES INSTALL_RPATH "" INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(mcc compiler_stage)
add_dependencies(lockstep_cc compiler_stage ptx_linker)
add_tool(hipconfig bin/hipconfig SOURCES hipconfig.c LIBRARIES lockstep_tool)
add_tool(rocm_agent_enumerator bin/rocm_agent_enumerator SOURCES rocm_agent_enumerator.c
    LIBRARIES lockstep_tool)
add_tool(rocminfo bin/rocminfo SOURCES rocminfo.c
    LIBRARIES lockstep_tool amdhip64 lockstep_sanitize)
target_include_directories(rocminfo PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(rocminfo PRIVATE __HIP_PLATFORM_AMD__)
file(GLOB lockstep_sources CONFIGURE_DEPENDS lockstep/*.c check/*.c profile/*.c)
add_tool(lockstep_program bin/lockstep SOURCES ${lockstep_sources}
    LIBRARIES lockstep_tool lockstep lockstep_sanitize m)
set_source_files_properties(check/symbolize.c PROPERTIES COMPILE_DEFINITIONS
    "LOCKSTEP_LLVM_BINDIR=\"${LOCKSTEP_LLVM_BINDIR}\";LOCKSTEP_LLVM_MAJOR=${LOCKSTEP_LLVM_MAJOR}")

add_tool(musa_info bin/musaInfo SOURCES musa_info.c LIBRARIES lockstep_tool musart lockstep_sanitize)
target_include_directories(musa_info PRIVATE ${PROJECT_BINARY_DIR}/include/musa)
add_dependencies(musa_info lockstep_headers)
add_tool(musa_version_query bin/musa_version_query SOURCES musa_version_query.c
    LIBRARIES lockstep_tool)
set(musa_versions musa_toolkits_version mcc_version musa_runtime_version)
foreach(program ${musa_versions})
    add_link(bin/${program} musa_version_query)
endforeach()

# MUSA's root is a folder of its own, since its clang++ must not come first on everybody's PATH.
foreach(program mcc musaInfo musa_version_query ${musa_versions})
    add_link(musa/bin/${program} ../../bin/${program})
endforeach()
add_link(musa/bin/clang ../../llvm/bin/clang++)
add_link(musa/bin/clang++ ../../llvm/bin/clang++)
add_link(musa/include ../include/musa)
add_link(musa/lib ../lib)

# prefix/ holds the text files of an installation, at the paths that they have there.
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/prefix prefix/*)
foreach(template ${templates})
    string(REGEX REPLACE "\\.in$" "" file ${template})
    configure_file(prefix/${template} ${PROJECT_BINARY_DIR}/${file} @ONLY)
    install_from_build(${file})
endforeach()

include(CMakePackageConfigHelpers)
foreach(package hip hip-lang hiprtc)
    set(file lib/cmake/${package}/${package}-config-version.cmake)
    write_basic_package_version_file(${PROJECT_BINARY_DIR}/${file}
        VERSION ${HIP_VERSION} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
    install_from_build(${file})
endforeach()

foreach(package MUSA MUSAToolkit)
    set(file lib/cmake/${package}/${package}ConfigVersion.cmake)
    write_basic_package_version_file(${PROJECT_BINARY_DIR}/${file}
        VERSION ${MUSA_VERSION} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
    install_from_build(${file})
endforeach()

function(add_to_product folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    list(REMOVE_ITEM targets product)
    if(targets)
        add_dependencies(product ${targets})
    endif()
    foreach(child ${children})
        add_to_product(${child})
    endforeach()
endfunction()

# All that is installed, without the examples and the tests.
add_custom_target(product)
foreach(part include jit runtime tools)
    add_to_product(${PROJECT_SOURCE_DIR}/${part})
endforeach()
