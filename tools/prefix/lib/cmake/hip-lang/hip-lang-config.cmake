# Read by CMake itself in enable_language(HIP), for the target that every HIP program links.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-runtime.cmake")
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)

if(TARGET hip-lang::device)
    return()
endif()
lockstep_import_hip_runtime(hip-lang)

add_library(hip-lang::device INTERFACE IMPORTED)
set_target_properties(hip-lang::device PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS "$<$<COMPILE_LANGUAGE:HIP>:__HIP_ROCclr__=1>"
    INTERFACE_LINK_LIBRARIES hip-lang::host)
