# These run programs as a user does, through tests/tools/shell.h.
if(LOCKSTEP_SANITIZE)
    return()
endif()

pkg_check_modules(CHECK_JANSSON REQUIRED IMPORTED_TARGET jansson)

# The cases read variables that are not set, on purpose.
set(flags -O2 -Wno-uninitialized)
lockstep_add_hip_program(check_hip SOURCES cases/main.cu OPTIONS ${flags}
    --offload-arch=gfx1100,gfx942)
lockstep_add_hip_program(check_musa COMPILER mcc SOURCES cases/main.cu OPTIONS ${flags} -DFOR_MUSA)
lockstep_add_hip_program(check_cuda COMPILER lockstep_cc SOURCES cases/main.cu
    OPTIONS ${flags} -DFOR_CUDA)

lockstep_add_criterion_program(check_cases cases_test.c)
target_link_libraries(check_cases PRIVATE tools_shell PkgConfig::CHECK_JANSSON)
target_compile_definitions(check_cases PRIVATE CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/cases")

function(add_cases vendor device)
    lockstep_add_test(check_${device} COMMAND check_cases --jobs 1 TIMEOUT 600
        ENVIRONMENT CHECKED_PROGRAM=${check_${vendor}_PATH} CHECKED_VENDOR=${vendor}
            LOCKSTEP_DEVICES=${device})
endfunction()

lockstep_add_hip_program(check_sample SOURCES sample.hip OPTIONS -O2)
lockstep_add_criterion_program(check_commands commands_test.c)
target_link_libraries(check_commands PRIVATE tools_shell)
lockstep_add_test(check_commands COMMAND check_commands --jobs 1 TIMEOUT 600
    ENVIRONMENT SAMPLE=${check_sample_PATH})

add_cases(hip gfx1100)
add_cases(hip gfx942)
add_cases(musa mp_31)
add_cases(cuda sm_80)
