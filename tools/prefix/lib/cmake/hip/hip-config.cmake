# find_package(hip): the targets hip::host, hip::device and hip::amdhip64, and ROCm's variables.

include("${CMAKE_CURRENT_LIST_DIR}/hip-runtime.cmake")

foreach(_hip_case hip HIP)
    set(${_hip_case}_INCLUDE_DIR "${LOCKSTEP_PREFIX}/include")
    set(${_hip_case}_INCLUDE_DIRS "${LOCKSTEP_PREFIX}/include")
    set(${_hip_case}_LIB_INSTALL_DIR "${LOCKSTEP_PREFIX}/lib")
    set(${_hip_case}_BIN_INSTALL_DIR "${LOCKSTEP_PREFIX}/bin")
    set(${_hip_case}_HIPCC_EXECUTABLE "${LOCKSTEP_PREFIX}/bin/hipcc")
    set(${_hip_case}_HIPCONFIG_EXECUTABLE "${LOCKSTEP_PREFIX}/bin/hipconfig")
    set(${_hip_case}_LIBRARIES hip::host hip::device)
    set(${_hip_case}_LIBRARY hip::host hip::device)
endforeach()
set(HIP_PACKAGE_PREFIX_DIR "${LOCKSTEP_PREFIX}")
if(NOT HIP_CXX_COMPILER)
    set(HIP_CXX_COMPILER "${CMAKE_CXX_COMPILER}")
endif()

# Left empty, the compiler takes the devices of LOCKSTEP_DEVICES.
if(NOT DEFINED GPU_TARGETS)
    set(GPU_TARGETS "${AMDGPU_TARGETS}" CACHE STRING "The architectures to compile for")
endif()

if(TARGET hip::host)
    return()
endif()
lockstep_import_hip_runtime(hip)

# Makes C++ sources HIP, so the C++ compiler must be this prefix's hipcc or clang++.
add_library(hip::device INTERFACE IMPORTED)
set_target_properties(hip::device PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>"
    INTERFACE_LINK_LIBRARIES "hip::host;$<$<LINK_LANGUAGE:CXX>:--hip-link>")
foreach(_hip_target IN LISTS GPU_TARGETS)
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
        "$<$<COMPILE_LANGUAGE:CXX>:--offload-arch=${_hip_target}>")
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_LINK_LIBRARIES
        "$<$<LINK_LANGUAGE:CXX>:--offload-arch=${_hip_target}>")
endforeach()
