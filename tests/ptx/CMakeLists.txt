# The PTX front end. The acceptance programs and random kernels cover more of its combinations.

lockstep_add_hip_program(ptx_kernels COMPILER lockstep_cc SOURCES kernels.cu OPTIONS -O1
    LINK_OPTIONS ${CRITERION_LDFLAGS})
lockstep_add_test(ptx_kernels COMMAND ${ptx_kernels_PATH} -j1 TIMEOUT 300)
lockstep_add_test(ptx_kernels_reference COMMAND ${ptx_kernels_PATH} -j1 TIMEOUT 300
    ENVIRONMENT LOCKSTEP_ENGINE=reference)
lockstep_add_criterion_program(ptx_loading loading_test.c)
target_link_libraries(ptx_loading PRIVATE lockstep PkgConfig::DECOMPRESSORS)
lockstep_add_test(ptx_loading COMMAND ptx_loading -j1)

# Neither Python nor the checker can use a sanitized library.
if(NOT LOCKSTEP_SANITIZE)
    # They are all correct, however their lanes meet.
    lockstep_add_test(ptx_kernels_checked COMMAND lockstep_program check ${ptx_kernels_PATH} -j1
        TIMEOUT 300)

    set(sweep ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/sweep.py $<TARGET_FILE:cuda>)
    lockstep_add_test(ptx_sweep COMMAND ${sweep} TIMEOUT 600)
    lockstep_add_test(ptx_sweep_reference COMMAND ${sweep} --every 11 TIMEOUT 600
        ENVIRONMENT LOCKSTEP_ENGINE=reference)
endif()
