# find_package(hiprtc) and, if it is built, find_package(hipblas), with an ordinary compiler.
cmake_minimum_required(VERSION 3.21)
project(Libraries LANGUAGES C)

find_package(hiprtc REQUIRED)
add_executable(compile compile.c)
target_link_libraries(compile PRIVATE hiprtc::hiprtc)

find_package(hipblas 2 QUIET)
if(hipblas_FOUND)
    find_package(rocblas REQUIRED)
    add_executable(dot dot.c)
    target_link_libraries(dot PRIVATE roc::hipblas roc::rocblas)
endif()
