# The PTX front end. The acceptance programs and random kernels cover more of its combinations.

lockstep_add_hip_program(ptx_kernels COMPILER lockstep_cc SOURCES kernels.cu OPTIONS -O1
    LINK_OPTIONS ${CRITERION_LDFLAGS})
lockstep_add_test(ptx_kernels COMMAND ${ptx_kernels_PATH} -j1 TIMEOUT 300)
lockstep_add_test(ptx_kernels_reference COMMAND ${ptx_kernels_PATH} -j1 TIMEOUT 300
    ENVIRONMENT LOCKSTEP_ENGINE=reference)
