# For projects that look for the module where there is no MUSA, but have us on CMAKE_PREFIX_PATH.
get_filename_component(_musa_here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_musa_here}/../../../musa/cmake/FindMUSA.cmake")
