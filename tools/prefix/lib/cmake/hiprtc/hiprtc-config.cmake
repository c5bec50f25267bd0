# find_package(hiprtc): the target hiprtc::hiprtc, for programs that compile kernels as they run.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-runtime.cmake")

if(NOT TARGET hiprtc::hiprtc)
    add_library(hiprtc::hiprtc SHARED IMPORTED)
    set_target_properties(hiprtc::hiprtc PROPERTIES
        IMPORTED_LOCATION "${LOCKSTEP_PREFIX}/lib/libhiprtc.so.${HIP_VERSION_MAJOR}"
        IMPORTED_SONAME libhiprtc.so.${HIP_VERSION_MAJOR}
        INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
        INTERFACE_INCLUDE_DIRECTORIES "${LOCKSTEP_PREFIX}/include")
endif()
