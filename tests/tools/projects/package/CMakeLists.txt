# find_package(hip): device code as C++, and the API from plain C.
cmake_minimum_required(VERSION 3.21)
project(Package LANGUAGES C CXX)
set(programs ${CMAKE_CURRENT_SOURCE_DIR}/../../programs)

find_package(hip 6.1 REQUIRED)
find_package(hip REQUIRED)
if(NOT HIP_COMPILER STREQUAL "clang" OR NOT EXISTS ${hip_HIPCC_EXECUTABLE})
    message(FATAL_ERROR "The package did not set its variables")
endif()

configure_file(${programs}/describe.hip describe.cpp COPYONLY)
add_executable(describe ${CMAKE_CURRENT_BINARY_DIR}/describe.cpp)
target_link_libraries(describe PRIVATE hip::device)

add_executable(load_module ${programs}/load_module.c)
target_link_libraries(load_module PRIVATE hip::host)
