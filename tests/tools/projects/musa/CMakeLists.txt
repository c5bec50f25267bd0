# Uses both of MUSA's modules. SOURCES is a folder with the programs renamed to MUSA.
cmake_minimum_required(VERSION 3.21)
project(Musa LANGUAGES C CXX)
if(DEFINED ENV{MUSA_ROOT_LINK})
    list(APPEND CMAKE_MODULE_PATH $ENV{MUSA_ROOT_LINK}/cmake)
endif()

find_package(MUSA 5 REQUIRED)
set(MUSA_MCC_FLAGS "--offload-arch=mp_22 -Werror")
set_source_files_properties(${SOURCES}/describe.cpp PROPERTIES MUSA_SOURCE_PROPERTY_FORMAT OBJ)
musa_add_executable(describe ${SOURCES}/describe.cpp)
musa_add_library(both SHARED ${SOURCES}/caller.cu ${SOURCES}/callee.cu OPTIONS -fgpu-rdc)
add_executable(app ../../programs/main.c)
target_link_libraries(app both)

find_package(MUSAToolkit REQUIRED COMPONENTS musart)
add_executable(load ../../programs/load_musa_module.c)
target_link_libraries(load PRIVATE MUSA::musa_driver)
