# Each folder here tests one part. See cmake/Testing.cmake and cmake/HipPrograms.cmake for the
# functions that they use.

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
