# The device language: what the functions of the headers and of the device library compute.

# Builds the files NAME.hip into one program with code for each architecture, and runs it on each.
function(add_language_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;ARCHITECTURES")
    list(TRANSFORM arg_FILES APPEND .hip)
    list(JOIN arg_ARCHITECTURES , targets)
    lockstep_add_hip_program(${name} SOURCES ${arg_FILES}
        OPTIONS -std=c++17 -O1 -Xarch_host -O0 --offload-arch=${targets}
        LINK_OPTIONS ${CRITERION_LDFLAGS})
    foreach(architecture ${arg_ARCHITECTURES})
        lockstep_add_test(${name}_${architecture} COMMAND ${${name}_PATH} --jobs 1
            ENVIRONMENT LOCKSTEP_DEVICES=${architecture} TIMEOUT 300)
    endforeach()
endfunction()

add_language_test(language_scalar FILES math rounding small_floats integers objects images
    ARCHITECTURES gfx1100)
add_language_test(language_lanes FILES warp groups memory assembly
    ARCHITECTURES gfx1100 gfx90a)
add_language_test(language_matrix FILES matrix ARCHITECTURES gfx1100 gfx90a gfx942)

add_subdirectory(cuda)
