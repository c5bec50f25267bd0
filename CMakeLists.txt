cmake_minimum_required(VERSION 3.25)
project(Lockstep VERSION 0.1.0 DESCRIPTION "A GPU made of software" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
# Not /usr/local, where the loader would prefer our libraries to a real driver's.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
    set(CMAKE_INSTALL_PREFIX /opt/lockstep CACHE PATH "Where to install" FORCE)
endif()
set(LOCKSTEP_SANITIZE "" CACHE STRING "Build the runtime with this sanitizer: address or thread")
option(LOCKSTEP_COVERAGE "Count the lines that run, for scripts/coverage; it needs clang" OFF)
option(LOCKSTEP_FUZZ "Link tests/fuzz with libFuzzer; it needs clang" OFF)
option(LOCKSTEP_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and the conformance suite" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE LOCKSTEP_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
# AArch64's defaults differ from x86-64's, and results must not.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    add_compile_options(-fsigned-char -ffp-contract=off)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# The build folder has the shape of an installed prefix, and both can be moved.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")

# To change a search path at installation CMake pads it with empty entries, and those make the loader
# search the current folder. So a target is built with the path that it is installed with.
function(lockstep_install target folder)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    install(TARGETS ${target} DESTINATION ${folder} ${ARGN})
endfunction()

find_package(Threads REQUIRED)
find_package(Python3 3.11 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    message(FATAL_ERROR "Python 3.11 or later was not found. Install the package python3.")
endif()
include(cmake/FindToolchain.cmake)
include(cmake/HipPrograms.cmake)
include(cmake/Testing.cmake)

# Everything that shares a process with the runtime links this.
add_library(lockstep_sanitize INTERFACE)
if(LOCKSTEP_SANITIZE)
    target_compile_options(lockstep_sanitize INTERFACE
        -fsanitize=${LOCKSTEP_SANITIZE} -fno-omit-frame-pointer)
    target_link_options(lockstep_sanitize INTERFACE -fsanitize=${LOCKSTEP_SANITIZE})
endif()

# The counts are kept in a mapped file, so they survive _exit and crashes.
if(LOCKSTEP_COVERAGE)
    set(counting -fprofile-instr-generate=${PROJECT_BINARY_DIR}/counts/%m%c.profraw)
    add_link_options(${counting})
    add_compile_options(${counting} -fcoverage-mapping -fprofile-update=atomic
        "SHELL:-mllvm -runtime-counter-relocation")
endif()

foreach(part base include jit runtime tools examples)
    add_subdirectory(${part})
endforeach()
if(BUILD_TESTING)
    add_subdirectory(conformance)
    add_subdirectory(tests)
endif()
include(cmake/Packages.cmake)
