# The old FindHIP module, with the system's own compilers for everything but HIP sources.
cmake_minimum_required(VERSION 3.21)
project(Module LANGUAGES C)
set(programs ${CMAKE_CURRENT_SOURCE_DIR}/../../programs)

list(APPEND CMAKE_MODULE_PATH $ENV{ROCM_PATH}/lib/cmake/hip)
find_package(HIP 6 MODULE REQUIRED)
set(HIP_HIPCC_FLAGS "-O1 --offload-arch=gfx90a")

hip_add_library(halves SHARED ${programs}/caller.hip ${programs}/callee.hip HIPCC_OPTIONS -fgpu-rdc)
hip_add_executable(app ${programs}/main.c)
target_link_libraries(app halves)
