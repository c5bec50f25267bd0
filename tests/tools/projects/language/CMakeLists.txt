# HIP as a language of CMake's, with separate compilation across a static library.
cmake_minimum_required(VERSION 3.21)
project(Language LANGUAGES C HIP)
set(programs ${CMAKE_CURRENT_SOURCE_DIR}/../../programs)

add_executable(describe ${programs}/describe.hip)

add_library(halves STATIC ${programs}/caller.hip ${programs}/callee.hip)
target_compile_options(halves PRIVATE -fgpu-rdc)
target_link_options(halves INTERFACE -fgpu-rdc)
add_executable(app ${programs}/main.c)
target_link_libraries(app PRIVATE halves)
